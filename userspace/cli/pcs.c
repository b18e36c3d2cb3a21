// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr pcs */

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "output.h"
#include "setup.h"

#define HIGHEST_ROW 31

static bool is_word(struct option_value value, const char *word)
{
	return value.given && !strcasecmp(value.text, word);
}

static int parse_stop(const char *name, struct option_value *value)
{
	uint32_t pc = 0;

	if (!is_word(*value, "return") && aiectr_pc_parse(value->text, &pc))
		return fail(STATUS_BAD_INPUT, "--%s: %s; or the word return", name,
			    aiectr_error_message());
	value->number = pc;
	return 0;
}

static int parse_row(const char *name, struct option_value *value)
{
	int status = parse_count(name, value);

	if (!status && value->number > HIGHEST_ROW)
		return fail(STATUS_BAD_INPUT, "--%s: %s is no row; expected 1 to %d", name,
			    value->text, HIGHEST_ROW);
	return status;
}

static const struct option_spec function_option = {
	"function",
	.value = "NAME",
	.help = "the kernel, or a comma list; default: the main one",
};
static const struct option_spec dispatch_option = {
	"dispatch",
	.value = "PC",
	.help = "the call to start at, where there are several",
	.parse = parse_pc,
};
static const struct option_spec stop_option = {
	"stop",
	.value = "return|PC",
	.help = "stop at the call's return address, or at that PC",
	.parse = parse_stop,
};
static const struct option_spec tiles_option = {
	"tiles",
	.value = "T",
	.help = "only these of a directory; or those that run a file",
};
static const struct option_spec first_row_option = {
	"first-core-row",
	.value = "N",
	.help = "for core_C_R.elf: 3 on a VE2, 2 on Ryzen AI",
	.parse = parse_row,
};
static const struct option_spec file_option = {
	"output",
	.letter = 'o',
	.value = "FILE",
	.help = "default: " DEFAULT_PC_FILE "; - for standard output",
};

static int find(const struct options *options, struct aiectr_pcs *pcs)
{
	struct option_value stop = option(options, &stop_option);
	const struct aiectr_pcs_options how = {
		.size = sizeof(how),
		.function = option(options, &function_option).text,
		.tiles = option(options, &tiles_option).text,
		.first_core_row = option(options, &first_row_option).number,
		.dispatch_pc = option(options, &dispatch_option).number,
		.has_dispatch_pc = option(options, &dispatch_option).given,
		.stop_pc = stop.number,
		.has_stop_pc = stop.given && !is_word(stop, "return"),
		.stop_at_return = is_word(stop, "return"),
	};
	int status = aiectr_pcs_find(pcs, *options->operands, &how) ? library_failure() : 0;

	if (aiectr_pcs_candidate(pcs, 0))
		say("the candidates are:");
	for (size_t i = 0; aiectr_pcs_candidate(pcs, i); i++)
		say("  %s", aiectr_pcs_candidate(pcs, i));
	for (size_t i = 0; aiectr_pcs_warning(pcs, i); i++)
		warn(aiectr_pcs_warning(pcs, i));
	return status;
}

/* An earlier file stays, unless there is a whole new one. */
static int write_file(const struct aiectr_pcs *pcs, const char *path)
{
	struct output output;
	int status = output_open(&output, path), closed;

	if (!status)
		status = output_begin_draft(&output);
	if (!status && aiectr_pcs_write(pcs, AIECTR_FORMAT_JSON, output.stream))
		status = fail(STATUS_CANNOT_MEASURE, "%s: %s", path, strerror(errno));
	closed = output_close(&output);
	return status ? status : closed;
}

static int save(const struct aiectr_pcs *pcs, const char *path)
{
	int status;

	if (!strcmp(path, "-") || is_same_file(path, "/dev/stdout"))
		return aiectr_pcs_write(pcs, AIECTR_FORMAT_JSON, stdout) ? library_failure() : 0;
	status = write_file(pcs, path);
	if (status)
		return status;
	say("wrote %s", path);
	return aiectr_pcs_write(pcs, AIECTR_FORMAT_TEXT, stdout) ? library_failure() : 0;
}

static int pcs(const struct options *options)
{
	struct option_value file = option(options, &file_option);
	const char *path = file.given ? file.text : DEFAULT_PC_FILE;
	struct aiectr_pcs *found;
	int status;

	if (!*options->operands || options->operands[1])
		return fail(STATUS_BAD_INPUT,
			    "'aiectr pcs' takes one DESIGN: a build directory, a listing or an ELF file");

	found = aiectr_pcs_new();
	status = found ? find(options, found) : library_failure();
	if (!status)
		status = save(found, path);
	aiectr_pcs_free(found);
	return status;
}

const struct command pcs_command = {
	.name = "pcs",
	.operands = "DESIGN",
	.summary = "Find a design's PCs in its listings or ELF files",
	.options = OPTION_GROUP(&function_option, &dispatch_option, &stop_option, &tiles_option,
				&first_row_option, &file_option),
	.run = pcs,
};
