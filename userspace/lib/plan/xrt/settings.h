/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The settings of an xrt.ini as XRT sees them, and the warnings about those we cannot honour. */
#ifndef AIECTR_PLAN_XRT_SETTINGS_H
#define AIECTR_PLAN_XRT_SETTINGS_H

#include <limits.h>

#include "plan/xrt/ini_syntax.h"

#define AIECTR_XRT_ITEM_SIZE 128

struct aiectr_xrt_settings {
	/* The path is empty if there is no file. */
	char path[PATH_MAX];
	struct aiectr_xrt_file file;
	struct aiectr_messages warnings;
};

/* A value, and the words that tell a user where it is. */
struct aiectr_xrt_value {
	const char *text;
	char place[AIECTR_MESSAGE_SIZE];
};

/*
 * For a setting that we act on. As in XRT, a variable of its name overrides the file. Unlike in XRT,
 * the name may be in any letter case. The text of an absent one is empty.
 */
struct aiectr_xrt_value aiectr_xrt_look_up(struct aiectr_xrt_settings *settings, const char *name);
/* Takes the next item of a list with ';' between them, without its blanks. False past the last. */
bool aiectr_xrt_next_item(const char **rest, char item[AIECTR_XRT_ITEM_SIZE]);
bool aiectr_xrt_is_off(const char *text);

/* Adds a warning, unless there are too many already. */
AIECTR_PRINTF(2)
void aiectr_xrt_warn(struct aiectr_xrt_settings *settings, const char *format, ...);
/* @item may be NULL, for all that is at @place. */
void aiectr_xrt_not_honoured(struct aiectr_xrt_settings *settings, const char *place,
			     const char *item, const char *why);
/* Warns of each setting that begins with @prefix, unless @is_read says so of its name. */
void aiectr_xrt_warn_of_unread(struct aiectr_xrt_settings *settings, const char *prefix,
			       bool (*is_read)(const char *name), const char *why);

#endif /* AIECTR_PLAN_XRT_SETTINGS_H */
