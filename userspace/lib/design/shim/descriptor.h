/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_SHIM_DESCRIPTOR_H
#define AIECTR_DESIGN_SHIM_DESCRIPTOR_H

#include "design/shim/box.h"

/* A shim DMA's buffer descriptor. These words are alike on aie2, aie2p and aie2ps. */
enum aiectr_bd_word {
	AIECTR_BD_LENGTH,
	AIECTR_BD_ADDRESS_LOW,
	AIECTR_BD_ADDRESS_HIGH,
	AIECTR_BD_DIMENSION0,
	AIECTR_BD_DIMENSION1,
	AIECTR_BD_DIMENSION2,
	AIECTR_BD_ITERATION,
	AIECTR_BD_CONTROL,
	AIECTR_BD_WORDS,
};

#define AIECTR_BD_ADDRESS_HIGH_BITS 0x0000ffffU
#define AIECTR_BD_ENABLE_PACKET	    0x40000000U
#define AIECTR_BD_STEP		    0x000fffffU
#define AIECTR_BD_WRAP		    0x3ff00000U
#define AIECTR_BD_BURST		    0xc0000000U
#define AIECTR_BD_ITERATION_WRAP    0x03f00000U
#define AIECTR_BD_ITERATION_CURRENT 0xfc000000U
#define AIECTR_BD_VALID		    0x02000000U
#define AIECTR_BD_USE_NEXT	    0x04000000U
#define AIECTR_BD_NEXT		    0x78000000U

#define AIECTR_WORD_BYTES 4

#define FIELD_GET(mask, word)	(((word) & (mask)) >> __builtin_ctz(mask))
#define FIELD_PREP(mask, value) ((u32)(value) << __builtin_ctz(mask) & (mask))

/* A length that ends in mid-row makes three boxes, and the iterations may wrap around once. */
#define AIECTR_BD_MAX_BOXES 6

/* How many words a run of @bd moves before its first jump in address. */
u64 aiectr_bd_contiguous_words(const u32 *bd);
/*
 * Fills @boxes with the words that @runs runs of @bd touch from @origin, and returns their number.
 * Advances the current iteration of @bd, as the hardware does. That must be below its wrap.
 */
size_t aiectr_bd_run(u32 *bd, u64 runs, const struct aiectr_box *origin, struct aiectr_box *boxes);

#endif /* AIECTR_DESIGN_SHIM_DESCRIPTOR_H */
