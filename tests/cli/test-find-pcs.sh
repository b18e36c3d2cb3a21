#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# 'aiectr pcs', on programs whose addresses are added up here: see tests/tools/make-core.c.
. "$TOP/tests/cli/model.sh"

# 32 bytes, with an indirect call at 0x0 that is no dispatch.
RUNTIME='_main_init: jlp op*5 op*2'
# The dispatch is at 0x28, its return address 0x40, and the tenth instruction 0x4c.
MAIN='main: op*2 jlp op*12 j=main op*5'

# core FILE FORMAT WORD...
core() {
	file=$1 format=$2
	shift 2
	mkdir -p "$(dirname "$file")"
	echo "$*" | "$BUILT/tests/make-core" "$format" >"$file"
}

# gives START STOP ARGUMENT...
gives() {
	start=$1 stop=$2
	shift 2
	exits 0 aiectr pcs -o - "$@"
	json ".compute_io_bound[\"0_0\"] == {start_pc: \"$start\", stop_pc: \"$stop\"}"
}

refuses() {
	text=$1
	shift
	exits 2 aiectr pcs "$@"
	says err "$text"
	[ ! -e aie_pc_metadata.json ]
}

the_stop_is_the_tenth_instruction() {
	core a "$1" "$RUNTIME $MAIN"
	gives 0x28 0x4c a
	equal "$(cat err)" ''
	gives 0x28 0x40 a --stop return
	gives 0x28 0x44 a --stop 0x44
	gives 0x28 0x2c a --stop 0x2c
	says err 'delay slots'
	refuses 'no instruction starts at 0x46' a --stop 0x46
}

a_label_clamps_the_stop() {
	core a "$1" "$RUNTIME main: jlp op*7 .next: op*9"
	gives 0x20 0x3c a
	core a "$1" "$RUNTIME main: jlp op*3 .next: op*9"
	gives 0x20 0x2c a
	says err 'delay slots' 'return address, 0x38'
}

a_branch_before_the_stop_is_named() {
	core a "$1" "$RUNTIME main: jlp op*5 j=main op*9"
	gives 0x20 0x46 a
	says err 'the branch at 0x38' '--stop return'
}

the_user_chooses_among_dispatches() {
	core a "$1" "$RUNTIME main: jlp op*11 jlp op*11"
	refuses 'several dispatches' a
	says err '--dispatch 0x20' '--dispatch 0x50'
	gives 0x50 0x74 a --dispatch 0x50
	core a "$1" "$RUNTIME main: op*9"
	refuses 'no dispatch outside the C runtime' a
	says err '--dispatch 0x0: in _main_init, of the C runtime' inlined
}

# main takes 0x20 to 0x53, and the kernel begins at 0x54.
a_function_runs_from_entry_to_return() {
	name=_ZN2nn4gemmILi64EEEvPKsPi
	calls="$RUNTIME main: jl=$name op*5 j=main op*5"
	core a "$1" "$calls $name: op*3 ret op*5"
	for spelling in $name gemm nn::gemm 0x54; do
		gives 0x54 0x60 a --function "$spelling"
	done
	refuses inlined a --function conv
	says err "--function $name"

	core a "$1" "$calls $name: op ret op*5 .other: ret op*5"
	gives 0x54 0x3a a --function gemm
	says err 'several returns'
	core a "$1" "$calls $name: op ret op*5 _Z4gemmPf: op ret op*5"
	refuses '2 functions are named' a --function gemm
}

# With bfloat16, _BitInt, an anonymous namespace, 1,300 characters, and types that double 20 times.
any_symbol_is_found_by_its_name() {
	doubling=$(printf '%s\n' 2 3 4 5 6 7 8 9 A B C D E F G H I J K L | sed 's/.*/S_IS&_S&_E/' | tr -d '\n')
	for symbol in _Z4gemmIDF16bEvPT_ _Z4gemmPDB4_ _ZN12_GLOBAL__N_14gemmEv _ZNK2nn4gemmB5cxx11Ev \
		"_ZN2nn4gemmI$(yes Li64E | head -n 260 | tr -d '\n')EEvPi" "_Z4gemm1aI1b1bE$doubling"; do
		printf '00000040 <%s>:\n40: nop\n42: ret lr\n46: nop\n' "$symbol" >a
		gives 0x40 0x42 a --function gemm
	done
}

