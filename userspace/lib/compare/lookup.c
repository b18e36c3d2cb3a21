// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds a figure by name: among the report's figures and scopes, or else in its JSON. */

#include <json.h>
#include <math.h>
#include <stdlib.h>

#include "compare/lookup.h"
#include "compare/names.h"
#include "diagnose/findings/table.h"
#include "output/data/json_report.h"
#include "profile/queries.h"

/* A JSON value, with its key and the object that holds it. A null has a NULL @value. */
struct node {
	struct json_object *parent;
	struct json_object *value;
	const char *key;
};

static const char *text_of(struct json_object *object, const char *key)
{
	struct json_object *value = json_object_object_get(object, key);

	return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

/* Returns what follows the name or the index of a list's @item in @path; NULL if neither is there. */
static const char *after_item(const char *path, struct json_object *item, size_t index)
{
	static const char *const keys[] = { "tile", "name", "id", "tensor", "change" };

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		const char *name = text_of(item, keys[i]);

		if (name && *name && aiectr_path_after(path, name))
			return aiectr_path_after(path, name);
	}
	return aiectr_path_after(path, aiectr_word_of("%zu", index).text);
}

/* Keys can hold dots, and a core and a shim can have one name, so every match is tried. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as our own JSON */
static bool walk(struct node from, const char *path, struct node *to)
{
	bool is_object = json_object_is_type(from.value, json_type_object);

	if (is_object) {
		json_object_object_foreach(from.value, key, value)
		{
			const char *rest = aiectr_path_after(*path ? path : "value", key);

			if (rest && walk((struct node){ from.value, value, key }, rest, to))
				return true;
		}
		return false;
	}
	if (!json_object_is_type(from.value, json_type_array)) {
		*to = from;
		return !*path && !json_object_is_type(from.value, json_type_string);
	}
	for (size_t i = 0; i < json_object_array_length(from.value); i++) {
		struct json_object *item = json_object_array_get_idx(from.value, i);
		const char *rest = after_item(path, item, i);

		if (rest && walk((struct node){ from.value, item, "" }, rest, to))
			return true;
	}
	return false;
}

/* JSON gives the unit beside a value, or in its key. */
static enum aiectr_figure_unit unit_at(struct node node, const char *name)
{
	static const struct {
		const char *end;
		enum aiectr_figure_unit unit;
	} ends[] = {
		{ "share", AIECTR_FIGURE_SHARE },    { "_load", AIECTR_FIGURE_SHARE },
		{ "coverage", AIECTR_FIGURE_SHARE }, { "_ns", AIECTR_FIGURE_NS },
		{ "bytes", AIECTR_FIGURE_BYTES },    { "cycles", AIECTR_FIGURE_CYCLES },
		{ "_hz", AIECTR_FIGURE_PER_S },	     { "_gb_per_s", AIECTR_FIGURE_RATIO },
		{ "factor", AIECTR_FIGURE_RATIO },   { "mem_effcy", AIECTR_FIGURE_RATIO },
	};
	const char *stated = text_of(node.parent, "unit");

	if (json_object_is_type(node.value, json_type_boolean))
		return AIECTR_FIGURE_FLAG;
	if (stated && aiectr_key_is_of_value(node.key)) {
		for (int unit = AIECTR_FIGURE_SHARE; unit <= AIECTR_FIGURE_JOULES; unit++) {
			if (!strcmp(stated, aiectr_figure_unit_name(unit)))
				return unit;
		}
	}
	/* All numbers of a resource are shares. */
	if (aiectr_path_after(name, "top_limiter.breakdown") ||
	    (aiectr_path_after(name, "functions") && strstr(name, ".stalls.")) ||
	    json_object_object_get_ex(node.parent, "busy_share", NULL))
		return AIECTR_FIGURE_SHARE;
	if (aiectr_path_after(name, "verdict_ns"))
		return AIECTR_FIGURE_NS;
	for (size_t i = 0; i < ARRAY_SIZE(ends); i++) {
		if (aiectr_name_ends_with(name, ends[i].end))
			return ends[i].unit;
	}
	return json_object_is_type(node.value, json_type_double) ? AIECTR_FIGURE_RATIO :
								   AIECTR_FIGURE_COUNT;
}

/* A number is rounded as the report shows it, so that a condition can repeat its digits. */
static double number_of(struct json_object *value)
{
	if (json_object_is_type(value, json_type_double))
		return strtod(json_object_get_string(value), NULL);
	return value ? json_object_get_double(value) : NAN;
}

