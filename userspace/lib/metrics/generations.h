/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_METRICS_GENERATIONS_H
#define AIECTR_METRICS_GENERATIONS_H

#include "base/text.h"
#include "engine/chip.h"

#define AIECTR_ALL_GENERATIONS (BIT(AIECTR_AIE2) | BIT(AIECTR_AIE2P) | BIT(AIECTR_AIE2PS))

/* The oldest generation after @chip, or the oldest of all after NULL; NULL past the last. */
const struct aiectr_chip *aiectr_next_chip(const struct aiectr_chip *chip);

#define aiectr_for_each_chip(chip)                                          \
	for (const struct aiectr_chip *chip = aiectr_next_chip(NULL); chip; \
	     chip = aiectr_next_chip(chip))

/* Takes a name in any letter case. A failure lists the names. */
const struct aiectr_chip *aiectr_generation_parse(const char *name);
/* Lists the generations whose bits are set, such as "aie2, aie2ps". */
struct aiectr_word aiectr_generations_word(u32 generations);

#endif /* AIECTR_METRICS_GENERATIONS_H */
