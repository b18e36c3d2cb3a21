// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Tells a figure that one report lacks from a name that is misspelt. The names come from the figure
 * table, the findings' table, the metric sets, and the outline of a report's JSON.
 */

#include <json.h>

#include "compare/names.h"
#include "diagnose/findings/table.h"
#include "metrics/catalogue.h"
#include "metrics/words.h"
#include "output/data/json_report.h"
#include "plan/plan.h"
#include "profile/figure_table.h"

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Each possible name is offered to a search. @found is set if one of them is the wanted name. */
struct search {
	struct aiectr_nearest nearest;
	bool found;
};

const char *aiectr_path_after(const char *path, const char *word)
{
	size_t length = strlen(word);

	if (strncmp(path, word, length) != 0 || (path[length] && path[length] != '.'))
		return NULL;
	return path + length + !!path[length];
}

bool aiectr_name_ends_with(const char *name, const char *end)
{
	return strlen(name) >= strlen(end) && !strcmp(name + strlen(name) - strlen(end), end);
}

static bool is_among(const char *name, const char *const *names)
{
	while (*names && strcmp(*names, name) != 0)
		names++;
	return *names;
}

bool aiectr_key_is_of_value(const char *key)
{
	return is_among(key, NAMES("value", "min", "max", "mean", "stddev"));
}

static bool is_of_region_or_layer(const char *name)
{
	return aiectr_path_after(name, "region") || aiectr_path_after(name, "layer");
}

bool aiectr_name_is_verdict(const char *name)
{
	const char *tile = aiectr_path_after(name, "tiles");

	return !strcmp(name, "verdict") || (tile && !strcmp(strchrnul(tile, '.'), ".verdict")) ||
	       (is_of_region_or_layer(name) && aiectr_name_ends_with(name, ".verdict"));
}

/* The keys of the estimate may be named without "estimate.", unless the report has one too. */
static int is_short_for_estimate(const char *name)
{
	struct json_object *outline;
	int is_short;

	if (strchr(name, '.'))
		return false;
	outline = aiectr_json_outline();
	if (!outline)
		return -1;
	is_short = !json_object_object_get_ex(outline, name, NULL) &&
		   json_object_object_get_ex(json_object_object_get(outline, "estimate"), name,
					     NULL);
	json_object_put(outline);
	return is_short;
}

int aiectr_name_normalise(const char *given, char name[AIECTR_FIGURE_NAME_SIZE])
{
	struct aiectr_event_spec event;
	char path[AIECTR_FIGURE_NAME_SIZE / 2], *next = path;
	bool is_jq = *given == '.' || strchr(given, '[');
	const char *plain;
	int is_short;

	if (strlen(given) >= sizeof(path))
		return aiectr_bad_input("the name is longer than %zu bytes", sizeof(path) - 1);
	for (; *given; given++) {
		if (is_jq && *given == '[')
			*next++ = '.';
		else if (!is_jq || !strchr("]\"", *given))
			*next++ = *given;
	}
	*next = '\0';
	plain = path + strspn(path, ".");

	is_short = is_short_for_estimate(plain);
	if (is_short < 0)
		return -1;
	if (is_short)
		snprintf(name, AIECTR_FIGURE_NAME_SIZE, "estimate.%s", plain);
	else if (strchr(plain, '.') && !aiectr_event_spec_parse(plain, &event))
		snprintf(name, AIECTR_FIGURE_NAME_SIZE, "%s", event.text);
	else
		snprintf(name, AIECTR_FIGURE_NAME_SIZE, "%s", plain);
	return 0;
}

static void offer(struct search *search, const char *prefix, const char *member)
{
	char name[AIECTR_FIGURE_NAME_SIZE];

	snprintf(name, sizeof(name), "%s%s%s", prefix, *prefix ? "." : "", member);
	search->found |= !strcmp(name, search->nearest.wanted);
	aiectr_nearest_offer(&search->nearest, name, name);
}

/* "tiles.TILE", for the tile whose name or index is in the wanted name, or else for 0_0. */
static struct aiectr_word tile_prefix(const struct search *search)
{
	const char *wanted = search->nearest.wanted,
		   *tile = wanted + strcspn(wanted, AIECTR_DIGITS);
	int length = (int)strspn(tile, AIECTR_DIGITS "_");

	return length ? aiectr_word_of("tiles.%.*s", length, tile) : aiectr_word_of("tiles.0_0");
}

