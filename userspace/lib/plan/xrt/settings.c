// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Looks up the settings of an xrt.ini, and warns of those that are not honoured. */

#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>

#include "plan/xrt/settings.h"

#define MAX_WARNINGS 20

static struct aiectr_xrt_value in_file(const struct aiectr_xrt_settings *settings,
				       const struct aiectr_xrt_setting *setting)
{
	struct aiectr_xrt_value value = { .text = setting->value };

	aiectr_text_append(value.place, sizeof(value.place), "%s: line %zu: %s", settings->path,
			   setting->line, setting->name);
	return value;
}

/* Of names that differ only in case, the one that XRT reads is taken, or else the first. */
static const struct aiectr_xrt_setting *find(struct aiectr_xrt_settings *settings, const char *name)
{
	const struct aiectr_xrt_setting *all = settings->file.settings, *found = NULL;

	for (size_t i = 0; i < settings->file.count; i++) {
		if (found ? all[i].section && !strcmp(all[i].name, name) :
			    !strcasecmp(all[i].name, name))
			found = &all[i];
	}
	for (size_t i = 0; i < settings->file.count; i++) {
		if (&all[i] != found && !strcasecmp(all[i].name, name))
			aiectr_xrt_not_honoured(settings, in_file(settings, &all[i]).place, NULL,
						"another line sets it too");
	}
	return found;
}

struct aiectr_xrt_value aiectr_xrt_look_up(struct aiectr_xrt_settings *settings, const char *name)
{
	const struct aiectr_xrt_setting *setting = find(settings, name);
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

bool aiectr_xrt_is_off(const char *text)
{
	return !*text || !strcasecmp(text, "off") || !strcasecmp(text, "all:off");
}

void aiectr_xrt_warn(struct aiectr_xrt_settings *settings, const char *format, ...)
{
	char text[2 * AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	if (settings->warnings.count < MAX_WARNINGS)
		aiectr_messages_add(&settings->warnings, "%s", text);
	else
		aiectr_messages_add(&settings->warnings, "%s: more settings are not honoured",
				    *settings->path ? settings->path : "the environment");
}

void aiectr_xrt_not_honoured(struct aiectr_xrt_settings *settings, const char *place,
			     const char *item, const char *why)
{
	if (item)
		aiectr_xrt_warn(settings, "%s: '%s' is not honoured: %s", place, item, why);
	else
		aiectr_xrt_warn(settings, "%s is not honoured: %s", place, why);
}

void aiectr_xrt_warn_of_unread(struct aiectr_xrt_settings *settings, const char *prefix,
			       bool (*is_read)(const char *name), const char *why)
{
	for (size_t i = 0; i < settings->file.count; i++) {
		const struct aiectr_xrt_setting *setting = &settings->file.settings[i];

		if (!strncasecmp(setting->name, prefix, strlen(prefix)) &&
		    !is_read(setting->name) && !aiectr_xrt_is_off(setting->value))
			aiectr_xrt_not_honoured(settings, in_file(settings, setting).place, NULL,
						why);
	}
}
