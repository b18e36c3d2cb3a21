/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_H
#define AIECTR_OUTPUT_H

#include "cli.h"

/* -o, with --format for text and JSON; for Markdown as well; and for every format. */
extern const struct option_spec output_options, report_output_options;
/* -o, with --format for text, JSON and Prometheus. */
extern const struct option_spec metrics_output_options;
extern const struct option_spec output_option, format_option, detail_option;

/* Parses a --format that must be named in @formats, which the error repeats. */
int parse_among(const char *formats, const char *name, struct option_value *value);
/* Without --format, takes it from the ending of -o, such as ".html". Returns an exit status. */
int infer_format(struct options *options);
enum aiectr_format chosen_format(const struct options *options);

/* Where a report goes: a file, or standard output. */
struct output {
	const char *path;
	FILE *stream;
	bool created;
	bool begun;
	/*
	 * If set, the stream writes the temporary file @draft, which replaces @target at closing.
	 */
	char *draft;
	char *target;
};

/*
 * Each returns an exit status. An existing file keeps its content until output_begin(). Opening
 * and beginning both refuse an input of the command; opening also refuses a file of a known kind
 * that the command does not write, such as a recording or a dump.
 */
int output_open(struct output *output, const char *path);
/* Refuses an input sooner than output_begin() would; with @more, a file that those options name. */
int output_check(const struct output *output, const struct options *more);
int output_begin(struct output *output);
/* As output_begin(), for a file that others may read at any time: it is replaced at closing. */
int output_begin_draft(struct output *output);
int output_close(struct output *output);

bool is_same_file(const char *path, const char *other);
/* Whether the output goes to the regular file @path. */
bool output_is_file(const struct output *output, const char *path);
/* Whether a reader of standard error sees the output too. */
bool output_is_stderr(const struct output *output);

#endif /* AIECTR_OUTPUT_H */
