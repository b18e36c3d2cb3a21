# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests of control code: transaction streams written on the spot. Each operation is a line
# of numbers, and "stream" puts a header before them. With PACKED set, they are of version 1.0.

. "$TOP/tests/cli/model.sh"

# shellcheck disable=SC2034 # for the tests
READ0=0x1d214 READ1=0x1d21c WRITE0=0x1d204 VALID=$((1 << 25)) COLUMN=$((1 << 25))

write() {
	if [ "${PACKED-}" ]; then echo 0 "$1" "$2"; else echo 0 0 "$1" 0 "$2" 24; fi
}

# mask_write ADDRESS VALUE MASK
mask_write() {
	if [ "${PACKED-}" ]; then echo 3 "$1" "$2" "$3"; else echo 3 0 "$1" 0 "$2" "$3" 32 0; fi
}

# descriptor INDEX LENGTH [WORD3 WORD4 WORD5 WORD6 WORD7], in the column at $BASE.
descriptor() {
	bd_address=$((${BASE:-0} + 0x1d000 + 0x20 * $1))
	if [ "${PACKED-}" ]; then printf '1 %s 44' $bd_address; else printf '1 0 %s 48' $bd_address; fi
	echo " $2 ${ADDRESS:-0} 0 ${3:-0} ${4:-0} ${5:-0} ${6:-0} ${7:-$VALID}"
}

# patch INDEX ARGUMENT [OFFSET]
patch() {
	bd_address=$((${BASE:-0} + 0x1d004 + 0x20 * $1))
	if [ "${PACKED-}" ]; then
		echo 0x81 24 $bd_address "$2" "${3:-0}" 0
	else
		echo 0x81 48 0 0 0 0 $bd_address 0 "$2" 0 "${3:-0}" 0
	fi
}

# start QUEUE INDEX [RUNS]
start() {
	write $((${BASE:-0} + $1)) $(($2 | (${3:-1} - 1) << 16))
}

mark() {
	echo 0x83 12 "$1"
}

# linear QUEUE ARGUMENT WORDS [RUNS [OFFSET]]
linear() {
	descriptor 15 "$3"
	patch 15 "$2" "${5:-0}"
	start "$1" 15 "${4:-1}"
}

# Writes the operations on its input to insts.txt and insts.bin.
stream() {
	cat >operations
	version=0x100
	[ ! "${PACKED-}" ] || version=1
	{
		echo $((6 << 24 | ${GENERATION:-4} << 16 | version)) 0x108 "$(wc -l <operations)" \
			$((16 + 4 * $(wc -w <operations)))
		cat operations
	} | xargs printf '%08X\n' >insts.txt
	"$BUILT/tests/pack-words" <insts.txt >insts.bin
}

estimate() {
	exits 0 aiectr estimate --format json "$@"
}

# totals READ WRITTEN TENSOR_BYTES
totals() {
	json ".estimate | .complete and .read_bytes == $1 and .written_bytes == $2" \
		".estimate.io_tensor_bytes == $3"
}

# incomplete FILE REASON
incomplete() {
	estimate "$1"
	json ".estimate | .complete == false and (.reason | contains(\"$2\"))" \
		'.estimate | [.read_bytes, .io_tensor_bytes, .mem_effcy, .memory_cycles, .layers] | all(. == null)'
}

# refused FILE TEXT...
refused() {
	exits 2 aiectr estimate "$1"
	shift
	says err "$@"
	[ ! -s out ]
}

# The numbers on its input, as words.
pack() {
	xargs -r printf '%x\n' | "$BUILT/tests/pack-words"
}

# packet ID ADDRESS WORD...
packet() {
	echo "$1" $(($2 | ($# - 3) << 20))
	shift 2
	echo "$@"
}

# elf_of OSABI SECTION...: an ELF file on standard output. A SECTION is NAME[:TYPE:LINK:INFO], and
# holds the file NAME. The first has the index 2.
elf_of() {
	os_abi=$1
	shift
	{ printf '\0' && printf '%-31s\n' "$@" | sed 's/:[0-9:]*/& /' | tr ' :\n' '\0'; } | head -c $((32 * $#)) >elf.body
	echo 0 0 0 0 0 0 0 0 0 0 0 3 0 0 52 $((32 * $#)) 0 0 1 0 >elf.headers
	name_at=1
	for section; do
		echo "$section" | {
			IFS=: read -r name type link info
			size=$(wc -c <"$name")
			echo $name_at "${type:-1}" 0 0 $((52 + $(wc -c <elf.body))) "$size" "${link:-0}" "${info:-0}" 1 0
			cat "$name" >>elf.body
			truncate -s %4 elf.body
		} >>elf.headers
		name_at=$((name_at + 32))
	done
	echo 0x464c457f $((os_abi << 24 | 0x10101)) 0 0 0x10002 1 0 0 $((52 + $(wc -c <elf.body))) 0 52 \
		$((40 << 16)) $((1 << 16 | $# + 2)) | pack
	cat elf.body
	pack <elf.headers
}

# symbols NAME:SECTION...: writes .symtab and .strtab. The first symbol has the index 1.
symbols() {
	printf '\0' >.strtab
	{
		echo 0 0 0 0
		for symbol; do
			echo "$(wc -c <.strtab)" 0 0 $((${symbol##*:} << 16))
			printf '%s\0' "${symbol%:*}" >>.strtab
		done
	} | pack >.symtab
}

# page NUMBER NEXT_LENGTH WORDS OPERATION...: a page of VE2 code, with the operations in one job.
# Its list at 0x100 writes WORDS words to DDR, with the descriptor at 0x120.
page() {
	{
		echo $(($1 << 16 | 0xffff)) 0 $(($2 << 16 | 0x160)) 0
		length=$3
		shift 3
		echo 0 $((12 + 4 * $#)) "$@" 7 0xff
		seq $((60 - $#)) | sed 's/.*/0/'
		echo 0x50009 0x20 "${BD_ADDRESS:-0x9030}" 0 0x40001 0x34 0x9304 0
		echo "$length" 0 0 0 0 0 0 $VALID 0 1 0 0
	} | pack
}
