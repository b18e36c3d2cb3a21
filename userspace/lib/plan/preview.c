// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a plan would do, for a dry run. */

#include <stdlib.h>

#include "device/dry.h"
#include "plan/preview.h"

struct recorder {
	struct aiectr_preview *preview;
	unsigned int crew;
	bool failed;
};

static void record(void *data, u32 address, u32 value)
{
	struct recorder *recorder = data;
	struct aiectr_preview *preview = recorder->preview;
	struct aiectr_planned_write *writes = aiectr_grow(preview->writes, preview->write_count,
							  sizeof(*writes));

	recorder->failed |= !writes;
	if (!writes)
		return;
	preview->writes = writes;
	writes[preview->write_count++] = (struct aiectr_planned_write){
		.crew = recorder->crew,
		.column = address >> AIECTR_COLUMN_SHIFT,
		.row = (address >> AIECTR_ROW_SHIFT) % AIECTR_MAX_ROWS,
		.offset = address % BIT(AIECTR_ROW_SHIFT),
		.address = address,
		.value = value,
	};
}

int aiectr_preview_make(struct aiectr_preview *preview, struct aiectr_plan *plan,
			const struct aiectr_device *device, enum aiectr_purpose purpose)
{
	struct recorder recorder = { .preview = preview };

	*preview = (struct aiectr_preview){ .board = &device->board, .warnings = &plan->warnings };
	if (purpose != AIECTR_FOR_RUN && purpose != AIECTR_FOR_ARM)
		return aiectr_bad_input("purpose %d is unknown to this libaiectr", purpose);
	preview->layout = aiectr_layout_new(plan, device, purpose, NULL);
	if (!preview->layout)
		return -1;
	aiectr_messages_add_all(&plan->warnings, &preview->layout->warnings);

	for (; recorder.crew < preview->layout->crew_count; recorder.crew++) {
		struct aiectr_request request =
			aiectr_crew_request(&preview->layout->crews[recorder.crew]);

		if (request.counter_count &&
		    aiectr_dry_run(&device->board.info, &request, 1, record, &recorder))
			return -1;
	}
	return recorder.failed ? -1 : 0;
}

void aiectr_preview_free(struct aiectr_preview *preview)
{
	aiectr_layout_free(preview->layout);
	free(preview->writes);
}

struct aiectr_word aiectr_crew_word(const struct aiectr_layout *layout, unsigned int crew)
{
	static const char *const names[AIECTR_FIRST_TURN] = {
		[AIECTR_CREW_VERDICT] = "verdict",
		[AIECTR_CREW_FIXED] = "sets",
		[AIECTR_CREW_WAITS] = "waits",
		[AIECTR_CREW_SHIMS] = "shims",
	};
	struct aiectr_word word = { "arming" };

	if (crew >= AIECTR_FIRST_TURN)
		snprintf(word.text, sizeof(word.text), "turn %u", crew - AIECTR_FIRST_TURN + 1);
	else if (layout->purpose == AIECTR_FOR_RUN)
		snprintf(word.text, sizeof(word.text), "%s", names[crew]);
	return word;
}

const char *aiectr_seat_manner(const struct aiectr_seat *seat)
{
	if (seat->crew >= AIECTR_FIRST_TURN)
		return "rotated";
	return seat->channel ? "borrowed" : "exact";
}

double aiectr_want_share(const struct aiectr_layout *layout, const struct aiectr_site *site,
			 int want)
{
	u64 turns = aiectr_want_turns(layout, site, want);

	return turns ? (double)__builtin_popcountll(turns) / aiectr_layout_turns(layout) : 1;
}

bool aiectr_sites_alike(const struct aiectr_site *a, const struct aiectr_site *b)
{
	if (a->kind != b->kind || a->seat_count != b->seat_count ||
	    memcmp(&a->window, &b->window, sizeof(a->window)) != 0)
		return false;
	for (size_t i = 0; i < a->seat_count; i++) {
		struct aiectr_seat seat = b->seats[i];

		seat.place = a->seats[i].place;
		if (memcmp(&a->seats[i], &seat, sizeof(seat)) != 0 ||
		    a->wants[seat.want].name != b->wants[seat.want].name)
			return false;
	}
	return true;
}
