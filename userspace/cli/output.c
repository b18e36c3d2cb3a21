// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Opens the output early, so that a bad path shows before the measurement, but truncates it late,
 * so that a run that fails to start leaves an existing file as it was.
 */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "inputs.h"
#include "output.h"

static const char *const format_names[] = {
	[AIECTR_FORMAT_TEXT] = "text",
	[AIECTR_FORMAT_JSON] = "json",
	[AIECTR_FORMAT_CSV] = "csv",
	[AIECTR_FORMAT_MARKDOWN] = "markdown",
	[AIECTR_FORMAT_HTML] = "html",
	[AIECTR_FORMAT_TRACE] = "trace",
	[AIECTR_FORMAT_PROMETHEUS] = "prometheus",
	[AIECTR_FORMAT_FOLDED] = "folded",
	[AIECTR_FORMAT_JUNIT] = "junit",
};

#define PLAIN_FORMATS  "text or json"
#define REPORT_FORMATS "text or json, or else csv, markdown, html, trace, prometheus or folded"

int parse_among(const char *formats, const char *name, struct option_value *value)
{
	for (int format = AIECTR_FORMAT_TEXT; format <= AIECTR_FORMAT_JUNIT; format++) {
		if (strcasecmp(value->text, format_names[format]) != 0)
			continue;
		value->number = format;
		if (strstr(formats, format_names[format]))
			return 0;
	}
	return fail(STATUS_BAD_INPUT, "--%s: '%s' is %s; expected %s", name, value->text,
		    value->number ? "not for this command" : "unknown", formats);
}

static int parse_plain_format(const char *name, struct option_value *value)
{
	return parse_among(PLAIN_FORMATS, name, value);
}

static int parse_metrics_format(const char *name, struct option_value *value)
{
	return parse_among("text, json or prometheus", name, value);
}

static int parse_report_format(const char *name, struct option_value *value)
{
	return parse_among(REPORT_FORMATS, name, value);
}

const struct option_spec format_option = {
	"format",
	.value = "F",
	.help = "text (default) or json",
	.parse = parse_plain_format,
};
static const struct option_spec metrics_format_option = {
	"format",
	.value = "F",
	.help = "text (default), json or prometheus",
	.parse = parse_metrics_format,
};
static const struct option_spec report_format_option = {
	"format",
	.value = "F",
	.help = "text, json, csv, markdown, html, trace, prometheus or folded",
	.parse = parse_report_format,
};
const struct option_spec output_option = {
	"output",
	.letter = 'o',
	.value = "FILE",
	.help = "write there, in the format that its ending names",
};
const struct option_spec detail_option = {
	"detail",
	.help = "print every section of a text report",
};
const struct option_spec output_options = OPTION_GROUP(&format_option, &output_option);
const struct option_spec metrics_output_options = OPTION_GROUP(&metrics_format_option,
							       &output_option);
const struct option_spec report_output_options = OPTION_GROUP(&report_format_option, &detail_option,
							      &output_option);

static const char *format_of_ending(const char *path)
{
	static const struct {
		const char *ending, *format;
	} endings[] = {
		{ ".json", "json" }, { ".csv", "csv" },		{ ".md", "markdown" },
		{ ".html", "html" }, { ".prom", "prometheus" }, { ".folded", "folded" },
		{ ".xml", "junit" },
	};
	const char *ending = path ? strrchr(path, '.') : NULL;

	for (size_t i = 0; ending && i < ARRAY_SIZE(endings); i++) {
		if (!strcasecmp(ending, endings[i].ending))
			return endings[i].format;
	}
	return NULL;
}

int infer_format(struct options *options)
{
	const char *path = option(options, &output_option).text;
	const char *format = format_of_ending(path);

	for (size_t i = 0; format && i < options->count; i++) {
		if (options->values[i].given || strcmp(options->specs[i]->name, "format") != 0)
			continue;
		options->values[i] = (struct option_value){ .given = true, .text = format };
		if (options->specs[i]->parse("format", &options->values[i]))
			return fail(STATUS_BAD_INPUT,
				    "the ending of %s chose that format; change it, or give --format",
				    path);
	}
	return 0;
}

enum aiectr_format chosen_format(const struct options *options)
{
	for (size_t i = 0; i < options->count; i++) {
		if (options->values[i].given && !strcmp(options->specs[i]->name, "format"))
			return options->values[i].number;
	}
	return AIECTR_FORMAT_TEXT;
}

static int output_failure(const struct output *output, int status)
{
	return fail(status, "%s: %s", output->path, strerror(errno));
}

static int refuse(const struct output *output, const char *why)
{
	return fail(STATUS_BAD_INPUT, "%s: %s; expected another file to write", output->path, why);
}

int output_check(const struct output *output, const struct options *more)
{
	const char *role;
	struct stat file;

	if (!output->path || fstat(fileno(output->stream), &file) || !S_ISREG(file.st_mode))
		return 0;
	role = more ? named_input_role(more, &file) : input_role(&file);
	return role ? refuse(output, role) : 0;
}

