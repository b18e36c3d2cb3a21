// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Tells a figure that one report lacks from a name that is misspelt. */

#include "compare/names.h"
#include "metrics/catalogue.h"
#include "metrics/words.h"
#include "plan/plan.h"

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *const *const of_a_verdict =
	NAMES("compute_share", "memory_load", "idle_share", "coverage", "working_time",
	      "working_cycles", "time_per_run", "cycles_per_run", "window_share", "stall_share",
	      "waits_inside_window", "amd_compute_share");
static const char *const *const of_a_run =
	NAMES("verdict", "duration", "lost_intervals", "dropped_samples", "power", "energy",
	      "ops_per_joule", "modelled", "clock_hz", "port_bytes", "ddr_gb_per_s", "runs",
	      "runs_assumed", "contexts", "commands", "warmup_commands", "duration_ns",
	      "interval_ns", "sustained_interval_ns", "samples", "command_status", "cut_short",
	      "dropped_events", "top_limiter.share");
static const char *const *const of_an_estimate =
	NAMES("complete", "ddr_transfer_bytes", "io_tensor_bytes", "mem_effcy", "read_bytes",
	      "written_bytes", "spills", "reloads", "operations", "memory_cycles",
	      "channel_bytes_per_cycle", "ddr_gb_per_s");
static const char *const *const of_a_tile =
	NAMES("verdict", "compute_share", "window_share", "stall_share", "waits_inside_window",
	      "idle_share", "lost_intervals", "counters.compute_cycles", "counters.wait_cycles",
	      "counters.total_cycles");
static const char *const *const of_the_shims = NAMES("channel_load", "ddr_load", "lower_bound");
static const char *const *const of_a_roofline =
	NAMES("intensity", "ops_per_s", "ops_per_cycle", "ceiling", "share", "achieved",
	      "operations", "bytes", "ridge", "cores", "channels", "ops_per_joule");
/* What follows these is named by users, or comes and goes with the run. */
static const char *const *const open_families =
	NAMES("region", "copy", "regions", "copy_sites", "region_events", "layer", "layers",
	      "import", "kernels", "top_limiter.breakdown", "findings", "verdict_ns",
	      "estimate.tensors", "estimate.layers", "estimate.loads");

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

static bool is_in_family(const char *name, const char *const *families)
{
	while (*families && !aiectr_path_after(name, *families))
		families++;
	return *families;
}

int aiectr_name_normalise(const char *given, char name[AIECTR_FIGURE_NAME_SIZE])
{
	struct aiectr_event_spec event;
	char path[AIECTR_FIGURE_NAME_SIZE / 2], *next = path;
	bool is_jq = *given == '.' || strchr(given, '[');
	const char *plain;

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

	if (is_among(plain, of_an_estimate) && !is_among(plain, of_a_run))
		snprintf(name, AIECTR_FIGURE_NAME_SIZE, "estimate.%s", plain);
	else if (strchr(plain, '.') && !aiectr_event_spec_parse(plain, &event))
		snprintf(name, AIECTR_FIGURE_NAME_SIZE, "%s", event.text);
	else
		snprintf(name, AIECTR_FIGURE_NAME_SIZE, "%s", plain);
	return 0;
}

struct search {
	struct aiectr_nearest nearest;
	bool found;
};

static void offer(struct search *search, const char *family, const char *member)
{
	char name[AIECTR_FIGURE_NAME_SIZE];

	snprintf(name, sizeof(name), "%s%s%s", family, *family ? "." : "", member);
	search->found |= !strcmp(name, search->nearest.wanted);
	aiectr_nearest_offer(&search->nearest, name, name);
}

static void offer_all(struct search *search, const char *family, const char *const *members)
{
	for (; *members; members++)
		offer(search, family, *members);
}

/* Of the tile that is wanted, by its name or its index; or of the first. */
static void offer_tile(struct search *search)
{
	const char *wanted = search->nearest.wanted,
		   *tile = wanted + strcspn(wanted, AIECTR_DIGITS);
	int length = (int)strspn(tile, AIECTR_DIGITS "_");
	char family[32];

	snprintf(family, sizeof(family), "tiles.%.*s", length ? length : 3, length ? tile : "0_0");
	offer_all(search, family, of_a_tile);
}

