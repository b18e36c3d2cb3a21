/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_H
#define AIECTR_OUTPUT_H

#include "cli.h"

/* -o, with --format for text and JSON; for Markdown as well; and for every format. */
extern const struct option_spec output_options, page_output_options, report_output_options;
extern const struct option_spec output_option, format_option;

enum aiectr_format chosen_format(const struct options *options);

/* Where a report goes: a file, or standard output. */
struct output {
	const char *path;
	FILE *stream;
	bool created;
	bool begun;
	/* The stream is of @draft, which will take the place of @target. */
	char *draft;
	char *target;
};

/* Each returns an exit status. An existing file keeps its content until output_begin(). */
int output_open(struct output *output, const char *path);
int output_begin(struct output *output);
/* Instead, for a file that others read at any time: it is replaced as a whole when it is closed. */
int output_begin_draft(struct output *output);
int output_close(struct output *output);

bool is_same_file(const char *path, const char *other);
/* Whether it goes to the regular file @path. */
bool output_is_file(const struct output *output, const char *path);
/* Fails if it does, since that is an input. @why is such as "that is the recording". */
int output_spare(const struct output *output, const char *path, const char *why);
/* Likewise for the files of @estimate, which may be NULL; and for those that the @options name. */
int output_spare_sources(const struct output *output, const struct aiectr_estimate *estimate);
int output_spare_inputs(const struct output *output, const struct options *options);
/* Whether a reader of standard error sees the output too. */
bool output_is_stderr(const struct output *output);

#endif /* AIECTR_OUTPUT_H */
