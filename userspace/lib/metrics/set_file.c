// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a metric set's file: [set], [events], a [figure.NAME] for each figure, and [caveats]. */

#include <stdlib.h>
#include <strings.h>

#include "base/ini_file.h"
#include "engine/events.h"
#include "metrics/generations.h"
#include "metrics/set_figures.h"
#include "metrics/set_file.h"
#include "metrics/words.h"

#define LONGEST_VALUE 1000
#define PLACEHOLDER   "{channel}"
#define FIGURE	      "figure."

struct reader {
	struct aiectr_ini_file file;
	struct aiectr_metric_set *set;
};

/* A handler gets the part of the setting's name after @name, and a value that it may change. */
struct key {
	const char *name;
	int (*take)(struct reader *reader, const char *rest, char *value);
};

static int blame(const struct reader *reader, const struct aiectr_setting *setting)
{
	if (!aiectr_error_is_input())
		return -1;
	return aiectr_bad_input("%s: line %zu: %s: %s", reader->file.text.path, setting->line,
				setting->name, aiectr_error_message());
}

static int take_nothing(struct reader *reader, const char *rest, char *value)
{
	return 0;
}

static int take_summary(struct reader *reader, const char *rest, char *value)
{
	return aiectr_keep_text(&reader->set->summary, value);
}

static int take_aliases(struct reader *reader, const char *rest, char *value)
{
	aiectr_to_lower(value);
	for (const char *alias; (alias = aiectr_next_word(&value, ", "));) {
		if (!*alias)
			continue;
		if (aiectr_check_name(alias, strlen(alias), AIECTR_SET_NAME_SIZE))
			return -1;
		aiectr_messages_add(&reader->set->aliases, "%s", alias);
	}
	return 0;
}

static int take_generations(struct reader *reader, const char *rest, char *value)
{
	for (const char *name; (name = aiectr_next_word(&value, ", "));) {
		const struct aiectr_chip *chip;

		if (!*name)
			continue;
		chip = aiectr_generation_parse(name);
		if (!chip || aiectr_metric_set_resolves(reader->set, chip->vendor_generation))
			return -1;
		reader->set->generations |= BIT(chip->vendor_generation);
	}
	return 0;
}

static int take_method(struct reader *reader, const char *rest, char *value)
{
	if (reader->set->path)
		return aiectr_bad_input(
			"only a shipped set has a method; for a verdict, write verdict = compute_io_stalls");
	for (unsigned int method = AIECTR_METHOD_PC_WINDOW; aiectr_set_method_name(method);
	     method++) {
		if (!strcmp(aiectr_set_method_name(method), value))
			reader->set->method = method;
	}
	return reader->set->method ? 0 : aiectr_bad_input("unknown method '%s'", value);
}

static int take_verdict(struct reader *reader, const char *rest, char *value)
{
	aiectr_to_lower(value);
	if (strcmp(value, "compute_io_bound") != 0 && strcmp(value, "compute_io_stalls") != 0)
		return aiectr_bad_input(
			"'%s' gives no verdict; expected compute_io_bound or compute_io_stalls",
			value);
	return aiectr_keep_text(&reader->set->verdict, value);
}

static int take_caveat(struct reader *reader, const char *rest, char *value)
{
	aiectr_messages_add(&reader->set->caveats, "%s", value);
	return 0;
}

/* "START .. STOP" is for the sets that have a method. */
static int parse_event(const struct reader *reader, const char *value, unsigned int channel,
		       struct aiectr_set_event *event)
{
	char text[LONGEST_VALUE + 1] = "", *stop;
	const char *place;

	for (; (place = strcasestr(value, PLACEHOLDER)); value = place + strlen(PLACEHOLDER))
		aiectr_text_append(text, sizeof(text), "%.*s%u", (int)(place - value), value,
				   channel);
	aiectr_text_append(text, sizeof(text), "%s", value);

	stop = strstr(text, "..");
	if (stop && reader->set->path)
		return aiectr_bad_input("only a shipped set counts from one event to another");
	if (stop)
		*stop = '\0';
	if (aiectr_event_spec_parse(text, &event->start))
		return -1;
	return aiectr_event_spec_parse(stop ? stop + 2 : text, &event->stop);
}

/* A set has the channels for which all its events exist. */
static void count_channels(struct reader *reader, const char *value)
{
	unsigned int most = reader->set->channels ? reader->set->channels : AIECTR_MEMTILE_CHANNELS;
	unsigned int count = 1;
	struct aiectr_set_event event;

	while (count < most && !parse_event(reader, value, count, &event))
		count++;
	reader->set->channels = count;
}

