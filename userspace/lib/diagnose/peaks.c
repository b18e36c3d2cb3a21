// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * What a core can do in a dense matrix product. The figures are from the precision tables of AMD's
 * architecture manuals, AM020 and AM027. aie2p has no manual: its int8 rate is from AMD's driver,
 * and the others are from the cost model of AMD's compiler.
 */

#include "diagnose/peaks.h"

/* The wider type comes first. */
static const struct {
	const char *generation;
	const char *wide;
	const char *narrow;
	struct aiectr_peak peak;
} peaks[] = {
	{ "aie2", "int8", "int8", { .macs = 256 } },
	/* One revision of AM020 gives 256. */
	{ "aie2", "int8", "int4", { .macs = 512, .unverified = true } },
	{ "aie2", "int16", "int8", { .macs = 128 } },
	{ "aie2", "int16", "int16", { .macs = 64 } },
	{ "aie2", "int32", "int16", { .macs = 32 } },
	{ "aie2", "bfloat16", "bfloat16", { .macs = 128 } },
	{ "aie2p", "int8", "int8", { .macs = 512 } },
	{ "aie2p", "int8", "int4", { .macs = 512, .unverified = true } },
	{ "aie2p", "int16", "int8", { .macs = 256, .unverified = true } },
	{ "aie2p", "int16", "int16", { .macs = 128, .unverified = true } },
	/* Another source gives 128. A kernel that converts to bfp16 has the rate of int8. */
	{ "aie2p", "bfloat16", "bfloat16", { .macs = 64, .unverified = true } },
	{ "aie2ps", "int8", "int8", { .macs = 512 } },
	{ "aie2ps", "int16", "int16", { .macs = 128 } },
	{ "aie2ps", "int32", "int16", { .macs = 64 } },
	{ "aie2ps", "bfloat16", "bfloat16", { .macs = 256 } },
	{ "aie2ps", "float16", "float16", { .macs = 256 } },
	{ "aie2ps", "float8", "float8", { .macs = 512 } },
};

static bool is_unsigned(const struct aiectr_dtype *dtype)
{
	return *dtype->name == 'u';
}

/* An unsigned type is taken to be as fast as the signed one. */
struct aiectr_peak aiectr_core_peak(const char *generation, const struct aiectr_dtype *left,
				    const struct aiectr_dtype *right)
{
	const struct aiectr_dtype *wide = left->bits < right->bits ? right : left;
	const struct aiectr_dtype *narrow = wide == left ? right : left;
	struct aiectr_peak peak = { 0 };

	for (size_t i = 0; i < ARRAY_SIZE(peaks); i++) {
		if (!strcmp(peaks[i].generation, generation) &&
		    !strcmp(peaks[i].wide, wide->name + is_unsigned(wide)) &&
		    !strcmp(peaks[i].narrow, narrow->name + is_unsigned(narrow)))
			peak = peaks[i].peak;
	}
	peak.unverified |= peak.macs && (is_unsigned(left) || is_unsigned(right));
	return peak;
}