static void read_node(struct node node, struct aiectr_figure *figure)
{
	struct json_object *coverage;

	figure->value = number_of(node.value);
	figure->unit = unit_at(node, figure->name);
	figure->is_total = aiectr_figure_is_sum(figure) &&
			   !aiectr_path_after(figure->name, "estimate") &&
			   !aiectr_path_after(figure->name, "roofline");
	/* The coverage at the root is the verdict's, and does not apply to the keys beside it. */
	if (strchr(figure->name, '.') && strcmp(node.key, "coverage") != 0 &&
	    json_object_object_get_ex(node.parent, "coverage", &coverage)) {
		figure->coverage = number_of(coverage);
		figure->rotated =
			json_object_get_boolean(json_object_object_get(node.parent, "rotated"));
	}
}

/* JSON paths that repeat a figure of the report's list lead to that figure, which has more detail. */
static const struct aiectr_figure *find_listed(const struct aiectr_report *report, const char *name)
{
	static const char array[] = ".array.figures.";
	const char *set = aiectr_path_after(name, "sets"), *end = set ? strstr(set, array) : NULL;
	char plain[AIECTR_FIGURE_NAME_SIZE];

	if (end)
		snprintf(plain, sizeof(plain), "%.*s.%s", (int)(end - set), set,
			 end + strlen(array));
	else if (aiectr_path_after(name, "figures"))
		snprintf(plain, sizeof(plain), "%s", aiectr_path_after(name, "figures"));
	else
		return aiectr_figures_find(&report->figures, name);
	if (aiectr_name_ends_with(plain, ".value"))
		*strrchr(plain, '.') = '\0';
	return aiectr_figures_find(&report->figures, plain);
}

/* Whether @name is a rotated figure of one tile, or a statistic of one. JSON does not say so. */
static bool is_of_rotated(const struct aiectr_report *report, const char *name)
{
	const char *set = aiectr_path_after(name, "sets"), *figure = strstr(name, ".figures.");
	char path[AIECTR_FIGURE_NAME_SIZE];
	const char *plain = aiectr_path_after(name, "figures");

	if (set && figure) {
		snprintf(path, sizeof(path), "%.*s.%s", (int)strcspn(set, "."), set,
			 figure + strlen(".figures."));
		plain = path;
	}
	for (size_t i = 0; plain && i < report->figures.count; i++) {
		const struct aiectr_figure *listed = &report->figures.items[i];
		const char *rest = listed->rotated ? aiectr_path_after(plain, listed->name) : NULL;

		if (rest && strcmp(rest, "coverage") != 0)
			return true;
	}
	return false;
}

/* What follows "tiles.TILE." or "region.ID." in @name, if it is of @scope. */
static const char *after_scope(const char *name, const struct aiectr_scope *scope, size_t index)
{
	bool is_core = scope->kind == AIECTR_SCOPE_CORE;
	const char *id = aiectr_path_after(name,
					   is_core ? "tiles" : aiectr_scope_kind_name(scope->kind));
	const char *rest;

	if (!id || (!is_core && scope->kind != AIECTR_SCOPE_REGION))
		return NULL;
	/* A tile can also be named by its index, as in a JSON path. */
	rest = is_core ? aiectr_path_after(id, aiectr_word_of("%zu", index).text) : NULL;
	return rest ? rest : aiectr_path_after(id, scope->id);
}

static bool is_finding_id(const char *id)
{
	size_t i = 0;

	while (aiectr_finding_id(i) && strcmp(aiectr_finding_id(i), id) != 0)
		i++;
	return aiectr_finding_id(i);
}

/* Fills @figure if @name is "verdict" or "finding.ID". */
static bool find_verdict_or_finding(const struct aiectr_scope *scope, const char *name,
				    struct aiectr_figure *figure)
{
	const char *id = aiectr_path_after(name, "finding");

	if (!strcmp(name, "verdict")) {
		figure->unit = AIECTR_FIGURE_VERDICT;
		figure->value = scope->diagnosis.verdict;
	} else if (id && is_finding_id(id) && !aiectr_scope_is_tile(scope)) {
		figure->unit = AIECTR_FIGURE_FLAG;
		figure->value = aiectr_finding_state(scope, id);
	}
	return figure->unit;
}

/*
 * Returns whether @figure is a verdict or a finding. Any other figure of a tile gets its coverage
 * and direction here. One region's ID can be the beginning of another's, so each that fits is tried.
 */