/* What follows the name of @set, and perhaps a channel, in @path; or NULL. */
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
		       const char *group, const char *item, bool is_quantity)
{
	const char *wanted = search->nearest.wanted, *in_json = aiectr_path_after(wanted, "sets");
	const char *rest = after_set(in_json ? in_json : wanted, set);

	if (is_quantity)
		offer(search, set->name, item);
	if (rest && in_json) {
		rest = strstr(rest, group);
		rest = rest ? aiectr_path_after(rest + strlen(group), item) : NULL;
		search->found |= rest && is_among(rest, NAMES("", "value", "coverage", "rotated"));
	} else if (rest && is_quantity) {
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

	aiectr_catalogue_load(&catalogue);
	for (size_t i = 0; i < catalogue.count; i++) {
		if (!catalogue.sets[i]->method)
			offer_set(search, catalogue.sets[i]);
	}
	aiectr_catalogue_free(&catalogue);
}

/* The event that @name is, or that it is a JSON path into. */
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

static bool search_fixed_names(struct search *search)
{
	struct aiectr_event_spec event;

	offer_all(search, "", of_a_verdict);
	offer_all(search, "", of_a_run);
	offer_all(search, "estimate", of_an_estimate);
	offer_all(search, "shims", of_the_shims);
	offer_all(search, "roofline", of_a_roofline);
	offer_tile(search);
	offer_catalogue(search);
	return search->found || find_event(search->nearest.wanted, &event) ||
	       (is_in_family(search->nearest.wanted, open_families) &&
		!is_among(search->nearest.wanted, open_families));
}

static int unknown_name(struct search *search)
{
	struct aiectr_event_spec event;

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

bool aiectr_key_is_of_value(const char *key)
{
	return is_among(key, NAMES("value", "min", "max", "mean", "stddev"));
}

int aiectr_name_check(const char *name, const struct aiectr_report *report)
{
	char subject[AIECTR_FIGURE_NAME_SIZE];
	struct search search = { .nearest.wanted = subject_of(name, subject) };

	for (size_t i = 0; report && i < report->figures.count; i++)
		offer(&search, "", report->figures.items[i].name);
	return search_fixed_names(&search) ? 0 : unknown_name(&search);
}

static bool counts_event(const struct aiectr_plan *plan, const struct aiectr_event_spec *event)
{
	for (size_t i = 0; i < plan->events.count; i++) {
		if (!strcmp(aiectr_selection_title(plan->events.items[i].selection), event->text))
			return true;
	}
	return false;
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
	if (!search_fixed_names(&planned))
		return unknown_name(&planned);

	offer_catalogue(&shipped);
	if (shipped.found)
		return aiectr_bad_input("%s is of a set that is not measured; add that to --metric",
					name);
	if (find_event(name, &event) && !counts_event(plan, &event))
		return aiectr_bad_input("%s is not counted; add it with --event", event.text);
	if (!*plan->verdict.name &&
	    (is_among(name, of_a_verdict) || aiectr_path_after(name, "tiles")))
		return aiectr_bad_input(
			"%s needs a verdict; add compute_io_bound to --metric, or choose another figure",
			name);
	return 0;
}

enum aiectr_better aiectr_better_end(const struct aiectr_figure *quantity)
{
	const char *name = quantity->name;

	if (quantity->better || quantity->unit != AIECTR_FIGURE_SHARE)
		return quantity->better;
	/* The verdict's stall_share is the compute share by the stall method. */
	if (!strchr(name, '.') || aiectr_path_after(name, "tiles")) {
		name = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
		return is_among(name, NAMES("compute_share", "window_share", "stall_share")) ?
			       AIECTR_HIGHER_IS_BETTER :
			       AIECTR_NEITHER_IS_BETTER;
	}
	if (aiectr_name_ends_with(name, "stall_share") ||
	    aiectr_name_ends_with(name, "conflict_share"))
		return AIECTR_LOWER_IS_BETTER;
	if (aiectr_name_ends_with(name, ".utilisation") ||
	    aiectr_name_ends_with(name, ".vector_share"))
		return AIECTR_HIGHER_IS_BETTER;
	return AIECTR_NEITHER_IS_BETTER;
}

bool aiectr_grows_with_length(const struct aiectr_figure *quantity)
{
	const char *name = quantity->name;

	if (!aiectr_figure_is_sum(quantity) || aiectr_name_ends_with(name, "_per_run"))
		return false;
	if (is_in_family(name, NAMES("region", "copy")) && quantity->unit == AIECTR_FIGURE_SECONDS)
		return aiectr_name_ends_with(name, ".total_time");
	return !is_in_family(name, NAMES("estimate", "roofline", "layer", "lost_intervals",
					 "dropped_samples", "dropped_events"));
}
