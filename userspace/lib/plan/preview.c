// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a plan would do, for a dry run. */

#include <stdlib.h>

#include "device/dry.h"
#include "plan/planner.h"
#include "plan/preview.h"

struct recorder {
	struct aiectr_preview *preview;
	unsigned int group;
	bool failed;
};

static void record(void *data, u32 address, u32 value)
{
	struct recorder *recorder = data;
	struct aiectr_preview *preview = recorder->preview;
	struct aiectr_planned_write *added = aiectr_append(preview->writes, preview->write_count);

	recorder->failed |= !added;
	if (!added)
		return;
	*added = (struct aiectr_planned_write){
		.group = recorder->group,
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
	if (device->sampler)
		return aiectr_bad_input("%s is sampled, so a run takes no counter and writes no register",
					device->name);
	preview->layout = aiectr_layout_new(plan, device, purpose, NULL);
	if (!preview->layout)
		return -1;
	aiectr_messages_add_all(&plan->warnings, &preview->layout->warnings);

	for (; recorder.group < preview->layout->group_count; recorder.group++) {
		struct aiectr_request request =
			aiectr_group_request(&preview->layout->groups[recorder.group]);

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

struct aiectr_word aiectr_group_word(const struct aiectr_layout *layout, unsigned int group)
{
	static const char *const names[AIECTR_FIRST_TURN] = {
		[AIECTR_GROUP_VERDICT] = "verdict",
		[AIECTR_GROUP_FIXED] = "sets",
		[AIECTR_GROUP_WAITS] = "waits",
		[AIECTR_GROUP_SHIMS] = "shims",
	};

	if (group >= AIECTR_FIRST_TURN)
		return aiectr_word_of("turn %u", group - AIECTR_FIRST_TURN + 1);
	return aiectr_word_of("%s", layout->purpose == AIECTR_FOR_RUN ? names[group] : "arming");
}

const char *aiectr_assignment_manner(const struct aiectr_assignment *assignment)
{
	if (assignment->group >= AIECTR_FIRST_TURN)
		return "rotated";
	return assignment->channel ? "borrowed" : "exact";
}

double aiectr_request_share(const struct aiectr_layout *layout, const struct aiectr_site *site,
			    int request)
{
	u64 turns = aiectr_request_turns(layout, site, request);

	return turns ? (double)__builtin_popcountll(turns) / aiectr_layout_turns(layout) : 1;
}

bool aiectr_sites_alike(const struct aiectr_site *a, const struct aiectr_site *b)
{
	if (a->kind != b->kind || a->assignment_count != b->assignment_count ||
	    memcmp(&a->window, &b->window, sizeof(a->window)) != 0)
		return false;
	for (size_t i = 0; i < a->assignment_count; i++) {
		struct aiectr_assignment assignment = b->assignments[i];

		assignment.place = a->assignments[i].place;
		if (memcmp(&a->assignments[i], &assignment, sizeof(assignment)) != 0 ||
		    a->requests[assignment.request].name != b->requests[assignment.request].name)
			return false;
	}
	return true;
}
