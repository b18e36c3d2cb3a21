/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DOCTOR_LISTING_H
#define AIECTR_DOCTOR_LISTING_H

#include "engine/chip.h"
#include "metrics/catalogue.h"

struct aiectr_listing {
	const struct aiectr_chip *chip;
	/* A listing of metrics has either all sets, or one. */
	struct aiectr_catalogue catalogue;
	struct aiectr_metric_set *set;
	/*
	 * A listing of events has those of @module or, if that is 0, those whose names hold @match.
	 */
	bool lists_events;
	unsigned int module;
	char match[80];
	/* The listing is of the figure table, and needs no other member. */
	bool lists_figures;
};

/* The event's name, if @listing has it; else NULL. */
const char *aiectr_listed_event(const struct aiectr_listing *listing, unsigned int module,
				unsigned int number);
bool aiectr_lists_module(const struct aiectr_listing *listing, unsigned int module);

#endif /* AIECTR_DOCTOR_LISTING_H */