# The kernel begins at 0x54, or at 0x6e where it is called twice.
a_function_may_lack_one_return() {
	once="$RUNTIME main: jl=k op*5 j=main op*5"
	twice="$RUNTIME main: jl=k op*5 jl=k op*5 j=main op*5"
	core a "$1" "$once k: op j=tail op*5 tail: op ret op*5"
	gives 0x54 0x76 a --function k
	core a "$1" "$once k: op j=tail op*5 tail: op ret op*5 .other: ret op*5"
	gives 0x54 0x3a a --function k
	says err 'ends in a tail call at 0x58'
	core a "$1" "$once k: op j=k op*5"
	refuses 'has no return' a --function k
	core a "$1" "$twice k: op ret op*5 .other: ret op*5"
	refuses 'no one caller' a --function k
	says err '--stop 0x72: a return' '--stop 0x8a: a return'
	refuses 'no one return address' a --function k --stop return
}

# Each call takes 26 bytes. The kernels begin at 0x88, and gemm at 0xf0.
the_main_kernel_is_taken_and_the_rest_are_named() {
	kernels='zero: op*20 ret op*5 gemm: op*10 ret op*5 memcpy: op*99 ret op*5'
	core a "$1" "main: jl=zero op*5 jl=memcpy op*5 jl=gemm op*5 jl=gemm op*5 j=main op*5 nop*3 $kernels"
	gives 0xf0 0x118 a
	says err 'gemm is taken as the main one of 2 kernels. --function chooses another: zero'
	core a "$1" "main: jl=zero op*5 jl=memcpy op*5 .loop: jl=gemm op*5 j=.loop op*5 j=main op*5 nop*3 $kernels"
	gives 0xf0 0x118 a
	core a "$1" "main: jl=a op*5 jl=b op*5 jl=c op*5 j=main op*5 a: op ret op*5 b: op ret op*5 c: op ret op*5"
	exits 0 aiectr pcs a -o -
	says err 'no one window holds the compute'
}

a_truncated_file_is_refused() {
	core whole "$1" "$RUNTIME main: op*2 jlp op*2"
	refuses 'whole: cut short after the call at 0x28' whole
	head -c 40 whole >half
	refuses half: half
}

test_an_elf_file_whose_flags_are_unknown_is_told_by_its_code() {
	core a elf "$RUNTIME main: jl=k op*5 j=main op*5 k: op*3 ret op*5"
	printf '\011' | dd of=a bs=1 seek=36 conv=notrunc status=none
	gives 0x54 0x60 a --function k
	says err aie2p
}

test_one_file_serves_the_tiles_that_are_named() {
	core a llvm "$RUNTIME $MAIN"
	exits 0 aiectr pcs a --tiles 0_1:1_1,5_0 -o -
	json '.compute_io_bound | keys == ["0_1", "1_1", "5_0"] and all(.start_pc == "0x28")'
}

test_elided_nops_are_delay_slots_but_are_not_listed() {
	core a llvm "$RUNTIME main: jlp nop*5 op*12"
	gives 0x20 0x4e a
	gives 0x20 0x2e a --stop return
	core a chess "$RUNTIME main: jlp nop*5 op*12"
	gives 0x20 0x3a a
}

test_a_listing_may_come_from_windows_or_lack_its_bytes() {
	core a llvm "$RUNTIME $MAIN"
	{ printf '\357\273\277' && sed 's/$/\r/' a; } >b
	gives 0x28 0x4c b
	sed -E 's/^( +[0-9a-f]+:)( [0-9a-f]{2})+/\1/' a >b
	gives 0x28 0x4c b
}

test_foreign_and_unlinked_files_are_refused() {
	refuses 'a program or library for the host' "$BUILT/aiectr"
	refuses 'No such file' missing
	echo prose >a
	refuses 'a: no instruction' a
	core a llvm "$MAIN"
	sed -i s/core.elf/k.o/ a
	refuses 'unlinked object' a
	sed -i s/elf32-aie/elf64-x86-64/ a
	refuses 'line 2' a
	core a llvm "main: op*4100 jlp op*12"
	refuses 0x3fff a
}

test_every_tile_of_a_design_is_read() {
	core d/aie/0_0/Release/0_0.lst llvm "$RUNTIME $MAIN"
	core d/aie/2_3/Release/2_3.lst chess "$MAIN"
	core d/aie/3_0/Release/3_0 elf "pad: op $MAIN"
	core d/aie/4_0/Release/4_0.lst llvm 'main: op*9'
	# Were these read, their tiles would show.
	core d/aie/0_0/src/5_0.lst llvm "$MAIN"
	core d/aie/ir/6_0.lst llvm "$MAIN"
	core d/.old/7_0.lst llvm "$MAIN"
	exits 0 aiectr pcs d
	says err 'no PCs for 4_0'
	mv aie_pc_metadata.json out
	json '.compute_io_bound | map_values(.start_pc) == {"0_0": "0x28", "2_3": "0x8", "3_0": "0xc"}' \
		'.design_type == "static"'
}

