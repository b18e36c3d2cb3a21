// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A later release may share the counters out in another way, or change a set. So a recording has
 * the plan's outcome and the sets themselves, and not the request.
 */

#include "engine/events.h"
#include "recording/plan_json.h"

#define INFO(type, member, ...) \
	AIECTR_MEMBER(#member, type, struct aiectr_ioc_info, member, __VA_ARGS__)

const struct aiectr_member aiectr_info_members[] = {
	INFO(CHARS, generation),
	INFO(CHARS, bus),
	INFO(WHOLE, clock_hz, .most = 1e10),
	INFO(WHOLE, start_column),
	INFO(WHOLE, columns, .most = AIECTR_MAX_COLUMNS),
	INFO(WHOLE, first_core_row),
	INFO(WHOLE, core_rows, .most = AIECTR_MAX_ROWS),
	INFO(WHOLE, first_memtile_row),
	INFO(WHOLE, memtile_rows, .most = AIECTR_MAX_ROWS),
	INFO(WHOLE, flags),
	{ 0 },
};

const struct aiectr_member aiectr_verdict_counter_members[] = {
	AIECTR_MEMBER("label", CHARS, struct aiectr_metric_counter, label),
	AIECTR_MEMBER("start", WHOLE, struct aiectr_metric_counter, start_event),
	AIECTR_MEMBER("stop", WHOLE, struct aiectr_metric_counter, stop_event),
	AIECTR_MEMBER("mask", WHOLE, struct aiectr_metric_counter, group_mask),
	{ 0 },
};

const struct aiectr_member aiectr_site_members[] = {
	AIECTR_MEMBER("column", WHOLE, struct aiectr_site, tile.column,
		      .most = AIECTR_MAX_COLUMNS - 1),
	AIECTR_MEMBER("row", WHOLE, struct aiectr_site, tile.row, .most = AIECTR_MAX_ROWS - 1),
	AIECTR_MEMBER("judged", BOOL, struct aiectr_site, judged),
	AIECTR_MEMBER("start_pc", WHOLE, struct aiectr_site, window.start_pc),
	AIECTR_MEMBER("stop_pc", WHOLE, struct aiectr_site, window.stop_pc),
	AIECTR_MEMBER("turns", WHOLE, struct aiectr_site, turn_count, .most = AIECTR_MAX_TURNS),
	{ 0 },
};

/* There may be thousands, so each is a list of these values, without their keys. */
const struct aiectr_member aiectr_request_members[] = {
	AIECTR_MEMBER("module", WHOLE, struct aiectr_event_request, event.module,
		      .least = AIECTR_MODULE_CORE, .most = AIECTR_MODULE_SHIM),
	AIECTR_MEMBER("event", WHOLE, struct aiectr_event_request, event.number, .most = 255),
	AIECTR_MEMBER("stop", WHOLE, struct aiectr_event_request, stop_event),
	AIECTR_MEMBER("mask", WHOLE, struct aiectr_event_request, event.group_mask),
	AIECTR_MEMBER("selects", WHOLE, struct aiectr_event_request, event.selects,
		      .most = AIECTR_SELECTS_MM2S),
	AIECTR_MEMBER("selection", WHOLE, struct aiectr_event_request, event.selection),
	AIECTR_MEMBER("turns", WHOLE, struct aiectr_event_request, turns),
	{ 0 },
};

static void put_verdict(struct aiectr_writer to, const struct aiectr_metric *metric)
{
	struct aiectr_writer counters;

	aiectr_put_text(to, "name", metric->name);
	aiectr_put_text(to, "method", metric->method);
	counters = aiectr_put_array(to, "counters");
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++)
		aiectr_members_put(aiectr_put_object(counters, NULL),
				   aiectr_verdict_counter_members, &metric->counters[n]);
}

static void put_selection(struct aiectr_writer to, const struct aiectr_selection *selection)
{
	if (selection->is_event) {
		aiectr_put_text(to, "event", aiectr_selection_title(selection));
		return;
	}
	aiectr_put_text(to, "set", selection->set->name);
	aiectr_put_count(to, "channel", selection->set->channel);
	aiectr_put_text(to, "text", selection->set->source);
}

/* Each assignment is three numbers, in one list. */
static void put_assignments(struct aiectr_writer to, const struct aiectr_site *site)
{
	for (const struct aiectr_assignment *assignment = site->assignments;
	     assignment < site->assignments + site->assignment_count; assignment++) {
		aiectr_put_count(to, NULL, assignment->request);
		aiectr_put_count(to, NULL, assignment->group);
		aiectr_put_count(to, NULL, assignment->place);
	}
}

static void put_use(struct aiectr_writer to, const struct aiectr_use *use)
{
	aiectr_put_count(to, NULL, use->selection);
	aiectr_put_count(to, NULL, use->label);
	for (size_t i = 0; i < use->term_count; i++)
		aiectr_put_count(to, NULL, use->terms[i]);
}

/* Lists the events of a shim's ports, or those of the waits and active cycles beside a window. */
static void put_checks(struct aiectr_writer to, const struct aiectr_site *site)
{
	size_t checks[AIECTR_SHIM_PORTS] = { SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX };

	for (size_t i = 0; i < site->request_count; i++) {
		const struct aiectr_event_request *request = &site->requests[i];

		if (request->role == AIECTR_ROLE_RUNNING)
			checks[request->port] = i;
		else if (request->group == AIECTR_GROUP_WAITS)
			checks[request->role == AIECTR_ROLE_WAITS ? AIECTR_PART : AIECTR_WHOLE] = i;
	}
	for (size_t i = 0; i < ARRAY_SIZE(checks); i++)
		aiectr_put_count_if(checks[i] != SIZE_MAX, to, NULL, checks[i]);
}

static void put_site(struct aiectr_writer to, const struct aiectr_site *site)
{
	struct aiectr_writer list;

	aiectr_put_text(to, "kind", aiectr_module_name(site->kind));
	aiectr_members_put(to, aiectr_site_members, site);

	list = aiectr_put_array(to, "events");
	for (size_t i = 0; i < site->request_count; i++)
		aiectr_members_put_row(list, aiectr_request_members, &site->requests[i]);
	put_assignments(aiectr_put_array(to, "counters"), site);
	list = aiectr_put_array(to, "labels");
	for (size_t i = 0; i < site->use_count; i++)
		put_use(aiectr_put_array(list, NULL), &site->uses[i]);
	put_checks(aiectr_put_array(to, "checks"), site);
}

void aiectr_plan_json_put(struct aiectr_writer to, const struct aiectr_layout *layout)
{
	struct aiectr_writer list;

	aiectr_members_put(aiectr_put_object(to, "array"), aiectr_info_members, &layout->info);
	aiectr_put_bool(to, "minimal", layout->minimal);
	if (layout->metric)
		put_verdict(aiectr_put_object(to, "verdict"), layout->metric);
	else
		aiectr_put_null(to, "verdict");

	list = aiectr_put_array(to, "topics");
	for (size_t i = 0; i < layout->selection_count; i++)
		put_selection(aiectr_put_object(list, NULL), layout->selections[i]);
	list = aiectr_put_array(to, "groups");
	for (unsigned int group = 0; group < layout->group_count; group++)
		aiectr_put_count(list, NULL, layout->groups[group].counter_count);
	list = aiectr_put_array(to, "tiles");
	aiectr_for_each_site(site, layout)
		put_site(aiectr_put_object(list, NULL), site);
}
