// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds which of AMD's profilers XRT would switch on, reading each setting exactly as XRT does. */

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "plan/xrt/profilers.h"

/* This includes the no-break space, which text from a web page may have and XRT does not trim. */
#define BLANKS	AIECTR_XRT_SPACE "\xc2\xa0"
#define NO_FILE "from this directory, its value names no file"

static const struct profiler {
	const char *name;
	/* The profiler is on if the value names a file that exists. Otherwise it is a boolean. */
	bool is_path;
} profilers[AIECTR_XRT_PROFILERS] = {
	{ .name = "Debug.aie_dtrace" },
	{ .name = "Debug.aie_profile" },
	{ .name = "Debug.aie_trace" },
	{ .name = "Debug.dtrace_control_file_path", .is_path = true },
};

/*
 * Boost reads a boolean as the number 0 or 1. Failing that, it reads a word from where the number
 * ended. So "01", "+1" and even "2true" are true.
 */
static bool is_true_in_file(const char *text)
{
	char *end;
	long number = strtol(text, &end, 10);

	if (end != text && (number == 0 || number == 1))
		return number && !*end;
	if (end == text && (*end == '+' || *end == '-'))
		end++;
	return !strcmp(end + strspn(end, AIECTR_XRT_SPACE), "true");
}

/* Whether a person would take @text for true, in any quotes and before any comment. */
static bool looks_true(const char *text)
{
	static const char *const words[] = { "true", "1", "yes", "on" };
	size_t length;

	text += strspn(text, BLANKS "\"'");
	length = strcspn(text, BLANKS "\"';#");
	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		if (length == strlen(words[i]) && !strncasecmp(text, words[i], length))
			return true;
	}
	return false;
}

/* Returns why XRT leaves @profiler off in spite of @setting, or NULL if it is on. */
static const char *why_ignored(const struct profiler *profiler,
			       const struct aiectr_xrt_setting *setting)
{
	if (!setting->section)
		return "expected the key alone, under [Debug]";
	if (strcmp(setting->name, profiler->name) != 0)
		return "expected [Debug], and the key in lower case with only ASCII blanks around it";
	if (profiler->is_path)
		return access(setting->value, F_OK) ? NO_FILE : NULL;
	if (setting->quoted || !is_true_in_file(setting->value))
		return "expected true or 1, without quotes or a comment";
	return NULL;
}

static bool looks_like(const char *text, const char *name)
{
	size_t length = strlen(name);

	text += strspn(text, BLANKS);
	return !strncasecmp(text, name, length) && !text[length + strspn(text + length, BLANKS)];
}

/* Also matches a key that is under the wrong section, or under none. */
static bool is_meant_for(const struct profiler *profiler, const struct aiectr_xrt_setting *setting)
{
	return looks_like(setting->key, strchr(profiler->name, '.') + 1) ||
	       looks_like(setting->key, profiler->name);
}

static bool is_on_in_file(struct aiectr_xrt_settings *settings, const struct profiler *profiler)
{
	const struct aiectr_xrt_file *file = &settings->file;
	bool on = false;

	for (size_t i = 0; i < file->count && !*file->rejection; i++) {
		const struct aiectr_xrt_setting *setting = &file->settings[i];
		const char *why;

		if (!is_meant_for(profiler, setting))
			continue;
		why = why_ignored(profiler, setting);
		on |= !why;
		if (why && (profiler->is_path ? *setting->value : looks_true(setting->value)))
			aiectr_xrt_warn(settings, "%s: line %zu: XRT ignores %s: %s",
					settings->path, setting->line, setting->name, why);
	}
	return on;
}

static bool is_on_in_variable(struct aiectr_xrt_settings *settings, const struct profiler *profiler,
			      const char *value)
{
	bool on = profiler->is_path ? !access(value, F_OK) : !strcmp(value, "true");

	if (!on && (profiler->is_path || looks_true(value)))
		aiectr_xrt_warn(settings, "XRT ignores the environment variable %s: %s",
				profiler->name, profiler->is_path ? NO_FILE : "expected true");
	return on;
}

void aiectr_xrt_find_profilers(struct aiectr_xrt_settings *settings,
			       struct aiectr_xrt_profiler found[AIECTR_XRT_PROFILERS + 1])
{
	for (size_t i = 0; i < ARRAY_SIZE(profilers); i++) {
		const struct profiler *profiler = &profilers[i];
		const char *variable = getenv(profiler->name);
		bool has_variable = variable && *variable;

		if (has_variable ? is_on_in_variable(settings, profiler, variable) :
				   is_on_in_file(settings, profiler))
			*found++ = (struct aiectr_xrt_profiler){ .setting = profiler->name,
								 .from_environment = has_variable };
	}
	found->setting = NULL;
}
