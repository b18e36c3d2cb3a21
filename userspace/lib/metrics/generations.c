// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <strings.h>

#include "metrics/generations.h"

const struct aiectr_chip *aiectr_next_chip(const struct aiectr_chip *chip)
{
	for (unsigned int n = chip ? chip->vendor_generation + 1 : 0; AIECTR_ALL_GENERATIONS >> n;
	     n++) {
		if (AIECTR_ALL_GENERATIONS & BIT(n))
			return aiectr_chip_find(n);
	}
	return NULL;
}

const struct aiectr_chip *aiectr_generation_parse(const char *name)
{
	aiectr_for_each_chip(chip) {
		if (!strcasecmp(chip->name, name))
			return chip;
	}
	aiectr_bad_input("unknown generation '%s'; expected one of %s", name,
			 aiectr_generations_word(AIECTR_ALL_GENERATIONS).text);
	return NULL;
}

struct aiectr_word aiectr_generations_word(u32 generations)
{
	struct aiectr_word word = { "" };

	aiectr_for_each_chip(chip) {
		if (generations & BIT(chip->vendor_generation))
			aiectr_text_append(word.text, sizeof(word.text), "%s%s",
					   *word.text ? ", " : "", chip->name);
	}
	return word;
}
