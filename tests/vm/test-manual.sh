#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --kernel 6.12 --icount --installable --workload docs/examples/demo/workload.json --copy README.md --copy docs --copy tests/manual --board ve2
# board: --kernel 6.12 --icount --installable --workload docs/examples/demo/workload.json --copy README.md --copy docs --copy tests/manual --columns 0,4
# The manual's commands that need a board, and docs/ABI against the files that the module makes.
# Only a board with the overlay has a PMU, and only one without has partitions.
. ./board.sh
. ./manual/follow.sh

# A speed-up's last digit depends on when the turns fell.
STEPS=$(awk -f manual/steps.awk manual/places.txt README.md docs/*.md docs/man/* | sed -E 's/(\.[0-9])[0-9] x$/\1/')
PMU=/sys/bus/event_source/devices/aiectr0
CLASS_ABI=/root/docs/ABI/sysfs-class-aiectr
PMU_ABI=/root/docs/ABI/sysfs-bus-event_source-devices-aiectr

# Nobody types the next command at once.
between_commands() {
	sleep 0.05
}

# An application that was started with & lasts as long as its block.
between_blocks() {
	[ ! -e apps ] || xargs kill -9 <apps
	rm -f apps
	wait
}

the_commands_work() {
	ln -s /root/docs .
	cp docs/examples/demo/aie_pc_metadata.json .
	cp -r docs/examples/gemm/build .
	cat >app <<-'EOF'
		#!/bin/sh
		[ -z "${AIECTR_LINK:-}" ] || exec aie-app --runs 40 --depth 2
		echo $$ >>apps
		exec aie-app --runs 100 --length 100ms --depth 2
	EOF
	chmod +x app
	trap between_blocks EXIT
	[ "$1" = README.md ] || modprobe aiectr
	follow "$1" "$2"
}

# described ABI: the paths that it has an entry for.
described() {
	sed -n 's/^What:[[:space:]]*//p' "$1" | sort
}

# Less those that the driver core gives every device.
made() {
	find "$1/" -type f | grep -vE '/power/|0/(dev|uevent|type|perf_event_mux_interval_ms)$' |
		sed -E 's|aiectr0|aiectr<N>|; s|/[a-z]+/[0-9]+_[0-9]+/|/<module>/<column>_<row>/|
			s|counter[0-9]|counter<K>|; s|/events/.*|/events/<event>|' | sort -u
}

# entry ABI FILE: the description of that file, on one line.
entry() {
	awk -v file="/$2" '/^What:/ { wanted = (wanted && listed) || substr($2, length($2) - length(file) + 1) == file }
		{ listed = /^What:/ } wanted { printf "%s ", $0 }' "$1"
}

the_class_is_as_described() {
	equal "$(made $DEVICE)" "$(described $CLASS_ABI)"
	for file in generation bus state; do
		entry $CLASS_ABI $file | grep -qF "\"$(cat $DEVICE/$file)\""
	done
	for module in core memory memtile shim; do
		equal "$(cd $DEVICE/$module/0_0 && echo counter? | sed 's/counter//g')" \
			"$(awk -F '  +' -v row="\t\t$module" '$1 == row { print $2 }' $CLASS_ABI)"
	done
	equal "$(stat -c %a $TILE/* | sort -u)" 440
}

the_snapshot_is_as_described() {
	arm --tiles 0_0
	for field in $(tr ' ' '\n' <$TILE/snapshot | cut -d= -f1 | grep -v '_cycles$'); do
		grep -q "^		$field  " $CLASS_ABI || fail "$field is not described"
	done
	aiectr disarm
}

the_pmu_is_as_described() {
	equal "$(made $PMU)" "$(described $PMU_ABI)"
	for file in "$PMU"/format/*; do
		entry $PMU_ABI "format/${file##*/}" | grep -qF "\"$(cat "$file")\"" || fail "$file"
	done
	grep -qF "\"$(cat $PMU/events/lock_stall)\" for lock_stall" $PMU_ABI
}

# What the pages take for granted. Other scripts share the boot.
trap 'rm -r /lib/modules /dev/fd /dev/stdin /var/lib/node_exporter' EXIT
cp -r installed/lib /
ln -s /proc/self/fd /dev/fd
ln -s fd/0 /dev/stdin
mkdir -p /var/lib/node_exporter
if [ "$(cat /board-name)" = ve2 ]; then
	board=stock
else
	board=mmio
	load
	run_test the_class_is_as_described
	run_test the_snapshot_is_as_described
	run_test the_pmu_is_as_described
fi
for page in $(pages_for $board); do
	run_test the_commands_work "$page" $board
done
