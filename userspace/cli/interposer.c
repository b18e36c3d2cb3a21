// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds the interposer, and reads the options that depend on it. */

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "interposer.h"

static const struct option_spec context_option = {
	"context",
	.value = "N",
	.help = "measure only COMMAND's Nth context; default: all",
	.parse = parse_count,
};
static const struct option_spec commands_per_run_option = {
	"commands-per-run",
	.value = "N",
	.help = "how many commands make one run; default: 1",
	.parse = parse_count,
};
static const struct option_spec warmup_option = {
	"warmup",
	.value = "N",
	.help = "leave out each context's first N runs; default: 1",
	.parse = parse_number,
};

const struct option_spec interposer_options =
	OPTION_GROUP(&context_option, &commands_per_run_option, &warmup_option);

static const struct option_spec interposer_only = OPTION_GROUP(&context_option, &warmup_option);

const char *find_interposer(void)
{
	static const char *const folders[] = { ".", "../lib/aiectr" };
	static char found[PATH_MAX];
	char own[PATH_MAX], path[2 * PATH_MAX];

	if (!realpath("/proc/self/exe", own))
		return NULL;
	for (size_t i = 0; i < ARRAY_SIZE(folders); i++) {
		snprintf(path, sizeof(path), "%.*s/%s/" INTERPOSER_NAME,
			 (int)(strrchr(own, '/') - own), own, folders[i]);
		if (realpath(path, found))
			return found;
	}
	return NULL;
}

int set_up_interposer(const struct options *options, bool used, struct aiectr_run_options *how)
{
	const struct option_spec *given = first_given(options, &interposer_only);

	how->commands_per_run = option(options, &commands_per_run_option).number;
	if (given && !used)
		return fail(STATUS_BAD_INPUT,
			    "--%s needs the interposer: a COMMAND, on the partition or accel bus, without --partition or --pid",
			    given->name);
	if (!used)
		return 0;

	how->context = option(options, &context_option).number;
	how->warmup = option(options, &warmup_option).number;
	how->has_warmup = option(options, &warmup_option).given;
	how->interposer = find_interposer();
	if (how->interposer)
		return 0;
	return fail(STATUS_CANNOT_MEASURE, INTERPOSER_NAME
		    " is neither beside aiectr nor in ../lib/aiectr from there; copy it from the build");
}
