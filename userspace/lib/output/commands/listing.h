/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_COMMANDS_LISTING_H
#define AIECTR_OUTPUT_COMMANDS_LISTING_H

#include "engine/chip.h"
#include "metrics/catalogue.h"
#include "output/page/document.h"

/**
 * struct aiectr_listing - what 'aiectr list' shows of metric sets, events or figures
 * @write: writes the listing as text
 * @put: writes it as JSON
 * @chip: the generation that is listed; NULL for figures
 * @catalogue: all metric sets, unless @set is given
 * @set: the one metric set to explain; or NULL
 * @module: the module whose events are listed; zero to go by @match
 * @match: a part of the names of the events that are listed
 */
struct aiectr_listing {
	aiectr_page_writer *write;
	aiectr_json_writer *put;
	const struct aiectr_chip *chip;
	struct aiectr_catalogue catalogue;
	struct aiectr_metric_set *set;
	unsigned int module;
	char match[80];
};

/* Without a @generation, the listing is for the only device, or else for aie2ps. */
struct aiectr_listing *aiectr_listing_new(const char *generation, aiectr_page_writer *write,
					  aiectr_json_writer *put);

#endif /* AIECTR_OUTPUT_COMMANDS_LISTING_H */
