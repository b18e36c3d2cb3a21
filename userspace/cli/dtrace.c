// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr dtrace */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "design.h"
#include "setup.h"

#define DEFAULT_CT_FILE "aiectr.ct"
/* These need no quotes in a shell. */
#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-./_"

static const struct option_spec minimal_option = {
	"minimal",
	.help = "leave out the shims' counters and the cross-check",
};
static const struct option_spec file_option = {
	"output",
	.letter = 'o',
	.value = "FILE",
	.help = "default: " DEFAULT_CT_FILE "; - for standard output",
};

static void print_shell_word(const char *word, FILE *stream)
{
	if (!word[strspn(word, PLAIN_CHARACTERS)]) {
		fputs(word, stream);
		return;
	}
	fputc('\'', stream);
	for (; *word; word++) {
		if (*word == '\'')
			fputs("'\\'", stream);
		fputc(*word, stream);
	}
	fputc('\'', stream);
}

/*
 * As root, XRT 2.25 reads no xrt.ini in the working directory, and older releases take no path from
 * a variable. So both forms are given. AMD's aie_dtrace would replace our CT file with its own.
 */
static void print_settings(const char *path, FILE *ini_stream)
{
	const char *const settings[][2] = {
		{ "aie_dtrace", "false" },
		{ "dtrace_control_file_path", path },
		{ "dtrace_output_json_format", "true" },
		{ "dtrace_coalesce_result", "true" },
	};
	const size_t count = sizeof(settings) / sizeof(*settings);

	fputs("[Debug]\n", ini_stream);
	for (size_t i = 0; i < count; i++)
		fprintf(ini_stream, "%s = %s\n", settings[i][0], settings[i][1]);
	fflush(ini_stream);

	say("an xrt.ini may have [Debug] only once. As root, XRT 2.25 and later read only the one beside the program. They also take variables:");
	fputs("env", stderr);
	for (size_t i = 0; i < count; i++) {
		fprintf(stderr, " Debug.%s=", settings[i][0]);
		print_shell_word(settings[i][1], stderr);
	}
	fputs(" ./app\n", stderr);
}

/* An earlier CT file stays, unless there is a whole new one. */
static int save(const struct options *options, const char *text)
{
	struct option_value file = option(options, &file_option);
	const char *path = file.given ? file.text : DEFAULT_CT_FILE;
	struct output output = { 0 };
	int status = output_open(&output, path);
	bool to_stdout = !output.path || is_same_file(path, "/dev/stdout");

	if (!status)
		status = output_begin_draft(&output);
	if (!status && (fputs(text, output.stream) < 0 || fflush(output.stream)))
		status = fail(STATUS_CANNOT_MEASURE, "%s: cannot write the CT file: %s", path,
			      strerror(errno));
	if (output_close(&output) && !status)
		status = STATUS_CANNOT_MEASURE;
	if (status)
		return status;

	if (to_stdout)
		say("these lines of xrt.ini switch it on:");
	else
		say("wrote %s; these lines of xrt.ini switch it on:", path);
	print_settings(to_stdout ? DEFAULT_CT_FILE : path, to_stdout ? stderr : stdout);
	return 0;
}

static void warn_of_stalls(struct aiectr_plan *plan)
{
	say("warning: %s. Counting compute_io_stalls instead, which needs no PCs. For compute_io_bound, " PC_FILE_SOURCES,
	    aiectr_error_message());
}

static int write_script(const struct options *options, struct aiectr_plan *plan,
			const struct aiectr_estimate *code)
{
	int status = load_default_pcs(plan, NULL, warn_of_stalls);
	char *text;

	if (status)
		return status;
	aiectr_plan_set_minimal(plan, option(options, &minimal_option).given);
	text = aiectr_plan_dtrace_script(plan, code);
	if (!text)
		return library_failure();
	for (size_t i = 0; aiectr_estimate_warning(code, i); i++)
		warn(aiectr_estimate_warning(code, i));
	for (size_t i = 0; aiectr_plan_warning(plan, i); i++)
		warn(aiectr_plan_warning(plan, i));
	status = save(options, text);
	free(text);
	return status;
}

static int dtrace(const struct options *options)
{
	struct aiectr_estimate *code;
	struct aiectr_plan *plan = NULL;
	int status;

	if (!*options->operands || options->operands[1])
		return fail(STATUS_BAD_INPUT,
			    "'aiectr dtrace' takes one CONTROL_CODE: VE2 assembly, or the folder that holds it");
	code = aiectr_estimate_load(*options->operands);
	status = code ? make_plan(options, &plan) :
			load_failure(*options->operands,
				     "name the VE2 assembly that the compiler wrote, or its folder");
	if (!status)
		status = write_script(options, plan, code);
	aiectr_plan_free(plan);
	aiectr_estimate_free(code);
	return status;
}

const struct command dtrace_command = {
	.name = "dtrace",
	.operands = "CONTROL_CODE",
	.summary = "Write a CT file for AMD's dtrace, to measure each layer",
	.options = OPTION_GROUP(&counter_options, &minimal_option, &file_option),
	.run = dtrace,
};