static int take_event(struct reader *reader, const char *label, char *value)
{
	struct aiectr_metric_set *set = reader->set;
	struct aiectr_set_event event = { 0 }, *added;

	if (aiectr_check_name(label, strlen(label), sizeof(event.label)))
		return -1;
	if (aiectr_formula_reserves(label))
		return aiectr_bad_input("formulas know '%s' already; expected another label", label);
	if (set->event_count == AIECTR_MAX_LABELS)
		return aiectr_bad_input("more than the limit of %d events", AIECTR_MAX_LABELS);
	if (parse_event(reader, value, 0, &event))
		return -1;
	if (strcasestr(value, PLACEHOLDER)) {
		count_channels(reader, value);
		/* A channel that is out of range is the request's fault, and refused later. */
		if (set->channel < set->channels && parse_event(reader, value, set->channel, &event))
			return -1;
	}
	snprintf(event.label, sizeof(event.label), "%s", label);

	set->module = !set->event_count || set->module == event.start.module ? event.start.module :
									       0;
	added = aiectr_append(set->events, set->event_count);
	if (!added)
		return -1;
	*added = event;
	return 0;
}

static int take_figure(struct reader *reader, const char *rest, char *value)
{
	return aiectr_set_take_figure(reader->set, rest, value);
}

static int refuse_set_key(struct reader *reader, const char *rest, char *value)
{
	return aiectr_bad_input(
		"unknown key; expected version, summary, aliases, generations or verdict");
}

static int refuse_section(struct reader *reader, const char *rest, char *value)
{
	return aiectr_bad_input("expected it under [set], [events], [figure.NAME] or [caveats]");
}

/*
 * The other sections refer to the events, so the first pass reads those. It also refuses unknown
 * sections.
 */
static const struct key first_keys[] = {
	{ "events.", take_event },    { "set.", take_nothing }, { FIGURE, take_nothing },
	{ "caveats.", take_nothing }, { "", refuse_section },
};

static const struct key other_keys[] = {
	{ "set.version", take_nothing }, { "set.summary", take_summary },
	{ "set.aliases", take_aliases }, { "set.generations", take_generations },
	{ "set.method", take_method },	 { "set.verdict", take_verdict },
	{ "set.", refuse_set_key },	 { FIGURE, take_figure },
	{ "caveats.", take_caveat },	 { "", take_nothing },
};

/* A key that ends with a dot stands for its section, and the empty one for anything. */
static bool matches(const struct key *key, const char *name)
{
	size_t length = strlen(key->name);

	return !strncasecmp(key->name, name, length) &&
	       (!length || key->name[length - 1] == '.' || !name[length]);
}

static int take_setting(struct reader *reader, const struct key *key,
			const struct aiectr_setting *setting)
{
	char value[LONGEST_VALUE + 1];

	if (snprintf(value, sizeof(value), "%s", setting->value) > LONGEST_VALUE)
		return aiectr_bad_input("longer than the limit of %d bytes", LONGEST_VALUE);
	for (char *tab = value; (tab = strchr(tab, '\t'));)
		*tab = ' ';
	aiectr_text_clean(value);
	while (!matches(key, setting->name))
		key++;
	if (!*value && key->take != take_nothing && key->take != take_aliases)
		return aiectr_bad_input("expected a value after the '='");
	return key->take(reader, setting->name + strlen(key->name), value);
}

static int take_settings(struct reader *reader, const struct key *keys)
{
	for (size_t i = 0; i < reader->file.count; i++) {
		if (take_setting(reader, keys, &reader->file.settings[i]))
			return blame(reader, &reader->file.settings[i]);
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
	return blame(reader, version);
}

static int check_figure(const struct reader *reader, const struct aiectr_set_figure *figure)
{
	const char *lacking = !figure->formula ? "formula" : !figure->unit ? "unit" : "meaning";
	const struct aiectr_setting *setting = reader->file.settings;
	char section[64];

	if (figure->formula && figure->unit && figure->meaning)
		return 0;
	snprintf(section, sizeof(section), FIGURE "%s.", figure->name);
	while (strncasecmp(setting->name, section, strlen(section)) != 0)
		setting++;
	return aiectr_bad_input("%s: line %zu: the figure %s has no %s; expected formula, unit and meaning",
				reader->file.text.path, setting->line, figure->name, lacking);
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

	if (check_version(reader) || take_settings(reader, first_keys))
		return -1;
	if (!set->event_count)
		return aiectr_bad_input("%s: it has no events; expected LABEL = EVENT under [events]",
					path);
	if (take_settings(reader, other_keys))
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
	if (aiectr_keep_text(&reader->set->path, source->path))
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
