// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <json.h>
#include <math.h>
#include <stdlib.h>

#include "compare/lookup.h"
#include "metrics/words.h"

/* A value, and the object that holds it. JSON's null is a NULL @value. */
struct place {
	struct json_object *parent;
	struct json_object *value;
	const char *key;
};

static const char *text_of(struct json_object *object, const char *key)
{
	struct json_object *value = json_object_object_get(object, key);

	return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

/* An item of a list answers to its name, or else to its index. */
static const char *after_item(const char *path, struct json_object *item, size_t index)
{
	static const char *const keys[] = { "tile", "name", "id", "tensor" };
	char number[24];

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		const char *name = text_of(item, keys[i]);

		if (name && *name && aiectr_path_after(path, name))
			return aiectr_path_after(path, name);
	}
	snprintf(number, sizeof(number), "%zu", index);
	return aiectr_path_after(path, number);
}

/* Keys hold dots, and a core and a shim can have one name, so each way in is tried. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as our own JSON */
static bool walk(struct place from, const char *path, struct place *to)
{
	bool is_object = json_object_is_type(from.value, json_type_object);

	if (is_object) {
		json_object_object_foreach(from.value, key, value)
		{
			const char *rest = aiectr_path_after(*path ? path : "value", key);

			if (rest && walk((struct place){ from.value, value, key }, rest, to))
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

		if (rest && walk((struct place){ from.value, item, "" }, rest, to))
			return true;
	}
	return false;
}

static int make_json(struct aiectr_lookup *lookup)
{
	char *text = NULL;
	size_t size = 0;
	FILE *memory = open_memstream(&text, &size);
	int err = memory ? aiectr_report_write(lookup->report, AIECTR_FORMAT_JSON, memory) : -1;

	if (memory && !fclose(memory) && !err)
		lookup->json = json_tokener_parse(text);
	free(text);
	return lookup->json ? 0 : aiectr_fail(ENOMEM, "out of memory");
}

/* JSON gives the unit beside a value, or in its key. */
static enum aiectr_figure_unit unit_at(struct place place, const char *name)
{
	static const struct {
		const char *end;
		enum aiectr_figure_unit unit;
	} ends[] = {
		{ "share", AIECTR_FIGURE_SHARE },    { "_load", AIECTR_FIGURE_SHARE },
		{ "coverage", AIECTR_FIGURE_SHARE }, { "_ns", AIECTR_FIGURE_SECONDS },
		{ "bytes", AIECTR_FIGURE_BYTES },    { "cycles", AIECTR_FIGURE_CYCLES },
		{ "_hz", AIECTR_FIGURE_PER_S },	     { "_gb_per_s", AIECTR_FIGURE_RATIO },
		{ "factor", AIECTR_FIGURE_RATIO },   { "mem_effcy", AIECTR_FIGURE_RATIO },
	};
	const char *stated = text_of(place.parent, "unit");

	if (stated && aiectr_key_is_of_value(place.key)) {
		for (int unit = AIECTR_FIGURE_SHARE; unit <= AIECTR_FIGURE_JOULES; unit++) {
			if (!strcmp(stated, aiectr_figure_unit_name(unit)))
				return unit;
		}
	}
	if (aiectr_path_after(name, "top_limiter.breakdown"))
		return AIECTR_FIGURE_SHARE;
	if (aiectr_path_after(name, "verdict_ns"))
		return AIECTR_FIGURE_SECONDS;
	for (size_t i = 0; i < ARRAY_SIZE(ends); i++) {
		if (aiectr_name_ends_with(name, ends[i].end))
			return ends[i].unit;
	}
	return json_object_is_type(place.value, json_type_double) ? AIECTR_FIGURE_RATIO :
								    AIECTR_FIGURE_COUNT;
}

static double number_of(struct json_object *value)
{
	return value ? json_object_get_double(value) : NAN;
}

static void take_place(struct place place, struct aiectr_found *found)
{
	struct aiectr_figure *quantity = &found->quantity;
	struct json_object *coverage;

	found->exists = true;
	quantity->value = number_of(place.value);
	quantity->unit = unit_at(place, quantity->name);
	found->is_flag = json_object_is_type(place.value, json_type_boolean);
	found->in_ns = aiectr_name_ends_with(quantity->name, "_ns") ||
		       aiectr_path_after(quantity->name, "verdict_ns");
	/* The run's own coverage, at the root, is no matter of the facts beside it. */
	if (strchr(quantity->name, '.') && strcmp(place.key, "coverage") != 0 &&
	    json_object_object_get_ex(place.parent, "coverage", &coverage)) {
		quantity->coverage = number_of(coverage);
		quantity->rotated =
			json_object_get_boolean(json_object_object_get(place.parent, "rotated"));
	}
}

/* The tile of "tiles.TILE...", or NULL. */
static const struct aiectr_tile_result *tile_of(const struct aiectr_report *report, const char *name)
{
	const char *rest = aiectr_path_after(name, "tiles");

	for (size_t i = 0; rest && report->metric && i < report->tile_count; i++) {
		char number[24];

		snprintf(number, sizeof(number), "%zu", i);
		if (aiectr_path_after(rest, number) ||
		    aiectr_path_after(rest, aiectr_tile_word(report->tiles[i].tile).text))
			return &report->tiles[i];
	}
	return NULL;
}

/* JSON has the array's figures too, but says less of them. */
static const struct aiectr_figure *quantity_named(const struct aiectr_report *report,
						  const char *name)
{
	static const char scope[] = ".array.figures.";
	const char *set = aiectr_path_after(name, "sets"), *end = set ? strstr(set, scope) : NULL;
	char plain[AIECTR_FIGURE_NAME_SIZE];

	if (end)
		snprintf(plain, sizeof(plain), "%.*s.%s", (int)(end - set), set,
			 end + strlen(scope));
	else if (aiectr_path_after(name, "figures"))
		snprintf(plain, sizeof(plain), "%s", aiectr_path_after(name, "figures"));
	else
		return aiectr_figures_find(&report->figures, name);
	if (aiectr_name_ends_with(plain, ".value"))
		*strrchr(plain, '.') = '\0';
	return aiectr_figures_find(&report->figures, plain);
}

static bool is_of_a_stretch(const char *name)
{
	return aiectr_path_after(name, "region") || aiectr_path_after(name, "layer");
}

bool aiectr_name_is_verdict(const char *name)
{
	const char *tile = aiectr_path_after(name, "tiles");

	return !strcmp(name, "verdict") || (tile && !strcmp(strchrnul(tile, '.'), ".verdict")) ||
	       (is_of_a_stretch(name) && aiectr_name_ends_with(name, ".verdict"));
}

/* A region's verdict, or a layer's, rests on the calls or runs that its compute share does. */
static void find_stretch_verdict(const struct aiectr_report *report, const char *name,
				 struct aiectr_found *found)
{
	const struct aiectr_figure *share;
	char text[2 * AIECTR_FIGURE_NAME_SIZE];

	snprintf(text, sizeof(text), "%.*s.compute_share", (int)(strrchr(name, '.') - name), name);
	share = aiectr_figures_find(&report->figures, text);
	if (!share)
		return;
	*strrchr(text, '.') = '\0';
	found->exists = true;
	found->verdict = (aiectr_path_after(text, "layer") ?
				  aiectr_report_layer_verdict :
				  aiectr_report_region_verdict)(report, strchr(text, '.') + 1);
	found->quantity.coverage = share->coverage;
}

int aiectr_look_up(struct aiectr_lookup *lookup, const char *name, struct aiectr_found *found)
{
	const struct aiectr_report *report = lookup->report;
	const struct aiectr_figure *quantity = quantity_named(report, name);
	const struct aiectr_tile_result *tile = tile_of(report, name);
	struct place place;

	*found = (struct aiectr_found){
		.is_verdict = aiectr_name_is_verdict(name),
		.quantity = { .name = name,
			      .unit = AIECTR_FIGURE_COUNT,
			      .value = NAN,
			      .coverage = tile ? tile->coverage : 1 },
	};
	if (found->is_verdict && is_of_a_stretch(name)) {
		find_stretch_verdict(report, name, found);
	} else if (found->is_verdict) {
		found->exists = tile || !strcmp(name, "verdict");
		found->verdict = tile ? aiectr_tile_verdict(tile) : aiectr_report_verdict(report);
	} else if (quantity) {
		found->exists = true;
		found->quantity = *quantity;
	} else if (!lookup->json && make_json(lookup)) {
		return -1;
	} else if (walk((struct place){ NULL, lookup->json, "" }, name, &place)) {
		take_place(place, found);
	}
	found->quantity.better = aiectr_better_end(&found->quantity);
	found->quantity.name = name;
	return 0;
}

void aiectr_lookup_free(struct aiectr_lookup *lookup)
{
	json_object_put(lookup->json);
}

enum aiectr_verdict aiectr_verdict_named(const char *name)
{
	for (int verdict = AIECTR_VERDICT_NO_DATA; verdict < AIECTR_VERDICTS; verdict++) {
		if (!strcmp(name, aiectr_verdict_name(verdict)))
			return verdict;
	}
	return AIECTR_VERDICT_NONE;
}

struct aiectr_word aiectr_found_word(const struct aiectr_found *found, double value)
{
	struct aiectr_word word = aiectr_value_word(found->in_ns ? value / 1e9 : value,
						    found->quantity.unit);

	/* A mean, or a limit, of a count need not be whole. */
	if (found->quantity.unit == AIECTR_FIGURE_COUNT && fabs(value) < 1e3)
		snprintf(word.text, sizeof(word.text), "%.4g", value);
	if (found->is_flag && (value == 0 || value == 1))
		snprintf(word.text, sizeof(word.text), "%s", value ? "true" : "false");
	return word;
}

const char *aiectr_found_unit(const struct aiectr_found *found)
{
	if (!found->exists || found->is_verdict)
		return NULL;
	return found->in_ns ? "ns" : aiectr_figure_unit_name(found->quantity.unit);
}
