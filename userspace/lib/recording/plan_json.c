// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A later release may assign counters differently, or change a set. So a recording holds the
 * finished layout and the text of its sets, not the user's request. The analysis trusts a layout,
 * so each index is checked as it is read.
 */

#include <stdlib.h>

#include "engine/events.h"
#include "metrics/set_file.h"
#include "plan/counters.h"
#include "recording/plan_json.h"

#define MAX_SELECTIONS 1024
#define MAX_SITES      (AIECTR_MAX_COLUMNS * AIECTR_MAX_ROWS)
/* No tile has more counters than this. */
#define MAX_IN_TILE	   16
#define MAX_REQUESTS	   (MAX_IN_TILE * AIECTR_MAX_TURNS)
#define ASSIGNMENT_NUMBERS 3

#define INFO(type, member, ...) \
	AIECTR_MEMBER(#member, type, struct aiectr_ioc_info, member, __VA_ARGS__)

const struct aiectr_member aiectr_info_members[] = {
	INFO(CHARS, generation),
	INFO(CHARS, bus),
	INFO(WHOLE, clock_hz, .max = 1e10),
	INFO(WHOLE, start_column),
	INFO(WHOLE, columns, .max = AIECTR_MAX_COLUMNS),
	INFO(WHOLE, first_core_row),
	INFO(WHOLE, core_rows, .max = AIECTR_MAX_ROWS),
	INFO(WHOLE, first_memtile_row),
	INFO(WHOLE, memtile_rows, .max = AIECTR_MAX_ROWS),
	INFO(WHOLE, flags),
	{ 0 },
};

static const struct aiectr_member verdict_counter_members[] = {
	AIECTR_MEMBER("label", CHARS, struct aiectr_metric_counter, label),
	AIECTR_MEMBER("start", WHOLE, struct aiectr_metric_counter, start_event),
	AIECTR_MEMBER("stop", WHOLE, struct aiectr_metric_counter, stop_event),
	AIECTR_MEMBER("mask", WHOLE, struct aiectr_metric_counter, group_mask),
	{ 0 },
};

static const struct aiectr_member site_members[] = {
	AIECTR_MEMBER("column", WHOLE, struct aiectr_site, tile.column,
		      .max = AIECTR_MAX_COLUMNS - 1),
	AIECTR_MEMBER("row", WHOLE, struct aiectr_site, tile.row, .max = AIECTR_MAX_ROWS - 1),
	AIECTR_MEMBER("judged", BOOL, struct aiectr_site, judged),
	AIECTR_MEMBER("start_pc", WHOLE, struct aiectr_site, window.start_pc),
	AIECTR_MEMBER("stop_pc", WHOLE, struct aiectr_site, window.stop_pc),
	AIECTR_MEMBER("turns", WHOLE, struct aiectr_site, turn_count, .max = AIECTR_MAX_TURNS),
	{ 0 },
};

/* There may be thousands, so each is a list of these values, without their keys. */
static const struct aiectr_member request_members[] = {
	AIECTR_MEMBER("module", WHOLE, struct aiectr_event_request, event.module,
		      .min = AIECTR_MODULE_CORE, .max = AIECTR_MODULE_SHIM),
	AIECTR_MEMBER("event", WHOLE, struct aiectr_event_request, event.number, .max = 255),
	AIECTR_MEMBER("stop", WHOLE, struct aiectr_event_request, stop_event),
	AIECTR_MEMBER("mask", WHOLE, struct aiectr_event_request, event.group_mask),
	AIECTR_MEMBER("selects", WHOLE, struct aiectr_event_request, event.selects,
		      .max = AIECTR_SELECTS_MM2S),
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
		aiectr_members_put(aiectr_put_object(counters, NULL), verdict_counter_members,
				   &metric->counters[n]);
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

/*
 * A tile's "checks" list gives the index of the event that has each role, by position. For a core
 * the positions are its waits and its active cycles, for a memory tile its channels, and for a shim
 * its channels once for each role.
 */
struct check {
	enum aiectr_counter_role role;
	unsigned int port;
};

static struct check check_at(const struct aiectr_site *site, size_t at)
{
	if (site->kind == AIECTR_MODULE_SHIM)
		return (struct check){ AIECTR_ROLE_RUNNING + at / AIECTR_SHIM_PORTS,
				       at % AIECTR_SHIM_PORTS };
	if (site->kind == AIECTR_MODULE_MEMTILE)
		return (struct check){ AIECTR_ROLE_MEMTILE_RUNNING, at };
	return (struct check){ at == AIECTR_PART ? AIECTR_ROLE_WAITS : AIECTR_ROLE_ACTIVE, 0 };
}

static size_t check_count(const struct aiectr_site *site)
{
	if (site->kind == AIECTR_MODULE_SHIM)
		return (size_t)AIECTR_SHIM_PORTS *
		       (AIECTR_ROLE_MEMTILE_RUNNING - AIECTR_ROLE_RUNNING);
	return site->kind == AIECTR_MODULE_MEMTILE ? AIECTR_MEMTILE_PORTS : AIECTR_METRIC_COUNTERS;
}

static void put_checks(struct aiectr_writer to, const struct aiectr_site *site)
{
	for (size_t at = 0; at < check_count(site); at++) {
		struct check check = check_at(site, at);
		size_t i = site->judged ? AIECTR_METRIC_COUNTERS : 0;

		while (i < site->request_count && (site->requests[i].role != check.role ||
						   site->requests[i].port != check.port))
			i++;
		aiectr_put_count_if(i < site->request_count, to, NULL, i);
	}
}

static void put_site(struct aiectr_writer to, const struct aiectr_site *site)
{
	struct aiectr_writer list;

	aiectr_put_text(to, "kind", aiectr_module_name(site->kind));
	aiectr_members_put(to, site_members, site);

	list = aiectr_put_array(to, "events");
	for (size_t i = 0; i < site->request_count; i++)
		aiectr_members_put_row(list, request_members, &site->requests[i]);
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
	aiectr_put_bool(to, "narrowed", layout->narrowed);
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

/* Checks that @list is an array of @min to @max items. */
static int get_list(const struct aiectr_json *list, size_t min, size_t max, size_t *count)
{
	if (aiectr_json_array(list, count))
		return -1;
	if (*count < min || *count > max)
		return aiectr_json_fail(list, "has %zu items; expected %zu to %zu", *count, min,
					max);
	return 0;
}

/* Reads item @at of @list, which must be a number below @bound. */
static int get_index(const struct aiectr_json *list, size_t at, size_t bound, u64 *index)
{
	struct aiectr_json node = aiectr_json_at(list, at);

	if (!bound)
		return aiectr_json_fail(&node, "refers to what the plan does not have");
	return aiectr_json_whole(&node, 0, bound - 1, index);
}

static int get_text(const struct aiectr_json *object, const char *key, const char **text)
{
	struct aiectr_json node = aiectr_json_get(object, key);

	return aiectr_json_string(&node, text);
}

static int get_verdict(const struct aiectr_json *node, struct aiectr_layout *layout)
{
	const char *const methods[] = { aiectr_set_method_name(AIECTR_METHOD_PC_WINDOW),
					aiectr_set_method_name(AIECTR_METHOD_STALLS), NULL };
	struct aiectr_json method = aiectr_json_get(node, "method");
	struct aiectr_json counters = aiectr_json_get(node, "counters");
	struct aiectr_metric *metric = &layout->verdict;
	const char *name;
	size_t count;
	int index;

	if (!node->value)
		return 0;
	if (get_text(node, "name", &name) || aiectr_json_choice(&method, methods, &index) ||
	    get_list(&counters, AIECTR_METRIC_COUNTERS, AIECTR_METRIC_COUNTERS, &count))
		return -1;
	snprintf(metric->name, sizeof(metric->name), "%s", name);
	aiectr_text_clean(metric->name);
	metric->method = methods[index];
	metric->has_window = !index;
	layout->metric = metric;

	for (size_t n = 0; n < count; n++) {
		struct aiectr_json counter = aiectr_json_at(&counters, n);

		if (aiectr_members_get(&counter, verdict_counter_members, &metric->counters[n]))
			return -1;
	}
	return 0;
}

static struct aiectr_selection *get_selection(const struct aiectr_json *node)
{
	struct aiectr_set_source source = { 0 };
	char name[AIECTR_SET_NAME_SIZE];
	const char *text;
	u64 channel = 0;

	if (aiectr_json_get(node, "event").value)
		return get_text(node, "event", &text) ? NULL : aiectr_selection_of_event(text);
	if (get_text(node, "set", &text) || get_text(node, "text", &source.text) ||
	    aiectr_json_optional_whole(node, "channel", 0, U32_MAX, &channel))
		return NULL;
	snprintf(name, sizeof(name), "%s", text);
	aiectr_text_clean(name);
	source.name = name;
	return aiectr_selection_wrap(aiectr_set_file_read(&source, channel), false);
}

static int get_selections(const struct aiectr_json *list, struct aiectr_layout *layout)
{
	size_t count;

	if (get_list(list, 0, MAX_SELECTIONS, &count))
		return -1;
	layout->selections = aiectr_calloc(count, sizeof(struct aiectr_selection *));
	while (layout->selections && layout->selection_count < count) {
		struct aiectr_json node = aiectr_json_at(list, layout->selection_count);
		struct aiectr_selection *selection = get_selection(&node);

		if (!selection)
			return -1;
		layout->selections[layout->selection_count++] = selection;
	}
	return layout->selections ? 0 : -1;
}

static int get_groups(const struct aiectr_json *list, struct aiectr_layout *layout)
{
	size_t count;
	u64 size;

	if (get_list(list, AIECTR_FIRST_TURN, ARRAY_SIZE(layout->groups), &count))
		return -1;
	while (layout->group_count < count) {
		if (get_index(list, layout->group_count, MAX_IN_TILE * layout->site_count + 1,
			      &size))
			return -1;
		layout->groups[layout->group_count++].counter_count = size;
	}
	return 0;
}

static int get_requests(const struct aiectr_json *list, struct aiectr_site *site)
{
	if (get_list(list, site->judged ? AIECTR_METRIC_COUNTERS : 1, MAX_REQUESTS,
		     &site->request_count))
		return -1;
	site->requests = aiectr_calloc(site->request_count, sizeof(*site->requests));
	for (size_t i = 0; site->requests && i < site->request_count; i++) {
		struct aiectr_json row = aiectr_json_at(list, i);

		site->requests[i].event.slot = AIECTR_ANY_SLOT;
		if (aiectr_members_get_row(&row, request_members, &site->requests[i]))
			return -1;
	}
	return site->requests ? 0 : -1;
}

static int get_assignments(const struct aiectr_json *list, const struct aiectr_layout *layout,
			   struct aiectr_site *site)
{
	size_t numbers;

	if (get_list(list, 0, (size_t)ASSIGNMENT_NUMBERS * MAX_IN_TILE * layout->group_count,
		     &numbers))
		return -1;
	site->assignments = aiectr_calloc(numbers / ASSIGNMENT_NUMBERS, sizeof(*site->assignments));
	for (size_t at = 0; site->assignments && at < numbers; at += ASSIGNMENT_NUMBERS) {
		u64 request, group, place;

		if (get_index(list, at, site->request_count, &request) ||
		    get_index(list, at + 1, layout->group_count, &group) ||
		    get_index(list, at + 2, layout->groups[group].counter_count, &place))
			return -1;
		site->assignments[site->assignment_count++] = (struct aiectr_assignment){
			.request = (int)request, .group = group, .place = place
		};
	}
	return site->assignments ? 0 : -1;
}

static int get_use(const struct aiectr_json *row, const struct aiectr_layout *layout,
		   const struct aiectr_site *site, struct aiectr_use *use)
{
	u64 selection, label, request;
	size_t count;

	if (get_list(row, 3, 2 + AIECTR_MAX_TERMS, &count) ||
	    get_index(row, 0, layout->selection_count, &selection) ||
	    get_index(row, 1, layout->selections[selection]->set->event_count, &label))
		return -1;
	*use = (struct aiectr_use){ .selection = selection, .label = label };
	while (use->term_count < count - 2) {
		if (get_index(row, 2 + use->term_count, site->request_count, &request))
			return -1;
		use->terms[use->term_count++] = (int)request;
	}
	return 0;
}

static int get_uses(const struct aiectr_json *list, const struct aiectr_layout *layout,
		    struct aiectr_site *site)
{
	if (get_list(list, 0, layout->selection_count * AIECTR_MAX_LABELS, &site->use_count))
		return -1;
	site->uses = aiectr_calloc(site->use_count, sizeof(*site->uses));
	for (size_t i = 0; site->uses && i < site->use_count; i++) {
		struct aiectr_json row = aiectr_json_at(list, i);

		if (get_use(&row, layout, site, &site->uses[i]))
			return -1;
	}
	return site->uses ? 0 : -1;
}

/* A judged core's first two events are the verdict's. */
static int get_roles(const struct aiectr_json *list, const struct aiectr_layout *layout,
		     struct aiectr_site *site)
{
	size_t count, waits = 0;
	u64 request;

	if (aiectr_json_array(list, &count))
		return -1;
	for (int n = 0; n < AIECTR_METRIC_COUNTERS && site->judged; n++)
		site->requests[n].role = aiectr_metric_role(layout->metric, n);

	for (size_t at = 0; at < count && at < check_count(site); at++) {
		struct check check = check_at(site, at);
		unsigned int group;

		if (!aiectr_json_at(list, at).value)
			continue;
		if (get_index(list, at, site->request_count, &request))
			return -1;
		group = aiectr_counter_of(site, (int)request).group;
		if (site->requests[request].role ||
		    (site->kind == AIECTR_MODULE_CORE && group != AIECTR_GROUP_WAITS) ||
		    (check.role == AIECTR_ROLE_HAS_TASK && group != AIECTR_GROUP_SHIMS))
			return aiectr_json_fail(list, "item %zu has no counter of its own", at);
		site->requests[request].role = check.role;
		site->requests[request].port = check.port;
		waits += site->kind == AIECTR_MODULE_CORE;
	}
	if (waits && (waits < AIECTR_METRIC_COUNTERS || !layout->metric ||
		      (site->judged && !layout->metric->has_window)))
		return aiectr_json_fail(list, "this core cannot have such waits");
	return 0;
}

static int get_site(const struct aiectr_json *node, const struct aiectr_layout *layout,
		    struct aiectr_site *site)
{
	struct aiectr_json events = aiectr_json_get(node, "events");
	struct aiectr_json counters = aiectr_json_get(node, "counters");
	struct aiectr_json labels = aiectr_json_get(node, "labels");
	struct aiectr_json checks = aiectr_json_get(node, "checks");
	const char *kind;

	if (aiectr_members_get(node, site_members, site) || get_text(node, "kind", &kind))
		return -1;
	site->kind = aiectr_kind_of_module(aiectr_module_named(kind));
	if (!site->kind || site->tile.column >= layout->info.columns ||
	    (site->judged && (!layout->metric || site->kind != AIECTR_MODULE_CORE)) ||
	    (site > layout->sites && site->tile.column < site[-1].tile.column))
		return aiectr_json_fail(node, "there can be no such tile here");
	if (get_requests(&events, site) || get_assignments(&counters, layout, site) ||
	    get_uses(&labels, layout, site))
		return -1;
	return get_roles(&checks, layout, site);
}

static int get_sites(const struct aiectr_json *list, struct aiectr_layout *layout)
{
	aiectr_for_each_site(site, layout) {
		struct aiectr_json node = aiectr_json_at(list, site - layout->sites);

		if (get_site(&node, layout, site))
			return -1;
	}
	if (aiectr_counters_make_table(layout))
		return -1;
	if (layout->metric && !layout->core_count)
		return aiectr_json_fail(list, "none has the verdict's counters");
	return 0;
}

static int fill(const struct aiectr_json *plan, struct aiectr_layout *layout)
{
	struct aiectr_json array = aiectr_json_get(plan, "array");
	struct aiectr_json verdict = aiectr_json_get(plan, "verdict");
	struct aiectr_json selections = aiectr_json_get(plan, "topics");
	struct aiectr_json groups = aiectr_json_get(plan, "groups");
	struct aiectr_json tiles = aiectr_json_get(plan, "tiles");
	size_t count;

	if (aiectr_members_get(&array, aiectr_info_members, &layout->info) ||
	    aiectr_json_optional_bool(plan, "minimal", &layout->minimal) ||
	    aiectr_json_optional_bool(plan, "narrowed", &layout->narrowed) ||
	    get_list(&tiles, 0, (size_t)MAX_SITES, &count))
		return -1;
	layout->purpose = AIECTR_FOR_RUN;
	layout->chip = aiectr_chip_named(layout->info.generation);
	/* An application may record its regions with no device at all. */
	if (!layout->chip && count)
		return aiectr_json_fail(&array, "this aiectr does not know the generation %s",
					layout->info.generation);
	layout->sites = aiectr_calloc(count, sizeof(*layout->sites));
	if (!layout->sites)
		return -1;
	layout->site_count = count;

	if (aiectr_metric_named(AIECTR_STALLS_METRIC, &layout->stalls) ||
	    get_verdict(&verdict, layout) || get_selections(&selections, layout) ||
	    get_groups(&groups, layout))
		return -1;
	return get_sites(&tiles, layout);
}

struct aiectr_layout *aiectr_plan_json_get(const struct aiectr_json *plan)
{
	struct aiectr_layout *layout = aiectr_calloc(1, sizeof(*layout));

	if (!layout || !fill(plan, layout))
		return layout;
	aiectr_layout_free(layout);
	return NULL;
}
