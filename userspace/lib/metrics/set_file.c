// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a metric set's file: [set], [events], a [figure.NAME] for each figure, and [caveats]. */

#include <stdlib.h>
#include <strings.h>

#include "base/ini_file.h"
#include "engine/events.h"
#include "metrics/generations.h"
#include "metrics/metric_set.h"
#include "metrics/set_file.h"
#include "metrics/words.h"

#define MAX_FIGURES 64

#define MAX_VALUE   1000
#define PLACEHOLDER "{channel}"
#define FIGURE	    "figure."

struct reader {
	struct aiectr_ini_file file;
	struct aiectr_metric_set *set;
};

static int fail_at(const struct reader *reader, const struct aiectr_setting *setting)
{
	if (!aiectr_error_is_input())
		return -1;
	return aiectr_bad_input("%s: line %zu: %s: %s", reader->file.text.path, setting->line,
				setting->name, aiectr_error_message());
}

static int copy_text(char **text, const char *value)
{
	*text = aiectr_strdup(value);
	return *text ? 0 : -1;
}

/* Fails unless the @length bytes can name a label, a figure or a set, in a buffer of @size. */
static int check_name(const char *name, size_t length, size_t size)
{
	if (length && length < size && !strspn(name, AIECTR_DIGITS) &&
	    strspn(name, "abcdefghijklmnopqrstuvwxyz_" AIECTR_DIGITS) >= length)
		return 0;
	return aiectr_bad_input(
		"'%.*s' cannot be a name; expected 1 to %zu of a-z, 0-9 and _, and no digit first",
		(int)length, name, size - 1);
}

static int take_aliases(struct aiectr_metric_set *set, char *value)
{
	aiectr_to_lower(value);
	for (const char *alias; (alias = aiectr_next_word(&value, ", "));) {
		if (!*alias)
			continue;
		if (check_name(alias, strlen(alias), AIECTR_SET_NAME_SIZE))
			return -1;
		aiectr_messages_add(&set->aliases, "%s", alias);
	}
	return 0;
}

static int take_generations(struct aiectr_metric_set *set, char *value)
{
	for (const char *name; (name = aiectr_next_word(&value, ", "));) {
		const struct aiectr_chip *chip;

		if (!*name)
			continue;
		chip = aiectr_generation_parse(name);
		if (!chip || aiectr_metric_set_resolves(set, chip->vendor_generation))
			return -1;
		set->generations |= BIT(chip->vendor_generation);
	}
	return 0;
}

static int take_method(struct aiectr_metric_set *set, char *value)
{
	if (set->path)
		return aiectr_bad_input(
			"only a shipped set has a method; for a verdict, write verdict = compute_io_stalls");
	for (unsigned int method = AIECTR_METHOD_PC_WINDOW; aiectr_set_method_name(method);
	     method++) {
		if (!strcmp(aiectr_set_method_name(method), value))
			set->method = method;
	}
	return set->method ? 0 : aiectr_bad_input("unknown method '%s'", value);
}

static int take_verdict(struct aiectr_metric_set *set, char *value)
{
	aiectr_to_lower(value);
	if (strcmp(value, "compute_io_bound") != 0 && strcmp(value, "compute_io_stalls") != 0)
		return aiectr_bad_input(
			"'%s' gives no verdict; expected compute_io_bound or compute_io_stalls",
			value);
	return copy_text(&set->verdict, value);
}

/* "START .. STOP" is for the sets that have a method. */
static int parse_event(const struct aiectr_metric_set *set, const char *value, unsigned int channel,
		       struct aiectr_set_event *event)
{
	char text[MAX_VALUE + 1] = "", *stop;
	const char *place;

	for (; (place = strcasestr(value, PLACEHOLDER)); value = place + strlen(PLACEHOLDER))
		aiectr_text_append(text, sizeof(text), "%.*s%u", (int)(place - value), value,
				   channel);
	aiectr_text_append(text, sizeof(text), "%s", value);

	stop = strstr(text, "..");
	if (stop && set->path)
		return aiectr_bad_input("only a shipped set counts from one event to another");
	if (stop)
		*stop = '\0';
	if (aiectr_event_spec_parse(text, &event->start))
		return -1;
	return aiectr_event_spec_parse(stop ? stop + 2 : text, &event->stop);
}

/* A set has the channels for which all its events exist. */
static void count_channels(struct aiectr_metric_set *set, const char *value)
{
	unsigned int max = set->channels ? set->channels : AIECTR_MEMTILE_CHANNELS;
	unsigned int count = 1;
	struct aiectr_set_event event;

	while (count < max && !parse_event(set, value, count, &event))
		count++;
	set->channels = count;
}

