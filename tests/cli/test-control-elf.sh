#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# Assembled VE2 code, and full ELF files with their folders.
# shellcheck disable=SC2086 # an operation is several words
. "$TOP/tests/cli/control.sh"

RUN_LIST=$((0x100 << 16 | 9))
# Ties the descriptor to argument 3.
TIE="$((0x120 << 16 | 0x0e)) $((6 << 16 | 1))"

# Splits the page on its input into the sections of controller and page $1.
sections() {
	cat >whole
	head -c 272 whole >".ctrltext.$1"
	tail -c +273 whole >".ctrldata.$1"
}

one_page() {
	page 0 0 100 "$@" | sections 0.0
	elf_of 64 .ctrltext.0.0 .ctrldata.0.0 >a.elf
}

test_every_kind_of_write() {
	one_page $TIE 1 0x100 5 0x9314 0x10001 3 0x9030 0xff 0x132 0x3000b 0x931c 1 0x14 0x9314 1 1 0x16
	estimate a.elf
	totals $((800 + 200)) 400 400
	json '.estimate | .board == "VEK385" and .tensors[0].name == "arg3"' '.warnings == []'
	estimate .
	totals 1000 400 400
}

# Page 0 loads the PDI of page 2 twice, and goes on to page 1. Nothing leads to page 3.
pdi_pages() {
	page 0 0x160 0 "$@" | sections 0.0
	page 1 0 100 $TIE $RUN_LIST "$@" | sections 0.1
	page 2 0 10 $TIE $RUN_LIST | sections 0.2
	page 3 0 999 $TIE $RUN_LIST | sections 0.3
	elf_of 70 .ctrldata.0.* .ctrltext.0.* >a.elf
}

test_pages_run_as_they_lead_to_each_other() {
	pdi_pages 0x1a 0 2
	estimate a.elf
	totals 0 440 400
	page 0 0x160 0 0x1a $((2 << 16)) | sections 0.0
	elf_of 64 .ctrl*.0.? >a.elf
	estimate a.elf
	totals 0 440 400
	pdi_pages 0x1a 0 1
	incomplete a.elf 'one PDI loads another'
	pdi_pages 0x1a 0 4
	refused a.elf 'the code goes on in page 4'
}

# relocated NAME [KIND]: one section of whole pages, with a relocation in the second.
relocated() {
	page 0 0x160 0 0x16 >.ctrltext.0
	truncate -s 8192 .ctrltext.0
	page 1 0 100 $RUN_LIST >>.ctrltext.0
	symbols "$1:2"
	echo $((8192 + 0x120)) $((1 << 8 | ${2:-2})) 0 | pack >.rela.dyn
	elf_of 64 .ctrltext.0 .strtab:3 .symtab:11:3 .rela.dyn:4:4 >a.elf
}

test_relocations_tie_descriptors() {
	relocated 12
	estimate a.elf
	totals 0 400 400
	json '.estimate.tensors[0].name == "arg12"'
	relocated .ctrlpkt-3
	incomplete a.elf "the host puts '.ctrlpkt-3' into the code"
	relocated 12 6
	refused a.elf 'the code is for aie4'
}

test_controllers_and_marks_make_layers() {
	page 0 0 100 0x1c 7 $TIE $RUN_LIST 0x1c 8 | sections 0.0
	page 0 0 50 0x1c 7 $TIE $RUN_LIST 0x1c 8 | sections 4.0
	elf_of 64 .ctrl*.?.0 >a.elf
	estimate a.elf
	totals 0 600 400
	json '[.estimate.layers[] | [.controller, .mark, .written_bytes]] == [[0, 7, 400], [4, 7, 200]]'
}

test_what_cannot_be_followed() {
	one_page $TIE $RUN_LIST 0x2000b 0 0
	incomplete a.elf 'offset 152: WRITE_32_D takes its address from a register'
	one_page $TIE $RUN_LIST 0x10018
	incomplete a.elf 'not those that it defers'
	one_page $TIE $RUN_LIST
	head -c 64 /dev/zero >.pad.0
	elf_of 64 .ctrl*.0.0 .pad.0 >a.elf
	estimate a.elf
	totals 0 400 400
	packet 1 0x9304 1 | pack >>.pad.0
	elf_of 64 .ctrl*.0.0 .pad.0 >a.elf
	incomplete a.elf '.pad.0 holds control packets'
}

test_damaged_and_foreign_code_is_refused() {
	BD_ADDRESS=0x18240 one_page $TIE $RUN_LIST
	refused a.elf 'another generation'
	one_page 0x0a
	refused a.elf 'found opcode 0xa'
	one_page 0xff
	refused a.elf 'the page ends inside a job'
	one_page 0xfff00009
	refused a.elf 'has no end'
	one_page 0xfff0000e 1
	refused a.elf 'found a descriptor at 65520'
	elf_of 75 .ctrl*.0.0 >a.elf
	refused a.elf 'OS ABI 75'
	elf_of 64 .ctrltext.0.0 >a.elf
	refused a.elf 'page 0 has 272 bytes; expected the 352'
}

# full_elf KERNEL: its sequence writes 400 bytes, and that of "other" 80.
full_elf() {
	linear $WRITE0 0 20 | stream && mv insts.bin .ctrltext.0
	linear $WRITE0 0 100 | stream && mv insts.bin .ctrltext.1
	rm insts.txt
	symbols _Z5otherPc:0 run:1 "_Z${#1}$1Pc:0" sequence:3
	echo 1 2 | pack >.group.0
	echo 1 3 | pack >.group.1
	elf_of 69 .ctrltext.0 .ctrltext.1 .strtab:3 .symtab:2:4 .group.0:17:5:2 .group.1:17:5:4 >aie.elf
}

test_one_of_several_sequences() {
	full_elf main
	estimate aie.elf
	totals 0 400 400
	json '.estimate.name == "main:sequence"' 'warns("any of: other:run, main:sequence")'
	estimate aie.elf --sequence other:run
	totals 0 80 80
	json '.warnings == []'
	exits 2 aiectr estimate .ctrltext.0 --sequence other:run
	says err 'has no named sequences'
	full_elf first
	refused aie.elf 'expected --sequence with one of: other:run, first:sequence'
}

test_the_folder_of_a_full_elf_build() {
	full_elf main
	mkdir aie.mlir.prj
	cp aie.elf aie.mlir.prj/
	cp .ctrltext.0 aie.mlir.prj/other_run.bin
	cp .ctrltext.1 aie.mlir.prj/main_sequence.bin
	echo 4 0x4f4443 0x200 | pack >aie.mlir.prj/main_aie_cdo_init.bin
	elf_of 0 .strtab >aie.mlir.prj/main_core_0_2.elf
	for best in aie.elf aie.mlir.prj/aie.elf aie.mlir.prj/main_sequence.bin aie.mlir.prj/other_run.bin; do
		exits 0 aiectr estimate .
		says out "./$best"
		rm $best
	done
	refused . 'no control code'
}

run_tests
