/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_XRT_INI_SYNTAX_H
#define AIECTR_PLAN_XRT_INI_SYNTAX_H

#include "base/whole_file.h"

/* The characters that XRT trims from lines, names and values. */
#define AIECTR_XRT_SPACE " \t\n\v\f\r"

struct aiectr_xrt_setting {
	/* The section is NULL before the first [Section]. */
	const char *section;
	const char *key;
	/* The value has lost the quotes around it, if @quoted. */
	const char *value;
	bool quoted;
	/* The name has the form Section.key. */
	char *name;
	size_t line;
};

struct aiectr_xrt_file {
	/* The settings point into this text. */
	struct aiectr_whole_file text;
	struct aiectr_xrt_setting *settings;
	size_t count;
	/* Why XRT would take no setting from a file that we could read; otherwise empty. */
	char rejection[AIECTR_MESSAGE_SIZE];
};

/* The caller frees @file, also after a failure. */
int aiectr_xrt_file_load(const char *path, struct aiectr_xrt_file *file);
void aiectr_xrt_file_free(struct aiectr_xrt_file *file);

#endif /* AIECTR_PLAN_XRT_INI_SYNTAX_H */
