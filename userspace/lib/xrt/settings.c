// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>
#include <strings.h>

#include "xrt/settings.h"

#define MOST_WARNINGS 20

static struct aiectr_xrt_value in_file(const struct aiectr_xrt_settings *settings,
				       const struct aiectr_setting *setting)
{
	struct aiectr_xrt_value value = { .text = setting->value };

	aiectr_text_append(value.place, sizeof(value.place), "%s: line %zu: %s", settings->path,
			   setting->line, setting->name);
	return value;
}

struct aiectr_xrt_value aiectr_xrt_look_up(const struct aiectr_xrt_settings *settings,
					   const char *name)
{
	const struct aiectr_setting *setting = aiectr_ini_file_find(&settings->file, name);
	struct aiectr_xrt_value value = { .text = getenv(name) };

	if (!value.text || !*value.text)
		return setting ? in_file(settings, setting) :
				 (struct aiectr_xrt_value){ .text = "" };
	snprintf(value.place, sizeof(value.place), "the environment variable %s", name);
	return value;
}

bool aiectr_xrt_next_item(const char **rest, char item[AIECTR_XRT_ITEM_SIZE])
{
	const char *next = *rest + strspn(*rest, "; \t");
	size_t length = 0;

	for (; *next && *next != ';'; next++) {
		if (*next != ' ' && *next != '\t' && length < AIECTR_XRT_ITEM_SIZE - 1)
			item[length++] = *next;
	}
	item[length] = '\0';
	*rest = next;
	return length;
}

bool aiectr_xrt_asks_for_nothing(const char *text)
{
	return !*text || !strcasecmp(text, "off") || !strcasecmp(text, "all:off");
}

void aiectr_xrt_not_honoured(struct aiectr_xrt_settings *settings, const char *place,
			     const char *item, const char *why)
{
	struct aiectr_messages *warnings = &settings->warnings;

	if (warnings->count >= MOST_WARNINGS)
		aiectr_messages_add(warnings, "%s: more settings are not honoured",
				    *settings->path ? settings->path : "the environment");
	else if (item)
		aiectr_messages_add(warnings, "%s: '%s' is not honoured: %s", place, item, why);
	else
		aiectr_messages_add(warnings, "%s is not honoured: %s", place, why);
}

void aiectr_xrt_name_the_rest(struct aiectr_xrt_settings *settings, const char *prefix,
			      bool (*is_read)(const char *name), const char *why)
{
	for (size_t i = 0; i < settings->file.count; i++) {
		const struct aiectr_setting *setting = &settings->file.settings[i];

		if (!strncasecmp(setting->name, prefix, strlen(prefix)) &&
		    !is_read(setting->name) && !aiectr_xrt_asks_for_nothing(setting->value))
			aiectr_xrt_not_honoured(settings, in_file(settings, setting).place, NULL,
						why);
	}
}
