# SPDX-License-Identifier: GPL-2.0-only OR MIT
# shellcheck shell=sh
#
# For the tests of time by function, on the host and in the guest.

# Main is at 0. dsp::gemm is from 0x100, with a loop of Chess's at 0x120, and returns at 0x160.
# zero is from 0x200, with a loop of Peano's at 0x210.
core_source() {
	echo "$1: jl=_ZN3dsp4gemmILi8EEEvPa op*5 jl=zero op*5 j=$1 op*5 nop*89
		_ZN3dsp4gemmILi8EEEvPa: @10 op*8 ZLS_F1: @12 op*4 @13 op*3 ZLE_F1: op @15 op*8 ret op*5 nop*68
		zero: @0 op*4 .LBB1_1: op*3 .L_LEnd0: op ret op*5"
}

# share NAME: a filter for that function's share.
share() {
	echo "(.functions[] | select(.name == \"$1\") | .share)"
}

# has_shares MAIN TOLERANCE: those of tests/vm/functions.json.
has_shares() {
	json "$(share dsp::gemm) | near(0.5; $2)" "$(share zero) | near(0.15; $2)" \
		"$(share "$1") | near(0.35; $2)"
}