int output_open(struct output *output, const char *path)
{
	const char *kind;
	int fd;

	*output = (struct output){ .stream = stdout };
	if (!path || !strcmp(path, "-"))
		return 0;

	kind = kind_to_keep(path);
	if (kind)
		return fail(STATUS_BAD_INPUT, "%s: that is %s; expected another file to write",
			    path, kind);
	output->path = path;
	fd = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
	output->created = fd >= 0;
	if (fd < 0 && errno == EEXIST)
		fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
	output->stream = fd < 0 ? NULL : fdopen(fd, "w");
	return output->stream ? output_check(output, NULL) :
				output_failure(output, STATUS_BAD_INPUT);
}

int output_begin(struct output *output)
{
	/* An input may have been found and read since the output was opened. */
	if (output_check(output, NULL))
		return STATUS_BAD_INPUT;
	output->begun = true;
	/* EINVAL is a pipe or a device, which has nothing to cut. */
	if (output->path && ftruncate(fileno(output->stream), 0) && errno != EINVAL)
		return output_failure(output, STATUS_CANNOT_MEASURE);
	return 0;
}

/* The draft's name has another ending than the target's, so that a metrics collector skips it. */
static FILE *open_draft(struct output *output, const struct stat *like)
{
	FILE *stream = NULL;
	char *draft;
	int fd;

	output->target = realpath(output->path, NULL);
	if (!output->target || asprintf(&draft, "%s.XXXXXX", output->target) < 0)
		return NULL;
	fd = mkostemp(draft, O_CLOEXEC);
	/* Only root may give a file away. */
	if (fd >= 0 &&
	    (!fchown(fd, like->st_uid, like->st_gid) || !fchown(fd, (uid_t)-1, like->st_gid) ||
	     errno == EPERM) &&
	    !fchmod(fd, like->st_mode & 0777))
		stream = fdopen(fd, "w");
	if (stream) {
		output->draft = draft;
		return stream;
	}
	if (fd >= 0) {
		close(fd);
		unlink(draft);
	}
	free(draft);
	return NULL;
}

int output_begin_draft(struct output *output)
{
	struct stat old;
	FILE *stream;

	if (!output->path || fstat(fileno(output->stream), &old) || !S_ISREG(old.st_mode))
		return output_begin(output);
	if (output_check(output, NULL))
		return STATUS_BAD_INPUT;
	stream = open_draft(output, &old);
	if (!stream) {
		warn("no file can be made beside the output, so it is written in place, where a reader may see half of it");
		return output_begin(output);
	}
	fclose(output->stream);
	output->stream = stream;
	return 0;
}

/* A file that is mounted by itself, as in a container, cannot be replaced, and gets a copy. */
static int replace_target(const struct output *output)
{
	off_t size = ftell(output->stream), done = 0;
	int fd;

	if (!rename(output->draft, output->target))
		return 0;
	if (errno != EBUSY && errno != EPERM)
		return -1;
	fd = open(output->target, O_WRONLY | O_CLOEXEC | O_TRUNC);
	if (fd < 0)
		return -1;
	while (done < size && sendfile(fd, fileno(output->stream), &done, size - done) > 0)
		;
	return close(fd) || done < size ? -1 : unlink(output->draft);
}

static int close_draft(struct output *output)
{
	/* If writing the draft failed, the writer has printed the reason. */
	int status = ferror(output->stream) || ftell(output->stream) <= 0 ? STATUS_CANNOT_MEASURE :
									    0;

	if (!status &&
	    (fflush(output->stream) || fsync(fileno(output->stream)) || replace_target(output)))
		status = output_failure(output, STATUS_CANNOT_MEASURE);
	if (status)
		unlink(output->draft);
	output->begun = !status;
	free(output->draft);
	output->draft = NULL;
	return status;
}

int output_close(struct output *output)
{
	int status = output->draft ? close_draft(output) : 0;

	free(output->target);
	output->target = NULL;
	if (output->created && !output->begun)
		unlink(output->path);
	if (output->path && output->stream && fclose(output->stream) && !status)
		return output_failure(output, STATUS_CANNOT_MEASURE);
	return status;
}

bool is_same_file(const char *path, const char *other)
{
	struct stat a, b;

	return !stat(path, &a) && !stat(other, &b) && is_same_inode(&a, &b);
}

bool output_is_stderr(const struct output *output)
{
	struct stat ours, errors;

	if (fstat(fileno(output->stream), &ours) || fstat(STDERR_FILENO, &errors))
		return false;
	/* A pipe to a pager or to tee ends on the terminal too. */
	return is_same_inode(&ours, &errors) || (S_ISFIFO(ours.st_mode) && isatty(STDERR_FILENO));
}

bool output_is_file(const struct output *output, const char *path)
{
	struct stat a, b;

	return output->path && !stat(path, &a) && !fstat(fileno(output->stream), &b) &&
	       S_ISREG(a.st_mode) && is_same_inode(&a, &b);
}
