# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# Runs the manual's commands, on the host or in the guest. The caller sets $STEPS to what steps.awk
# prints, and defines between_commands() and between_blocks().

# pages_for PLACE: those that have a command for it.
pages_for() {
	echo "$STEPS" | awk -v place="$1" '$2 == "run" && $3 == place && !seen[$1]++ { print $1 }'
}

# follow PAGE PLACE: runs those of its commands that are for that place, in this shell. Each must
# succeed, and a block must print what the page shows.
follow() {
	printed=$PWD/printed ran=''
	echo "$STEPS" | sed -n "s|^$1 ||p" >steps
	while read -r step text <&3; do
		case "$step $text" in
		block*) between_blocks && : >"$printed" && ran='' ;;
		shows*) [ -z "$ran" ] || says "$printed" "$text" || fail "$(cat "$printed")" ;;
		"run $2 "*)
			ran=${text#* * }
			eval "$ran" >>"$printed" 2>&1 3<&- || fail "status $?: $ran: $(tail "$printed")"
			between_commands
			;;
		esac
	done 3<steps
	between_blocks
}
