// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Turns the options that run and arm share into a plan. */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "settings.h"
#include "setup.h"

static const struct option_spec metric_option = {
	"metric",
	.value = "SETS",
	.help = "see 'aiectr list metrics'; default: compute_io_bound",
};
static const struct option_spec event_option = {
	"event",
	.value = "EVENTS",
	.help = "count these too; see 'aiectr list events'",
	.repeats = true,
};
static const struct option_spec tiles_option = {
	"tiles",
	.value = "T",
	.help = "the cores: all, 0_0, 0_0:3_1, or a comma list",
};
static const struct option_spec pc_file_option = {
	"pc-metadata",
	.value = "FILE",
	.help = "the PCs; default: " DEFAULT_PC_FILE,
};
static const struct option_spec start_pc_option = {
	"start-pc",
	.value = "PC",
	.help = "instead of a file: where compute starts, as 0x...",
	.parse = parse_pc,
};
static const struct option_spec stop_pc_option = {
	"stop-pc",
	.value = "PC",
	.help = "and where it stops",
	.parse = parse_pc,
};
static const struct option_spec force_option = {
	"force",
	.help = "overwrite what another program left in the counters",
};

const struct option_spec dry_run_option = {
	"dry-run",
	.help = "print the plan and its register writes; make none",
};

const struct option_spec counter_options =
	OPTION_GROUP(&metric_option, &event_option, &tiles_option, &pc_file_option,
		     &start_pc_option, &stop_pc_option, &ini_option);
const struct option_spec plan_options = OPTION_GROUP(&counter_options, &force_option,
						     &dry_run_option);

static int set_pcs(const struct options *options, struct aiectr_plan *plan)
{
	struct option_value start = option(options, &start_pc_option);
	struct option_value stop = option(options, &stop_pc_option);
	const char *path = option(options, &pc_file_option).text;

	if (start.given != stop.given)
		return fail(STATUS_BAD_INPUT, "--start-pc and --stop-pc must be given together");
	if (start.given && path)
		return fail(STATUS_BAD_INPUT,
			    "give either --pc-metadata, or --start-pc with --stop-pc");

	if (start.given && aiectr_plan_set_pcs(plan, start.number, stop.number))
		return fail(STATUS_BAD_INPUT, "--start-pc, --stop-pc: %s", aiectr_error_message());
	if (path && aiectr_plan_load_pcs(plan, path, NULL))
		return load_failure(path, PC_FILE_SOURCES);
	return 0;
}

/* Returns an exit status. The caller frees @plan either way, and loads the default PC file. */
int make_plan(const struct options *options, struct aiectr_plan **plan)
{
	const char *metric = option(options, &metric_option).text;
	const char *tiles = option(options, &tiles_option).text;
	int status;

	*plan = aiectr_plan_new();
	if (!*plan || (metric && aiectr_plan_set_metric(*plan, metric)))
		return library_failure();
	for (size_t i = 0; option_use(options, &event_option, i); i++) {
		if (aiectr_plan_add_events(*plan, option_use(options, &event_option, i)))
			return fail(STATUS_BAD_INPUT, "--event: %s", aiectr_error_message());
	}
	if (tiles && aiectr_plan_set_tiles(*plan, tiles))
		return fail(STATUS_BAD_INPUT, "--tiles: %s", aiectr_error_message());
	aiectr_plan_set_force(*plan, option(options, &force_option).given);
	status = apply_ini(options, metric, *plan);
	if (status)
		return status;
	if (!metric && !aiectr_plan_needs_pcs(*plan) &&
	    (option(options, &start_pc_option).given || option(options, &pc_file_option).given))
		aiectr_plan_add_warning(
			*plan,
			"the PCs are not used, as the metric from xrt.ini needs none; --metric compute_io_bound overrides it");
	return set_pcs(options, *plan);
}

int print_plan(const struct options *options, struct aiectr_plan *plan,
	       const struct aiectr_device *device, enum aiectr_purpose purpose,
	       struct output *output)
{
	char *text = NULL;
	size_t size = 0;
	/* A plan that is refused must leave an existing file as it was. */
	FILE *memory = open_memstream(&text, &size);
	int status = 0;

	if (!memory)
		return fail(STATUS_CANNOT_MEASURE, "out of memory");
	if (aiectr_plan_write(plan, device, purpose, chosen_format(options), memory))
		status = library_failure();
	fclose(memory);

	if (!status)
		status = output_begin(output);
	if (!status && (fwrite(text, 1, size, output->stream) != size || fflush(output->stream)))
		status = fail(STATUS_CANNOT_MEASURE, "cannot write the plan: %s", strerror(errno));
	free(text);
	return status;
}

int load_default_pcs(struct aiectr_plan *plan, const struct aiectr_device *device,
		     void (*warn_of)(struct aiectr_plan *plan))
{
	if (!aiectr_plan_needs_pcs(plan) || !aiectr_plan_load_pcs(plan, DEFAULT_PC_FILE, device))
		return 0;
	warn_of(plan);
	return aiectr_plan_add_metric(plan, "compute_io_stalls", NULL) ? library_failure() : 0;
}