/* Offers the numbers and flags under @object. An empty list or object could hold any name. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as our own JSON */
static void offer_keys(struct search *search, const char *prefix, struct json_object *object)
{
	json_object_object_foreach(object, key, value)
	{
		bool is_object = json_object_is_type(value, json_type_object);
		char path[AIECTR_FIGURE_NAME_SIZE];
		const char *rest;

		snprintf(path, sizeof(path), "%s%s%s", prefix, *prefix ? "." : "", key);
		rest = aiectr_path_after(search->nearest.wanted, path);
		if (is_object && json_object_object_length(value))
			offer_keys(search, path, value);
		else if (is_object || json_object_is_type(value, json_type_array))
			search->found |= rest && *rest;
		else if (!json_object_is_type(value, json_type_string))
			offer(search, prefix, key);
	}
}

static int offer_json(struct search *search)
{
	struct json_object *outline = aiectr_json_outline(), *tiles;

	if (!outline)
		return -1;
	tiles = json_object_object_get(outline, "tiles");
	offer_keys(search, tile_prefix(search).text, json_object_array_get_idx(tiles, 0));
	/* These are empty in the outline, which would accept any name under them. */
	for (const char *const *key = NAMES("tiles", "figures", "sets", "events"); *key; key++)
		json_object_object_del(outline, *key);
	offer_keys(search, "", outline);
	json_object_put(outline);
	return 0;
}

/* Users name their regions and layers, so any ID will do. A finding's ID must be known. */
static void offer_scopes(struct search *search)
{
	const char *wanted = search->nearest.wanted, *finding = strstr(wanted, ".finding.");
	char prefix[AIECTR_FIGURE_NAME_SIZE] = "finding";

	offer(search, "", "verdict");
	offer(search, tile_prefix(search).text, "verdict");
	for (const struct aiectr_figure_row *row = aiectr_figure_table; row->name; row++) {
		if (row->scopes & BIT(AIECTR_SCOPE_RUN))
			offer(search, "", row->name);
	}
	if (is_of_region_or_layer(wanted) && finding)
		snprintf(prefix, sizeof(prefix), "%.*s.finding", (int)(finding - wanted), wanted);
	else if (is_of_region_or_layer(wanted) || aiectr_path_after(wanted, "copy"))
		search->found |= !!strchr(wanted, '.');
	for (size_t i = 0; aiectr_finding_id(i); i++)
		offer(search, prefix, aiectr_finding_id(i));
}

/* Any function's name is accepted, so only the figure after it is checked. */
static void offer_functions(struct search *search)
{
	const char *wanted = search->nearest.wanted, *name = aiectr_path_after(wanted, "function");
	char prefix[AIECTR_FIGURE_NAME_SIZE];

	if (!name || !*name)
		return;
	name = strrchr(name, '.') ? strrchr(name, '.') : strchr(name, '\0');
	snprintf(prefix, sizeof(prefix), "%.*s", (int)(name - wanted), wanted);
	for (const struct aiectr_function_figure *row = aiectr_function_figures; row->name; row++)
		offer(search, prefix, row->name);
}

/* Returns what follows "SET." or "SET:CHANNEL." in @path; NULL if it does not begin so. */
static const char *after_set(const char *path, const struct aiectr_metric_set *set)
{
	size_t length = strlen(set->name);

	if (strncmp(path, set->name, length) != 0)
		return NULL;
	path += length;
	if (*path == ':' && set->channels)
		path += 1 + strspn(path + 1, AIECTR_DIGITS);
	return *path == '.' ? path + 1 : NULL;
}

static void offer_item(struct search *search, const struct aiectr_metric_set *set,
		       const char *group, const char *item, bool is_listed)
{
	const char *wanted = search->nearest.wanted, *in_json = aiectr_path_after(wanted, "sets");
	const char *rest = after_set(in_json ? in_json : wanted, set);

	if (is_listed)
		offer(search, set->name, item);
	if (rest && in_json) {
		rest = strstr(rest, group);
		rest = rest ? aiectr_path_after(rest + strlen(group), item) : NULL;
		search->found |= rest && is_among(rest, NAMES("", "value", "coverage", "rotated"));
	} else if (rest && is_listed) {
		search->found |= !strcmp(rest, item);
	}
}

static void offer_set(struct search *search, const struct aiectr_metric_set *set)
{
	for (size_t i = 0; i < set->figure_count; i++)
		offer_item(search, set, ".figures.", set->figures[i].name, true);
	for (size_t i = 0; i < set->event_count; i++)
		offer_item(search, set, ".counts.", set->events[i].label, !set->figure_count);
}

