// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the listings of metric sets, events and figures share. */

#include <stdlib.h>

#include "doctor/inventory.h"
#include "metrics/generations.h"
#include "output/commands/listing.h"

static const struct aiectr_chip *default_chip(void)
{
	struct aiectr_inventory *inventory = aiectr_inventory_take();
	const struct aiectr_chip *chip = NULL;

	if (inventory && inventory->device_count == 1)
		chip = aiectr_chip_named(inventory->devices[0].generation);
	aiectr_inventory_free(inventory);
	return chip ? chip : aiectr_chip_find(AIECTR_AIE2PS);
}

struct aiectr_listing *aiectr_listing_new(const char *generation, aiectr_page_writer *write,
					  aiectr_json_writer *put)
{
	const struct aiectr_chip *chip = generation ? aiectr_generation_parse(generation) :
						      default_chip();
	struct aiectr_listing *listing = chip ? aiectr_calloc(1, sizeof(*listing)) : NULL;

	if (listing)
		*listing = (struct aiectr_listing){ .write = write, .put = put, .chip = chip };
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

int aiectr_listing_write(const struct aiectr_listing *listing, enum aiectr_format format,
			 FILE *stream)
{
	if (aiectr_require(listing && stream))
		return -1;
	return aiectr_document_write(listing, format, NULL, listing->write, listing->put, stream);
}
