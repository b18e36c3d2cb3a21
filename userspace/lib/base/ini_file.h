/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_INI_FILE_H
#define AIECTR_BASE_INI_FILE_H

#include "base/whole_file.h"

struct aiectr_setting {
	/* The name has the form section.key. */
	char *name;
	const char *value;
	size_t line;
};

struct aiectr_ini_file {
	/* The settings' values point into this text. */
	struct aiectr_whole_file text;
	struct aiectr_setting *settings;
	size_t count;
};

/* The caller frees @file, also after a failure. */
int aiectr_ini_file_load(const char *path, struct aiectr_ini_file *file);
/* Parses a file that is already in memory. @path is used only in messages. */
int aiectr_ini_file_parse(const char *path, const char *text, struct aiectr_ini_file *file);
/* Letter case does not count. */
const struct aiectr_setting *aiectr_ini_file_find(const struct aiectr_ini_file *file,
						  const char *name);
/* A clean text, without comments, that gives the same settings. The caller frees it. */
char *aiectr_ini_file_format(const struct aiectr_ini_file *file);
void aiectr_ini_file_free(struct aiectr_ini_file *file);

#endif /* AIECTR_BASE_INI_FILE_H */