test_physical_rows_become_core_rows() {
	core d/main_core_1_2.elf elf "$MAIN"
	core d/main_core_1_3.elf elf "$MAIN"
	exits 0 aiectr pcs d -o -
	json '.compute_io_bound | keys == ["1_0", "1_1"]'
	says err 'no PCs for tile 0_0'
}

# make-core writes aie2p, which only Ryzen AI has. Flags of 2 are aie2, and its row is a guess.
test_the_generation_tells_the_first_row() {
	core d/core_0_4.elf elf "$MAIN"
	core d/core_0_4.elf.lst llvm "$MAIN"
	exits 0 aiectr pcs d -o -
	json '.compute_io_bound | keys == ["0_2"]'
	never_says err --first-core-row
	printf '\002' | dd of=d/core_0_4.elf bs=1 seek=36 conv=notrunc status=none
	exits 0 aiectr pcs d -o -
	says err 'for a VEK280, give --first-core-row 3'
}

test_a_chess_build_is_one_design() {
	core d/aie.mlir.prj/core_0_2.elf elf "$MAIN"
	core d/core_0_2.elf elf "$MAIN"
	core d/core_0_2.elf.lst chess "$MAIN"
	gives 0x8 0x2c d
	equal "$(cat err)" ''
}

test_of_several_devices_main_is_taken() {
	core d/main_core_0_2.elf elf "$MAIN"
	core d/other_core_0_2.elf elf "$RUNTIME $MAIN"
	gives 0x8 0x2c d
	says err 'those of main are taken'
}

test_reloadable_listings_must_agree() {
	core d/aie/0_0/Release/0_0.lst llvm 'main: op*9'
	core d/aie/0_0_reloadable1/Release/0_0_reloadable1.lst llvm "$RUNTIME $MAIN"
	core d/aie/0_0_reloadable2/Release/0_0_reloadable2.lst llvm "$RUNTIME $MAIN"
	gives 0x28 0x4c d
	json '.design_type == "reloadable"'
	core d/aie/0_0_reloadable3/Release/0_0_reloadable3.lst llvm "$MAIN"
	refuses '0_0_reloadable3.lst gives 0x8 to 0x2c' d
	rm d/aie/0_0_reloadable3/Release/0_0_reloadable3.lst
	core d/aie/0_0_reloadable3/Release/0_0_reloadable3 elf "$MAIN"
	refuses '0_0_reloadable3 gives 0x8 to 0x2c' d
}

test_two_designs_in_one_directory_are_named() {
	core d/a/aie/0_0/Release/0_0.lst llvm "$MAIN"
	core d/a/aie/0_0/Release/0_0 elf "$RUNTIME $MAIN"
	core d/b/aie/1_0/Release/1_0.lst llvm "$MAIN"
	gives 0x8 0x2c d
	says err d/a/aie d/b/aie 'two designs'
}

test_a_jump_through_a_pointer_may_be_a_way_out() {
	core a llvm "$RUNTIME main: jl=k op*5 j=main op*5 k: jlp op*5 ret op*5"
	sed -i '/ 54:/s/jl/j/' a
	gives 0x54 0x6c a --function k
	says err 'jumps through a pointer'
}

test_a_failure_keeps_the_old_file() {
	echo old >aie_pc_metadata.json
	core a llvm 'main: op*9'
	exits 2 aiectr pcs a
	equal "$(cat aie_pc_metadata.json)" old
	exits 2 aiectr pcs a -o a
}

run_tests
for kind in llvm chess elf; do
	run_test the_stop_is_the_tenth_instruction $kind
	run_test a_label_clamps_the_stop $kind
	run_test a_branch_before_the_stop_is_named $kind
	run_test the_user_chooses_among_dispatches $kind
	run_test a_function_runs_from_entry_to_return $kind
	run_test a_function_may_lack_one_return $kind
	run_test the_main_kernel_is_taken_and_the_rest_are_named $kind
	run_test a_truncated_file_is_refused $kind
done
run_test any_symbol_is_found_by_its_name