static void offer_catalogue(struct search *search)
{
	struct aiectr_catalogue catalogue;
	char counters[64];

	snprintf(counters, sizeof(counters), "%s.counters", tile_prefix(search).text);
	aiectr_catalogue_load(&catalogue);
	for (size_t i = 0; i < catalogue.count; i++) {
		const struct aiectr_metric_set *set = catalogue.sets[i];

		if (!set->method)
			offer_set(search, set);
		for (size_t n = 0; set->method && n < set->event_count; n++)
			offer(search, counters, set->events[n].label);
	}
	aiectr_catalogue_free(&catalogue);
}

/* Whether @name is an event, or a JSON path into one. If so, this fills @event. */
static bool find_event(const char *name, struct aiectr_event_spec *event)
{
	const char *in_json = aiectr_path_after(name, "events");
	char text[AIECTR_FIGURE_NAME_SIZE], *dot;

	snprintf(text, sizeof(text), "%s", in_json ? in_json : name);
	dot = strchr(text, '.');
	if (!dot)
		return false;
	if (in_json)
		*strchrnul(dot + 1, '.') = '\0';
	return !aiectr_event_spec_parse(text, event);
}

/* Fails, and suggests the nearest name, unless some report could have the wanted one. */
static int require_known_name(struct search *search)
{
	struct aiectr_event_spec event;

	offer_scopes(search);
	offer_functions(search);
	if (offer_json(search))
		return -1;
	offer_catalogue(search);
	if (search->found || find_event(search->nearest.wanted, &event))
		return 0;
	if (!aiectr_event_spec_parse(search->nearest.wanted, &event))
		snprintf(search->nearest.best, sizeof(search->nearest.best), "%.79s", event.text);
	if (*search->nearest.best)
		return aiectr_bad_input("no figure is called '%s'; did you mean %s?",
					search->nearest.wanted, search->nearest.best);
	return aiectr_bad_input(
		"no figure is called '%s'; expected one such as compute_share, time_per_run, SET.FIGURE or tiles.0_0.compute_share",
		search->nearest.wanted);
}

/* The figure that @name is a statistic of, as "figures.power.max" is of power; or else @name. */
static const char *subject_of(const char *name, char buffer[AIECTR_FIGURE_NAME_SIZE])
{
	const char *rest = aiectr_path_after(name, "figures");
	char *dot;

	if (!rest || !*rest)
		return name;
	snprintf(buffer, AIECTR_FIGURE_NAME_SIZE, "%s", rest);
	dot = strrchr(buffer, '.');
	if (dot &&
	    (aiectr_key_is_of_value(dot + 1) || is_among(dot + 1, NAMES("coverage", "intervals"))))
		*dot = '\0';
	return buffer;
}

int aiectr_name_check(const char *name, const struct aiectr_report *report)
{
	char subject[AIECTR_FIGURE_NAME_SIZE];
	struct search search = { .nearest.wanted = subject_of(name, subject) };

	for (size_t i = 0; report && i < report->figures.count; i++)
		offer(&search, "", report->figures.items[i].name);
	return require_known_name(&search);
}

static bool counts_event(const struct aiectr_plan *plan, const struct aiectr_event_spec *event)
{
	for (size_t i = 0; i < plan->events.count; i++) {
		if (!strcmp(aiectr_selection_title(plan->events.items[i].selection), event->text))
			return true;
	}
	return false;
}

static bool needs_verdict(const char *name)
{
	return aiectr_figure_needs_verdict(name) || aiectr_path_after(name, "tiles") ||
	       aiectr_path_after(name, "finding") || aiectr_path_after(name, "function") ||
	       (!strchr(name, '.') && aiectr_name_ends_with(name, "_share"));
}

int aiectr_name_check_plan(const char *given, const struct aiectr_plan *plan)
{
	char subject[AIECTR_FIGURE_NAME_SIZE];
	const char *name = subject_of(given, subject);
	struct search planned = { .nearest.wanted = name }, shipped = planned;
	struct aiectr_event_spec event;

	for (size_t i = 0; i < plan->sets.count; i++)
		offer_set(&planned, plan->sets.items[i].selection->set);
	if (planned.found)
		return 0;
	if (require_known_name(&planned))
		return -1;

	offer_catalogue(&shipped);
	if (shipped.found && !aiectr_path_after(name, "tiles"))
		return aiectr_bad_input("%s is of a set that is not measured; add that to --metric",
					name);
	if (find_event(name, &event) && !counts_event(plan, &event))
		return aiectr_bad_input("%s is not counted; add it with --event", event.text);
	if (!*plan->verdict.name && needs_verdict(name))
		return aiectr_bad_input(
			"%s needs a verdict; add compute_io_bound to --metric, or choose another figure",
			name);
	return 0;
}
