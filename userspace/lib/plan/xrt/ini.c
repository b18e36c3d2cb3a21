// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Interprets an xrt.ini: the metrics, any profiler of AMD's that takes the counters, and what is
 * not honoured.
 */

#include <json.h>
#include <stdlib.h>
#include <strings.h>

#include "plan/xrt/ini.h"
#include "plan/xrt/profile_settings.h"
#include "plan/xrt/search.h"

#define DTRACE_SECTION "AIE_dtrace_settings."
#define METRIC_SETTING DTRACE_SECTION "tile_based_aie_metrics"
#define JSON_SETTING   "Debug.profiling_runtime_config"
#define JSON_GROUP     "control_instrumentation"
#define JSON_METRIC    "aie_tile"

struct aiectr_ini {
	struct aiectr_xrt_settings settings;
	struct aiectr_xrt_profiler profilers[AIECTR_XRT_PROFILERS + 1];
	/* A shipped set's name, "off" or NULL. @metric_place says where it was set. */
	const char *metric;
	char metric_place[AIECTR_MESSAGE_SIZE];
	struct aiectr_xrt_profile profile;
};

static const char *metric_named(const char *name)
{
	static const char *const names[] = { "compute_io_bound", "compute_io_stalls", "off" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (!strcasecmp(names[i], name))
			return names[i];
	}
	return NULL;
}

static bool is_all_or_column(const char *item, const char *colon)
{
	return !colon || item + strspn(item, AIECTR_DIGITS) == colon ||
	       (colon - item == 3 && !strncasecmp(item, "all", 3));
}

/* @item is all:NAME, COLUMN:NAME or NAME. As for AMD, the first known name wins on all tiles. */
static void take_item(struct aiectr_ini *ini, const struct aiectr_xrt_value *value, const char *item)
{
	const char *colon = strrchr(item, ':');
	const char *metric = metric_named(colon ? colon + 1 : item);
	const char *why = NULL;

	if (metric && !ini->metric) {
		ini->metric = metric;
		memcpy(ini->metric_place, value->place, sizeof(value->place));
	}
	if (!metric)
		why = "unknown metric for this setting; expected compute_io_bound, compute_io_stalls or off. Other sets go under [AIE_profile_settings]";
	else if (metric != ini->metric)
		why = "an earlier item has chosen the metric";
	else if (!is_all_or_column(item, colon))
		why = "its metric is taken, but only --tiles chooses tiles";
	if (why)
		aiectr_xrt_not_honoured(&ini->settings, value->place, item, why);
}

static void take_metrics(struct aiectr_ini *ini, const struct aiectr_xrt_value *value)
{
	char item[AIECTR_XRT_ITEM_SIZE];

	for (const char *rest = value->text; aiectr_xrt_next_item(&rest, item);)
		take_item(ini, value, item);
}

/* Returns whether the group has a metric, which then overrides the other setting, known or not. */
static bool take_json_group(struct aiectr_ini *ini, const char *place, struct json_object *group)
{
	struct json_object_iter member;
	bool has_metric = false;

	json_object_object_foreachC(group, member) {
		struct aiectr_xrt_value value = {
			.text = member.val ? json_object_get_string(member.val) : ""
		};

		aiectr_text_append(value.place, sizeof(value.place), "%s: " JSON_GROUP ".%s", place,
				   member.key);
		if (!strcasecmp(member.key, JSON_METRIC)) {
			take_metrics(ini, &value);
			has_metric |= *value.text != '\0';
		} else if (!aiectr_xrt_is_off(value.text)) {
			aiectr_xrt_not_honoured(&ini->settings, value.place, NULL,
						"only " JSON_METRIC " is read");
		}
	}
	return has_metric;
}

static struct json_object *parse_json(struct aiectr_ini *ini, const struct aiectr_xrt_value *value)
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
	aiectr_xrt_not_honoured(&ini->settings, value->place, NULL, why);
	return NULL;
}

static bool take_json(struct aiectr_ini *ini)
{
	struct aiectr_xrt_value value = aiectr_xrt_look_up(&ini->settings, JSON_SETTING);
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
			aiectr_xrt_not_honoured(&ini->settings, place, NULL,
						"only the object " JSON_GROUP " is read");
	}
	json_object_put(root);
	return has_metric;
}

static bool is_the_metric(const char *name)
{
	return !strcasecmp(name, METRIC_SETTING);
}

