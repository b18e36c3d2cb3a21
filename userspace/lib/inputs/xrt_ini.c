// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What an xrt.ini means to us: a metric, a rival for the counters, and what we cannot honour. */

#include <json.h>
#include <stdlib.h>
#include <strings.h>

#include "inputs/ini_file.h"
#include "inputs/xrt_search.h"
#include "plan/metric.h"

#define DTRACE_SECTION	"AIE_dtrace_settings."
#define PROFILE_SECTION "AIE_profile_settings."
#define METRIC_SETTING	DTRACE_SECTION "tile_based_aie_metrics"
#define JSON_SETTING	"Debug.profiling_runtime_config"
#define JSON_GROUP	"control_instrumentation"
#define JSON_METRIC	"aie_tile"

#define MOST_WARNINGS 20

struct aiectr_ini {
	char path[PATH_MAX];
	struct aiectr_ini_file file;
	const char *profiler;
	/* One of ours, "off" or NULL; and where it was set. */
	const char *metric;
	char metric_place[AIECTR_MESSAGE_SIZE];
	struct aiectr_messages warnings;
};

/* A value, and the words that tell a user where it is. */
struct value {
	const char *text;
	char place[AIECTR_MESSAGE_SIZE];
};

static struct value in_file(const struct aiectr_ini *ini, const struct aiectr_setting *setting)
{
	struct value value = { .text = setting->value };

	aiectr_text_append(value.place, sizeof(value.place), "%s: line %zu: %s", ini->path,
			   setting->line, setting->name);
	return value;
}

/* XRT lets a variable of a setting's name override the file. The text of an absent one is empty. */
static struct value look_up(const struct aiectr_ini *ini, const char *name)
{
	const struct aiectr_setting *setting = aiectr_ini_file_find(&ini->file, name);
	struct value value = { .text = getenv(name) };

	if (!value.text || !*value.text)
		return setting ? in_file(ini, setting) : (struct value){ .text = "" };
	snprintf(value.place, sizeof(value.place), "the environment variable %s", name);
	return value;
}

/* To the letter, because what counts is whether XRT sees it. */
static bool is_on(const struct aiectr_ini *ini, const char *name)
{
	const struct aiectr_setting *setting = aiectr_ini_file_find(&ini->file, name);
	const char *variable = getenv(name);

	if (variable && *variable)
		return !strcmp(variable, "true");
	return setting && !strcmp(setting->name, name) &&
	       (!strcmp(setting->value, "true") || !strcmp(setting->value, "1"));
}

static void not_honoured(struct aiectr_ini *ini, const char *place, const char *why)
{
	if (ini->warnings.count < MOST_WARNINGS)
		aiectr_messages_add(&ini->warnings, "%s is not honoured: %s", place, why);
	else
		aiectr_messages_add(&ini->warnings, "%s: more settings are not honoured",
				    *ini->path ? ini->path : "the environment");
}

static const char *metric_named(const char *name)
{
	const struct aiectr_metric *metric = aiectr_metric_find(name);

	if (!strcasecmp(name, "off"))
		return "off";
	return metric ? metric->name : NULL;
}

static bool is_all_or_column(const char *item, const char *colon)
{
	return !colon || item + strspn(item, "0123456789") == colon ||
	       (colon - item == 3 && !strncasecmp(item, "all", 3));
}

/* @item is all:NAME, COLUMN:NAME or NAME. As for AMD, the first known name wins on all tiles. */
static void take_item(struct aiectr_ini *ini, const struct value *value, const char *item)
{
	const char *colon = strrchr(item, ':');
	const char *metric = metric_named(colon ? colon + 1 : item);
	char place[2 * AIECTR_MESSAGE_SIZE];

	snprintf(place, sizeof(place), "%s: '%s'", value->place, item);
	if (!metric) {
		not_honoured(ini, place, aiectr_error_message());
	} else if (!ini->metric) {
		ini->metric = metric;
		memcpy(ini->metric_place, value->place, sizeof(value->place));
	} else if (ini->metric != metric) {
		not_honoured(ini, place, "an earlier item has chosen the metric");
	}
	if (metric && metric == ini->metric && !is_all_or_column(item, colon))
		not_honoured(ini, place, "its metric is taken, but only --tiles chooses tiles");
}

static void take_metrics(struct aiectr_ini *ini, const struct value *value)
{
	for (const char *next = value->text; *next; next += *next == ';') {
		char item[128];
		size_t length = 0;

		for (; *next && *next != ';'; next++) {
			if (*next != ' ' && *next != '\t' && length < sizeof(item) - 1)
				item[length++] = *next;
		}
		item[length] = '\0';
		if (length)
			take_item(ini, value, item);
	}
}

static bool asks_for_nothing(const char *text)
{
	return !*text || !strcasecmp(text, "off") || !strcasecmp(text, "all:off");
}

/* Returns whether the group has a metric, which then overrides the other setting, known or not. */
static bool take_json_group(struct aiectr_ini *ini, const char *place, struct json_object *group)
{
	struct json_object_iter member;
	bool has_metric = false;

	json_object_object_foreachC(group, member) {
		struct value value = { .text = member.val ? json_object_get_string(member.val) :
							    "" };

		aiectr_text_append(value.place, sizeof(value.place), "%s: " JSON_GROUP ".%s", place,
				   member.key);
		if (!strcasecmp(member.key, JSON_METRIC)) {
			take_metrics(ini, &value);
			has_metric |= *value.text != '\0';
		} else if (!asks_for_nothing(value.text)) {
			not_honoured(ini, value.place, "only " JSON_METRIC " is read");
		}
	}
	return has_metric;
}

