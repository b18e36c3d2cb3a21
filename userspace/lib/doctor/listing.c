// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Chooses what 'aiectr list metrics' and 'aiectr list events' show. */

#include <stdlib.h>

#include "doctor/inventory.h"
#include "doctor/listing.h"
#include "engine/events.h"
#include "metrics/generations.h"
#include "metrics/words.h"

static const struct aiectr_chip *default_chip(void)
{
	struct aiectr_inventory *inventory = aiectr_inventory_take();
	const struct aiectr_chip *chip = NULL;

	if (inventory && inventory->device_count == 1)
		chip = aiectr_chip_named(inventory->devices[0].generation);
	aiectr_inventory_free(inventory);
	return chip ? chip : aiectr_chip_find(AIECTR_AIE2PS);
}

static struct aiectr_listing *new_listing(bool lists_events, const char *generation)
{
	const struct aiectr_chip *chip = generation ? aiectr_generation_parse(generation) :
						      default_chip();
	struct aiectr_listing *listing = chip ? aiectr_calloc(1, sizeof(*listing)) : NULL;

	if (listing)
		*listing = (struct aiectr_listing){ .lists_events = lists_events, .chip = chip };
	return listing;
}

struct aiectr_listing *aiectr_listing_of_metrics(const char *set, const char *generation)
{
	struct aiectr_listing *listing = new_listing(false, generation);

	if (!listing)
		return NULL;
	if (set)
		listing->set = aiectr_catalogue_find(set);
	if (set ? !!listing->set : !aiectr_catalogue_load(&listing->catalogue))
		return listing;
	aiectr_listing_free(listing);
	return NULL;
}

const char *aiectr_listed_event(const struct aiectr_listing *listing, unsigned int module,
				unsigned int number)
{
	const char *name = aiectr_event_name(listing->chip->vendor_generation, module, number);
	char full[sizeof(listing->match)];

	if (!name || listing->module)
		return listing->module == module ? name : NULL;
	snprintf(full, sizeof(full), "%s.%s", aiectr_module_name(module), name);
	return strstr(full, listing->match) ? name : NULL;
}

bool aiectr_lists_module(const struct aiectr_listing *listing, unsigned int module)
{
	for (unsigned int number = 0; number < AIECTR_EVENT_NUMBERS; number++) {
		if (aiectr_listed_event(listing, module, number))
			return true;
	}
	return false;
}

struct aiectr_listing *aiectr_listing_of_events(const char *match, const char *generation)
{
	struct aiectr_listing *listing = new_listing(true, generation);

	if (!listing || !match)
		return listing;
	snprintf(listing->match, sizeof(listing->match), "%s", match);
	aiectr_to_lower(listing->match);
	listing->module = aiectr_module_named(listing->match);
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		if (aiectr_lists_module(listing, module))
			return listing;
	}
	aiectr_bad_input("%s has no event with '%s' in its name; expected a part of one, or core, memory, memtile or shim",
			 listing->chip->name, match);
	aiectr_listing_free(listing);
	return NULL;
}

struct aiectr_listing *aiectr_listing_of_figures(void)
{
	struct aiectr_listing *listing = aiectr_calloc(1, sizeof(*listing));

	if (listing)
		listing->lists_figures = true;
	return listing;
}

void aiectr_listing_free(struct aiectr_listing *listing)
{
	if (!listing)
		return;
	aiectr_catalogue_free(&listing->catalogue);
	aiectr_metric_set_free(listing->set);
	free(listing);
}

const char *aiectr_listing_warning(const struct aiectr_listing *listing, size_t index)
{
	return listing ? aiectr_messages_get(&listing->catalogue.warnings, index) : NULL;
}