static int take_event(struct aiectr_metric_set *set, const char *label, char *value)
{
	struct aiectr_set_event event = { 0 };

	if (check_name(label, strlen(label), sizeof(event.label)))
		return -1;
	if (aiectr_formula_reserves(label))
		return aiectr_bad_input("formulas know '%s' already; expected another label", label);
	if (set->event_count == AIECTR_MAX_LABELS)
		return aiectr_bad_input("more than the limit of %d events", AIECTR_MAX_LABELS);
	if (parse_event(set, value, 0, &event))
		return -1;
	if (strcasestr(value, PLACEHOLDER)) {
		count_channels(set, value);
		/* A channel that is out of range is the request's fault, and refused later. */
		if (set->channel < set->channels && parse_event(set, value, set->channel, &event))
			return -1;
	}
	snprintf(event.label, sizeof(event.label), "%s", label);

	if (!set->event_count)
		set->module = event.start.module;
	else if (set->module != event.start.module)
		set->module = 0;
	return aiectr_push(set->events, set->event_count, event);
}

static int find_kind(const struct aiectr_metric_set *set, struct aiectr_set_figure *figure)
{
	u32 labels = aiectr_formula_labels(figure->formula);

	for (size_t i = 0; i < set->event_count; i++) {
		unsigned int kind = aiectr_kind_of_module(set->events[i].start.module);

		if (!(labels & BIT(i)))
			continue;
		if (figure->kind && figure->kind != kind)
			return aiectr_bad_input(
				"it mixes %s and %s events; a figure draws on one kind of tile",
				aiectr_module_name(figure->kind), aiectr_module_name(kind));
		figure->kind = kind;
	}
	return labels ? 0 : aiectr_bad_input("it uses no label of [events]; expected at least one");
}

static int take_formula(const struct aiectr_metric_set *set, struct aiectr_set_figure *figure,
			const char *value)
{
	const char *labels[AIECTR_MAX_LABELS];

	for (size_t i = 0; i < set->event_count; i++)
		labels[i] = set->events[i].label;
	figure->formula = aiectr_formula_parse(value, labels, set->event_count);
	if (!figure->formula || find_kind(set, figure))
		return -1;
	return copy_text(&figure->formula_text, value);
}

static int take_unit(struct aiectr_set_figure *figure, const char *value)
{
	char known[128] = "";

	for (unsigned int unit = AIECTR_FIGURE_SHARE; unit <= AIECTR_LAST_SET_UNIT; unit++) {
		if (!strcasecmp(aiectr_figure_unit_name(unit), value)) {
			figure->unit = unit;
			return 0;
		}
		aiectr_text_append(known, sizeof(known), "%s%s", *known ? ", " : "",
				   aiectr_figure_unit_name(unit));
	}
	return aiectr_bad_input("unknown unit '%s'; expected one of %s", value, known);
}

static struct aiectr_set_figure *figure_named(struct aiectr_metric_set *set, const char *name,
					      size_t length)
{
	struct aiectr_set_figure figure = { 0 };

	if (check_name(name, length, sizeof(figure.name)))
		return NULL;
	memcpy(figure.name, name, length);
	for (size_t i = 0; i < set->figure_count; i++) {
		if (!strcmp(set->figures[i].name, figure.name))
			return &set->figures[i];
	}
	if (set->figure_count == MAX_FIGURES) {
		aiectr_bad_input("more than the limit of %d figures", MAX_FIGURES);
		return NULL;
	}
	if (aiectr_push(set->figures, set->figure_count, figure))
		return NULL;
	return &set->figures[set->figure_count - 1];
}

/* @key is such as "NAME.formula". */
static int take_figure(struct aiectr_metric_set *set, const char *key, const char *value)
{
	const char *dot = strrchr(key, '.');
	struct aiectr_set_figure *figure;

	if (!dot)
		return aiectr_bad_input("the figure has no name; expected [figure.NAME]");
	figure = figure_named(set, key, dot - key);
	if (!figure)
		return -1;
	if (!strcasecmp(dot, ".formula"))
		return take_formula(set, figure, value);
	if (!strcasecmp(dot, ".unit"))
		return take_unit(figure, value);
	if (!strcasecmp(dot, ".meaning"))
		return copy_text(&figure->meaning, value);
	return aiectr_bad_input("unknown key; expected formula, unit or meaning");
}

static int take_set_key(struct aiectr_metric_set *set, const char *key, char *value)
{
	if (!strcasecmp(key, "version"))
		return 0;
	if (!strcasecmp(key, "summary"))
		return copy_text(&set->summary, value);
	if (!strcasecmp(key, "aliases"))
		return take_aliases(set, value);
	if (!strcasecmp(key, "generations"))
		return take_generations(set, value);
	if (!strcasecmp(key, "method"))
		return take_method(set, value);
	if (!strcasecmp(key, "verdict"))
		return take_verdict(set, value);
	return aiectr_bad_input(
		"unknown key; expected version, summary, aliases, generations or verdict");
}

