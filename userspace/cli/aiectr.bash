# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=bash
#
# Completion for aiectr. Commands, options, choices, sets and events all come from the command
# itself. The helpers share the variables of _aiectr().

_aiectr_ask() {
	"$program" "$@" 2>/dev/null
}

# Offers each line of its input that goes on from $typed, after the prefix $1.
_aiectr_offer() {
	local choice
	while read -r choice; do
		# Readline replaces only what follows the last : or =.
		[[ $1$choice != "$typed"* ]] || COMPREPLY+=("$replaced${choice:${#typed}-${#1}}")
	done
}

_aiectr_files() {
	compopt -o default 2>/dev/null
}

_aiectr_sets() {
	_aiectr_ask list metrics | awk '/^  [^ ]/ && $1 != "SET" { sub(/\[.*/, "", $1); print $1 }'
}

_aiectr_events() {
	_aiectr_ask list events | awk '/^[a-z]+$/ { module = $1 } /^  [ 0-9][ 0-9][0-9]  / { print module "." $2 }'
}

_aiectr_devices() {
	compgen -G '/dev/aiectr*'
	compgen -G '/dev/accel/accel*' | sed 's|.*accel\(.*\)|accel:\1\nstatus:\1|'
	echo model:
}

# Completes the value of the option whose line of help is $1. $2 is what stands before the value.
_aiectr_value() {
	local value=${typed#"$2"} line=${1/ (default)/}
	local earlier=${typed%"${value##*,}"} choices='  (([a-z0-9]+, )*[a-z0-9]+ or [a-z0-9]+)'

	case $line in
	*' FILE  '* | *' DIR  '* | *' RECORDING  '*) _aiectr_files ;;
	*' SETS  '*) _aiectr_offer "$earlier" < <(_aiectr_sets) && _aiectr_files ;;
	*' EVENTS  '*) _aiectr_offer "$earlier" < <(_aiectr_events) ;;
	*' --device '*)
		[[ $value != model:* ]] || { _aiectr_files && return; }
		_aiectr_offer "$2" < <(_aiectr_devices)
		[[ ${COMPREPLY[*]} != model: ]] || compopt -o nospace 2>/dev/null
		;;
	*)
		[[ $line =~ $choices ]] || return
		line=${BASH_REMATCH[1]/ or /, }
		_aiectr_offer "$2" <<<"${line//, /$'\n'}"
		;;
	esac
}

# Prints the line of $help for the option $1, if that takes a value.
_aiectr_valued() {
	[[ $1 =~ ^--?[a-z][a-z-]*$ ]] && grep -E -e "^  ($1, --[a-z-]+|(-[a-z], )?$1) [^ ]" <<<"$help"
}

_aiectr_operand() {
	local usage=${help%%$'\n'*}
	local operands=${usage#*'[options]'}

	case ${words[1]},$previous in
	list,metrics) _aiectr_offer '' < <(_aiectr_sets) ;;
	list,events) _aiectr_offer '' < <(_aiectr_events) ;;
	list,*) _aiectr_offer '' < <(grep -oE '[a-z]+' <<<"$operands") ;;
	*) [[ -z $operands ]] || _aiectr_files ;;
	esac
}

_aiectr() {
	local program=${1/#\~/$HOME} replaced=$2 words typed previous help line

	# COMP_WORDS is also split at : and =, which our values hold. The dot keeps an empty last word.
	# shellcheck disable=SC2162 # a backslash does quote a blank here
	read -a words <<<"${COMP_LINE:0:COMP_POINT}."
	typed=${words[-1]%.} previous=${words[-2]}
	COMPREPLY=()

	if ((${#words[@]} == 2)); then
		_aiectr_offer '' < <(_aiectr_ask --help | awk '/^  [a-z]/ { print $1 } END { print "--help\n--version" }')
	elif [[ $previous == -- && $typed != */* && ${words[1]} =~ ^(run|sweep)$ ]]; then
		_aiectr_offer '' < <(compgen -c -- "$typed")
	elif [[ " ${words[*]} " == *' -- '* ]]; then
		_aiectr_files
	elif ! help=$(_aiectr_ask "${words[1]}" --help); then
		return 0
	elif line=$(_aiectr_valued "$previous"); then
		_aiectr_value "$line" ''
	elif [[ $typed == --*=* ]] && line=$(_aiectr_valued "${typed%%=*}"); then
		_aiectr_value "$line" "${typed%%=*}="
	elif [[ $typed == -* ]]; then
		_aiectr_offer '' < <(sed -nE 's/^  (-[a-z], )?(--[a-z-]+).*/\2/p' <<<"$help")
	else
		_aiectr_operand
	fi
	return 0
}

complete -F _aiectr aiectr