static bool find_in_scopes(const struct aiectr_report *report, struct aiectr_figure *figure)
{
	const struct aiectr_scope *scope;

	for (size_t i = 0; (scope = aiectr_report_scope_at(report, i)); i++) {
		const char *rest = after_scope(figure->name, scope, i);
		const struct aiectr_figure *own;

		if (!rest)
			continue;
		own = aiectr_scope_figure_named(scope, rest);
		figure->better = own ? own->better : AIECTR_NEITHER_IS_BETTER;
		figure->coverage = scope->coverage;
		if (find_verdict_or_finding(scope, rest, figure))
			return true;
	}
	return find_verdict_or_finding(&report->run, figure->name, figure);
}

/* A network can have tens of thousands of layers, so this goes by their index. IDs can hold dots. */
static void find_in_layers(const struct aiectr_report *report, const char *path,
			   struct aiectr_figure *figure)
{
	for (const char *dot = strchr(path, '.'); dot && !figure->unit; dot = strchr(dot + 1, '.')) {
		const struct aiectr_figure *own;
		const struct aiectr_scope *scope;
		char id[AIECTR_FIGURE_NAME_SIZE];

		snprintf(id, sizeof(id), "%.*s", (int)(dot - path), path);
		scope = aiectr_report_find_scope(report, AIECTR_SCOPE_LAYER, id);
		own = aiectr_scope_figure_named(scope, dot + 1);
		if (own)
			*figure = *own;
		else if (scope && find_verdict_or_finding(scope, dot + 1, figure))
			figure->coverage = scope->coverage;
	}
}

/* Set files do not say which way is better, so a ranking goes by what a share's name suggests. */
static enum aiectr_better better_by_name(const char *name)
{
	/* The stall_share of the run or of a tile is its compute share by the stall method. */
	if (!strchr(name, '.') || aiectr_path_after(name, "tiles"))
		return aiectr_name_ends_with(name, "compute_share") ||
				       aiectr_name_ends_with(name, "window_share") ||
				       aiectr_name_ends_with(name, "stall_share") ?
			       AIECTR_HIGHER_IS_BETTER :
			       AIECTR_NEITHER_IS_BETTER;
	if (aiectr_name_ends_with(name, "stall_share") ||
	    aiectr_name_ends_with(name, "conflict_share"))
		return AIECTR_LOWER_IS_BETTER;
	if (aiectr_name_ends_with(name, ".utilisation") ||
	    aiectr_name_ends_with(name, ".vector_share"))
		return AIECTR_HIGHER_IS_BETTER;
	return AIECTR_NEITHER_IS_BETTER;
}

int aiectr_look_up(struct aiectr_lookup *lookup, const char *name, struct aiectr_figure *figure)
{
	const char *in_layers = aiectr_path_after(name, "layer");
	const struct aiectr_figure *listed = in_layers ? NULL : find_listed(lookup->report, name);
	struct node node;

	*figure = listed ? *listed : (struct aiectr_figure){ .value = NAN, .coverage = 1 };
	figure->name = name;
	if (in_layers) {
		find_in_layers(lookup->report, in_layers, figure);
		figure->name = name;
	} else if (!listed && !find_in_scopes(lookup->report, figure) &&
		   !aiectr_name_is_verdict(name)) {
		if (!lookup->json)
			lookup->json = aiectr_json_of_report(lookup->report);
		if (!lookup->json)
			return -1;
		if (walk((struct node){ NULL, lookup->json, "" }, name, &node))
			read_node(node, figure);
		figure->rotated |= is_of_rotated(lookup->report, name);
	}
	if (!figure->better && figure->unit == AIECTR_FIGURE_SHARE)
		figure->better = better_by_name(name);
	return 0;
}

void aiectr_lookup_free(struct aiectr_lookup *lookup)
{
	json_object_put(lookup->json);
}

double aiectr_report_figure(const struct aiectr_report *report, const char *name)
{
	struct aiectr_lookup lookup = { .report = report };
	struct aiectr_figure figure = { .value = NAN };
	char normal[AIECTR_FIGURE_NAME_SIZE];
	const struct aiectr_figure *listed;

	if (!report || !name)
		return NAN;
	listed = aiectr_figures_find(&report->figures, name);
	if (listed)
		return listed->value;
	if (!aiectr_name_normalise(name, normal) && !aiectr_name_is_verdict(normal))
		aiectr_look_up(&lookup, normal, &figure);
	aiectr_lookup_free(&lookup);
	return figure.value;
}