static struct json_object *parse_json(struct aiectr_ini *ini, const struct value *value)
{
	struct json_tokener *tokener = json_tokener_new();
	struct json_object *root = NULL;
	char why[AIECTR_MESSAGE_SIZE] = "expected a JSON object, on one line";

	if (tokener) {
		json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
		root = json_tokener_parse_ex(tokener, value->text, (int)strlen(value->text) + 1);
		if (json_tokener_get_error(tokener) != json_tokener_success)
			aiectr_text_append(why, sizeof(why), "; %s at offset %zu",
					   json_tokener_error_desc(json_tokener_get_error(tokener)),
					   json_tokener_get_parse_end(tokener));
		json_tokener_free(tokener);
	}
	if (json_object_is_type(root, json_type_object))
		return root;
	json_object_put(root);
	not_honoured(ini, value->place, why);
	return NULL;
}

static bool take_json(struct aiectr_ini *ini)
{
	struct value value = look_up(ini, JSON_SETTING);
	struct json_object *root = *value.text ? parse_json(ini, &value) : NULL;
	struct json_object_iter member;
	bool has_metric = false;

	if (!root)
		return false;
	json_object_object_foreachC(root, member) {
		char place[2 * AIECTR_MESSAGE_SIZE];

		snprintf(place, sizeof(place), "%s: %s", value.place, member.key);
		if (!strcasecmp(member.key, JSON_GROUP) &&
		    json_object_is_type(member.val, json_type_object))
			has_metric |= take_json_group(ini, value.place, member.val);
		else
			not_honoured(ini, place, "only the object " JSON_GROUP " is read");
	}
	json_object_put(root);
	return has_metric;
}

/* The settings of a family that no code above reads. */
static void name_the_rest(struct aiectr_ini *ini, const char *prefix, const char *why)
{
	for (size_t i = 0; i < ini->file.count; i++) {
		const struct aiectr_setting *setting = &ini->file.settings[i];

		if (!strncasecmp(setting->name, prefix, strlen(prefix)) &&
		    strcasecmp(setting->name, METRIC_SETTING) != 0 &&
		    !asks_for_nothing(setting->value))
			not_honoured(ini, in_file(ini, setting).place, why);
	}
}

static void interpret(struct aiectr_ini *ini, bool named)
{
	static const char *const profilers[] = { "Debug.aie_dtrace", "Debug.aie_profile" };
	static const char no_sets[] = "this version does not have aie_profile's metric sets";
	struct value metrics = look_up(ini, METRIC_SETTING);

	for (size_t i = 0; i < ARRAY_SIZE(profilers) && !ini->profiler; i++)
		ini->profiler = is_on(ini, profilers[i]) ? profilers[i] : NULL;

	if (!take_json(ini))
		take_metrics(ini, &metrics);
	name_the_rest(ini, DTRACE_SECTION, "of this section, only tile_based_aie_metrics is read");
	name_the_rest(ini, "tile_based_", "expected a [Section] above it");

	/* In a file that was only found, these are meant for AMD's profiler and not for us. */
	if (named) {
		name_the_rest(ini, PROFILE_SECTION, no_sets);
		name_the_rest(ini, "Debug.aie_profile_", no_sets);
	}
}

static struct aiectr_ini *load(const char *path, const char *command)
{
	struct aiectr_ini *ini = aiectr_calloc(1, sizeof(*ini));
	bool named = path;

	if (!ini)
		return NULL;
	if (named)
		snprintf(ini->path, sizeof(ini->path), "%s", path);
	else if (aiectr_xrt_search(command, ini->path, &ini->warnings))
		path = ini->path;
	else
		*ini->path = '\0';

	/* The usual way to ask for no settings. */
	if (path && strcmp(path, "/dev/null") != 0 && aiectr_ini_file_load(path, &ini->file)) {
		aiectr_ini_free(ini);
		return NULL;
	}
	interpret(ini, named);
	return ini;
}

struct aiectr_ini *aiectr_ini_load(const char *path)
{
	return load(path, NULL);
}

struct aiectr_ini *aiectr_ini_load_for(const char *command)
{
	return load(NULL, command);
}

void aiectr_ini_free(struct aiectr_ini *ini)
{
	if (!ini)
		return;
	aiectr_ini_file_free(&ini->file);
	aiectr_messages_free(&ini->warnings);
	free(ini);
}

const char *aiectr_ini_path(const struct aiectr_ini *ini)
{
	return *ini->path ? ini->path : NULL;
}

const char *aiectr_ini_profiler(const struct aiectr_ini *ini)
{
	return ini->profiler;
}

const char *aiectr_ini_warning(const struct aiectr_ini *ini, size_t index)
{
	return aiectr_messages_get(&ini->warnings, index);
}

int aiectr_plan_apply_ini(struct aiectr_plan *plan, const struct aiectr_ini *ini)
{
	if (!ini->metric)
		return 0;
	if (!strcmp(ini->metric, "off"))
		return aiectr_bad_input("%s is off, which leaves nothing to measure",
					ini->metric_place);
	return aiectr_plan_set_metric(plan, ini->metric);
}
