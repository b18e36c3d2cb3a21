#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The guest's part of packages-on-board. Of our files, it has only the package's and DKMS's module.
set -e
. ./board.sh
trap '[ $? = 0 ] || cat out err' EXIT

# systemd takes itself for a container's first process, on the board's own /dev and /sys.
start_debian() {
	mkdir /debian
	mount -t tmpfs -o mode=755 tmpfs /debian
	tar -xf debian.tar -C /debian
	cp /usr/bin/aie-app /debian/usr/bin/
	mount -t devtmpfs dev /debian/dev
	# What systemd says there would pass for the kernel's complaints.
	mount --bind /dev/null /debian/dev/console
	mount -t sysfs sysfs /debian/sys
	container=other chroot /debian /usr/bin/unshare --pid --fork --mount-proc \
		/lib/systemd/systemd --unit=basic.target --show-status=no --log-target=null \
		>/dev/null 2>&1 &
	eventually pidof systemd-udevd
	first=$(pidof systemd)
	as root systemctl start basic.target
}

# as USER COMMAND...
as() {
	user=$1
	shift
	nsenter -t "$first" -m -p -r -w /usr/bin/env PATH=/usr/sbin:/usr/bin:/sbin:/bin \
		setpriv --reuid "$user" --regid nogroup --init-groups "$@"
}

start_debian
# What it depends on is there, but dpkg has no record of that.
exits 0 as root dpkg --force-depends --unpack /aiectr.deb
# Any device's event can make udev read the rule this early.
as root udevadm control --reload
exits 0 as root dpkg --force-depends --configure aiectr
as root useradd --groups aiectr member
as root useradd outsider
# Who may use the array itself is for AMD's packages to say.
chmod 666 /dev/accel/accel0

as root modprobe aiectr
as root udevadm settle
equal "$(as root stat -c '%G %a' /dev/aiectr0)" 'aiectr 660'
equal "$(as root find $DEVICE/ -type f -perm 440 ! -group aiectr)" ''

pcs=/usr/share/aiectr/examples/memory-bound/aie_pc_metadata.json
exits 0 as member aiectr run --format json --pc-metadata $pcs -- aie-app --runs 100
judged memory-bound 0.25 0.02
equal "$(as member cat $TILE/counter2_label)" compute_cycles
cycles=$(as member cat $TILE/counter2)
[ "$cycles" -gt 0 ]
echo "After modprobe, a member of aiectr gets $(jq -r .verdict out) for aie-app, and $cycles from sysfs"

exits 1 as outsider aiectr run --pc-metadata $pcs -- aie-app
says err 'Permission denied'
exits 1 as outsider cat $TILE/counter2
says err 'Permission denied'
echo "A user outside the group is refused both"

exits 1 as root systemctl is-enabled aiectr-follow
says out disabled
exits 0 as root systemctl enable --now aiectr-follow
aie-app --runs 100000 &
await armed
exits 0 as member cat $TILE/snapshot
says out state=armed wait_cycles=
exits 0 as root dpkg --purge aiectr
await idle
echo "aiectr-follow.service, once enabled, arms for a new application, and stops with its package"