static int interpret(struct aiectr_ini *ini, bool named)
{
	struct aiectr_xrt_value metrics = aiectr_xrt_look_up(&ini->settings, METRIC_SETTING);

	if (!take_json(ini))
		take_metrics(ini, &metrics);
	aiectr_xrt_warn_of_unread(&ini->settings, DTRACE_SECTION, is_the_metric,
				  "of this section, only tile_based_aie_metrics is read");
	aiectr_xrt_warn_of_unread(&ini->settings, "tile_based_", is_the_metric,
				  "expected a [Section] above it");

	/*
	 * aie_profile's settings count only in a file that the user named. Elsewhere they are for
	 * AMD's profiler.
	 */
	return named ? aiectr_xrt_profile_read(&ini->settings, &ini->profile) : 0;
}

static int read_file(struct aiectr_xrt_settings *settings)
{
	/* /dev/null is the usual way to ask for no settings. */
	if (!strcmp(settings->path, "/dev/null"))
		return 0;
	if (aiectr_xrt_file_load(settings->path, &settings->file))
		return -1;
	if (*settings->file.rejection)
		aiectr_xrt_warn(settings, "%s: XRT ignores the whole file: %s", settings->path,
				settings->file.rejection);
	return 0;
}

/* The application's XRT may be older than 2.25, so check the file that such an XRT reads too. */
static void warn_of_older_profilers(struct aiectr_xrt_settings *older, struct aiectr_ini *ini)
{
	struct aiectr_xrt_profiler found[AIECTR_XRT_PROFILERS + 1] = { 0 };

	if (!read_file(older))
		aiectr_xrt_find_profilers(older, found);
	for (const struct aiectr_xrt_profiler *profiler = found; profiler->setting; profiler++) {
		if (!profiler->from_environment)
			aiectr_xrt_warn(&ini->settings,
					"%s: %s switches on AMD's profiler under an XRT before 2.25. That takes the same counters, so remove it",
					older->path, profiler->setting);
	}
	aiectr_xrt_file_free(&older->file);
	aiectr_messages_free(&older->warnings);
}

static struct aiectr_ini *load(const char *path, const char *command)
{
	struct aiectr_ini *ini = aiectr_calloc(1, sizeof(*ini));
	struct aiectr_xrt_settings older = { 0 };
	int err = 0;

	if (!ini)
		return NULL;
	if (path)
		snprintf(ini->settings.path, sizeof(ini->settings.path), "%s", path);
	else
		aiectr_xrt_search(command, ini->settings.path, older.path, &ini->settings.warnings);
	if (*older.path)
		warn_of_older_profilers(&older, ini);

	if (path || *ini->settings.path)
		err = read_file(&ini->settings);
	if (!err)
		aiectr_xrt_find_profilers(&ini->settings, ini->profilers);
	if (err || interpret(ini, path)) {
		aiectr_ini_free(ini);
		return NULL;
	}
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
	aiectr_xrt_file_free(&ini->settings.file);
	aiectr_messages_free(&ini->settings.warnings);
	aiectr_xrt_profile_free(&ini->profile);
	free(ini);
}

const char *aiectr_ini_path(const struct aiectr_ini *ini)
{
	return ini && *ini->settings.path ? ini->settings.path : NULL;
}

const char *aiectr_ini_profiler(const struct aiectr_ini *ini)
{
	return ini ? ini->profilers->setting : NULL;
}

const struct aiectr_xrt_profiler *aiectr_ini_profilers(const struct aiectr_ini *ini)
{
	return ini->profilers;
}

const char *aiectr_ini_warning(const struct aiectr_ini *ini, size_t index)
{
	return ini ? aiectr_messages_get(&ini->settings.warnings, index) : NULL;
}

int aiectr_plan_apply_ini(struct aiectr_plan *plan, const struct aiectr_ini *ini)
{
	if (aiectr_require(plan && ini))
		return -1;
	if (!ini->metric)
		return 0;
	if (!strcmp(ini->metric, "off"))
		return aiectr_bad_input("%s is off, which leaves nothing to measure",
					ini->metric_place);
	return aiectr_plan_set_metric(plan, ini->metric);
}

bool aiectr_ini_has_profile_sets(const struct aiectr_ini *ini)
{
	return ini && ini->profile.count;
}

uint64_t aiectr_ini_profile_interval_ns(const struct aiectr_ini *ini)
{
	return ini ? ini->profile.interval_ns : 0;
}

int aiectr_plan_add_profile_sets(struct aiectr_plan *plan, const struct aiectr_ini *ini)
{
	if (aiectr_require(plan && ini))
		return -1;
	return aiectr_xrt_profile_add_sets(&ini->profile, plan);
}