/* Other sections refer to the events, so the first pass reads those, and any unknown section. */
static int take_setting(struct aiectr_metric_set *set, const struct aiectr_setting *setting,
			bool is_first_pass)
{
	const char *name = setting->name, *key = strchrnul(name, '.') + 1;
	bool is_set = !strncasecmp(name, "set.", strlen("set."));
	bool is_figure = !strncasecmp(name, FIGURE, strlen(FIGURE));
	bool is_caveat = !strncasecmp(name, "caveats.", strlen("caveats."));
	char value[MAX_VALUE + 1];

	if (snprintf(value, sizeof(value), "%s", setting->value) > MAX_VALUE)
		return aiectr_bad_input("longer than the limit of %d bytes", MAX_VALUE);
	if (is_first_pass == (is_set || is_figure || is_caveat))
		return 0;
	for (char *tab = value; (tab = strchr(tab, '\t'));)
		*tab = ' ';
	aiectr_text_clean(value);

	if (!*value && strcasecmp(name, "set.aliases") != 0)
		return aiectr_bad_input("expected a value after the '='");
	if (is_set)
		return take_set_key(set, key, value);
	if (is_figure)
		return take_figure(set, key, value);
	if (is_caveat) {
		aiectr_messages_add(&set->caveats, "%s", value);
		return 0;
	}
	if (!strncasecmp(name, "events.", strlen("events.")))
		return take_event(set, key, value);
	return aiectr_bad_input("expected it under [set], [events], [figure.NAME] or [caveats]");
}

static int take_settings(struct reader *reader, bool is_first_pass)
{
	for (size_t i = 0; i < reader->file.count; i++) {
		if (take_setting(reader->set, &reader->file.settings[i], is_first_pass))
			return fail_at(reader, &reader->file.settings[i]);
	}
	return 0;
}

/* The version is checked first, because a later version may have other keys. */
static int check_version(const struct reader *reader)
{
	const struct aiectr_setting *version = aiectr_ini_file_find(&reader->file, "set.version");

	if (!version || !strcmp(version->value, "1"))
		return 0;
	aiectr_bad_input("this aiectr reads version 1, not '%s'", version->value);
	return fail_at(reader, version);
}

static int check_figure(const struct reader *reader, const struct aiectr_set_figure *figure)
{
	const char *missing = !figure->formula ? "formula" : !figure->unit ? "unit" : "meaning";
	const struct aiectr_setting *setting = reader->file.settings;
	char section[64];

	if (figure->formula && figure->unit && figure->meaning)
		return 0;
	snprintf(section, sizeof(section), FIGURE "%s.", figure->name);
	while (strncasecmp(setting->name, section, strlen(section)) != 0)
		setting++;
	return aiectr_bad_input("%s: line %zu: the figure %s has no %s; expected formula, unit and meaning",
				reader->file.text.path, setting->line, figure->name, missing);
}

static int find_generations(const struct reader *reader)
{
	struct aiectr_metric_set *set = reader->set;

	aiectr_for_each_chip(chip) {
		if (!aiectr_metric_set_resolves(set, chip->vendor_generation))
			set->generations |= BIT(chip->vendor_generation);
	}
	if (set->generations)
		return 0;
	return aiectr_bad_input("%s: no generation has all of its events: %s",
				reader->file.text.path, aiectr_error_message());
}

static int read_set(struct reader *reader)
{
	const struct aiectr_metric_set *set = reader->set;
	const char *path = reader->file.text.path;

	if (check_version(reader) || take_settings(reader, true))
		return -1;
	if (!set->event_count)
		return aiectr_bad_input("%s: it has no events; expected LABEL = EVENT under [events]",
					path);
	if (take_settings(reader, false))
		return -1;
	if (!set->summary)
		return aiectr_bad_input("%s: it has no summary; expected summary = TEXT under [set]",
					path);
	for (size_t i = 0; i < set->figure_count; i++) {
		if (check_figure(reader, &set->figures[i]))
			return -1;
	}
	return set->generations ? 0 : find_generations(reader);
}

static int check_channel(const struct aiectr_metric_set *set)
{
	if (!set->channel || set->channel < set->channels)
		return 0;
	if (!set->channels)
		return aiectr_bad_input("the metric set %s takes no channel", set->name);
	return aiectr_bad_input("the metric set %s has no DMA channel %u; expected 0 to %u",
				set->name, set->channel, set->channels - 1);
}

static int load(const struct aiectr_set_source *source, struct reader *reader)
{
	if (!source->path)
		return aiectr_ini_file_parse(source->name, source->text, &reader->file);
	if (copy_text(&reader->set->path, source->path))
		return -1;
	aiectr_text_clean(reader->set->path);
	return aiectr_ini_file_load(source->path, &reader->file);
}

struct aiectr_metric_set *aiectr_set_file_read(const struct aiectr_set_source *source,
					       unsigned int channel)
{
	struct aiectr_metric_set *set = aiectr_calloc(1, sizeof(*set));
	struct reader reader = { .set = set };

	if (!set)
		return NULL;
	set->channel = channel;
	snprintf(set->name, sizeof(set->name), "%s", source->name);
	snprintf(set->title, sizeof(set->title), "%s", source->name);
	if (set->channel)
		aiectr_text_append(set->title, sizeof(set->title), ":%u", set->channel);

	set->source = load(source, &reader) ? NULL : aiectr_ini_file_format(&reader.file);
	if (!set->source || read_set(&reader) || check_channel(set)) {
		aiectr_metric_set_free(set);
		set = NULL;
	}
	aiectr_ini_file_free(&reader.file);
	return set;
}
