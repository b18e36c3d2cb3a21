/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_BUNDLE_H
#define AIECTR_DESIGN_CODE_BUNDLE_H

#include "design/code/code.h"

enum aiectr_instruction_set {
	AIECTR_ISA_AIE2,
	AIECTR_ISA_AIE2P,
	AIECTR_ISA_AIE2PS,
	AIECTR_INSTRUCTION_SETS,
};

const char *aiectr_instruction_set_name(enum aiectr_instruction_set set);

/* Fills in the flow and the target. Returns the bundle's length, or 0 if that is over @room. */
size_t aiectr_bundle_decode(enum aiectr_instruction_set set, const u8 *bytes, size_t room,
			    struct aiectr_instruction *instruction);

#endif /* AIECTR_DESIGN_CODE_BUNDLE_H */
