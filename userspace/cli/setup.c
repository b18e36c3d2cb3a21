// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Turns the options that run and arm share into a plan. */

#include "cli.h"

static int set_pcs(const struct options *options, struct aiectr_plan *plan)
{
	const unsigned int both = OPTION_START_PC | OPTION_STOP_PC;
	unsigned int typed = options->given & both;

	if (typed && typed != both)
		return fail(STATUS_BAD_INPUT, "--start-pc and --stop-pc must be given together");
	if (typed && options->pc_metadata)
		return fail(STATUS_BAD_INPUT,
			    "give either --pc-metadata, or --start-pc with --stop-pc");

	if (typed && aiectr_plan_set_pcs(plan, options->start_pc, options->stop_pc))
		return fail(STATUS_BAD_INPUT, "--start-pc, --stop-pc: %s", aiectr_error_message());
	if (options->pc_metadata && aiectr_plan_load_pcs(plan, options->pc_metadata, NULL))
		return library_failure();
	return 0;
}

/* Returns an exit status. The caller frees @plan either way, and sees to the default PC file. */
int make_plan(const struct options *options, struct aiectr_plan **plan)
{
	*plan = aiectr_plan_new();
	if (!*plan || (options->metric && aiectr_plan_set_metric(*plan, options->metric)))
		return library_failure();
	if (options->tiles && aiectr_plan_set_tiles(*plan, options->tiles))
		return fail(STATUS_BAD_INPUT, "--tiles: %s", aiectr_error_message());
	aiectr_plan_set_force(*plan, options->given & OPTION_FORCE);
	return set_pcs(options, *plan);
}
