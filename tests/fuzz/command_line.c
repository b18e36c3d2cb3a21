// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The input is a command line, with a word on each line. Its values go to all that parses them,
 * but no command is run: that would write files, open devices and start programs.
 */

#include <getopt.h>
#include <stdlib.h>

#include "../../userspace/cli/design.h"
#include "../../userspace/cli/parameters.h"
#include "../../userspace/cli/reports.h"
#include "../../userspace/cli/setup.h"
#undef ARRAY_SIZE
#include "fuzz.h"
#include "base/whole_file.h"

#define MAX_WORDS 1024

static const struct option_spec *spec_of(const struct options *options, const char *name)
{
	for (size_t i = 0; i < options->count; i++) {
		if (!strcmp(options->specs[i]->name, name))
			return options->specs[i];
	}
	require(false, "the command has that option");
	return NULL;
}

static const char *text_of(const struct options *options, const char *name)
{
	return option(options, spec_of(options, name)).text;
}

static const struct aiectr_report *good_report(bool of_regions)
{
	static struct aiectr_report *reports[2];

	if (!reports[of_regions])
		reports[of_regions] = aiectr_report_load(of_regions ? FIXTURE("regions.rec") :
								      FIXTURE("run.rec"),
							 NULL);
	require(reports[of_regions], "the fixture opens");
	return reports[of_regions];
}

static void use_plan(const struct options *options)
{
	struct aiectr_plan *plan = NULL;

	if (!make_plan(options, &plan) && !choice(8))
		preview(plan);
	else
		aiectr_plan_free(plan);
}

static void use_sweep(const struct options *options)
{
	struct aiectr_ranking *ranking = aiectr_ranking_new(text_of(options, "rank"), choice(3));
	struct parameters parameters;
	struct trial trial = { 0 };

	if (!parameters_read(&parameters, options) &&
	    !trial_prepare(&trial, &parameters, choice(parameters.combinations), 1) && ranking &&
	    !aiectr_ranking_add(ranking, trial.settings)) {
		enum aiectr_format format = begin_output(2);

		aiectr_ranking_take(ranking, 0, good_report(choice(2)));
		end_output(aiectr_ranking_write(ranking, format, output));
	}
	trial_free(&trial);
	parameters_free(&parameters);
	aiectr_ranking_free(ranking);
}

static void use_check(const struct options *options)
{
	const struct option_spec *spec = spec_of(options, "require");
	const struct aiectr_report *report = good_report(choice(2));
	struct aiectr_gate *gate = aiectr_gate_new();

	for (size_t i = 0; option_use(options, spec, i); i++)
		is_accepted(!aiectr_gate_require(gate, option_use(options, spec, i)));
	if (is_accepted(aiectr_gate_check(gate, report,
					  choice(4) ? good_report(choice(2)) : NULL) >= 0)) {
		enum aiectr_format format = begin_output(2);

		end_output(aiectr_gate_write(gate, format, output));
	}
	aiectr_gate_free(gate);
}

static void use_report(const struct options *options)
{
	struct aiectr_report *report;

	if (!load_report(options, FIXTURE("run.rec"), NULL, &report))
		write_report(report);
	aiectr_report_free(report);
}

static void use_estimate(const struct options *options)
{
	struct aiectr_estimate *estimate = load_estimate(options, FIXTURE("code.asm"));

	if (is_accepted(estimate)) {
		enum aiectr_format format = begin_output(2);

		end_output(aiectr_estimate_write(estimate, format, output));
	}
	aiectr_estimate_free(estimate);
}

static void use_pcs(const struct options *options)
{
	const struct aiectr_pcs_options how = { .size = sizeof(how),
						.function = text_of(options, "function"),
						.tiles = text_of(options, "tiles") };
	struct aiectr_pcs *pcs = aiectr_pcs_new();

	is_accepted(!aiectr_pcs_find(pcs, FIXTURE("0_0.lst"), &how));
	aiectr_pcs_free(pcs);
}

static void use_list(const struct options *options)
{
	const char *generation = text_of(options, "generation");
	const char *word = *options->operands ? options->operands[1] : NULL;

	/* Without a generation, it would look for a device. */
	if (word && generation)
		aiectr_listing_free((strcmp(*options->operands, "events") ?
					     aiectr_listing_of_metrics :
					     aiectr_listing_of_events)(word, generation));
}

static const struct {
	const struct command *command;
	void (*use)(const struct options *options);
} uses[] = {
	{ &run_command, use_plan },	     { &arm_command, use_plan },
	{ &sweep_command, use_sweep },	     { &check_command, use_check },
	{ &report_command, use_report },     { &pcs_command, use_pcs },
	{ &estimate_command, use_estimate }, { &list_command, use_list },
	{ &import_command, use_estimate },
};

void fuzz_command_line(void)
{
	char *words[MAX_WORDS + 1] = { 0 }, *rest;
	struct aiectr_whole_file file;
	struct options options;
	int count = 0;

	require(!aiectr_whole_file_read(INPUT, AIECTR_FILE_REGULAR, 1, &file), "the input is there");
	for (rest = file.bytes; rest && *rest && count < MAX_WORDS;)
		words[count++] = strsep(&rest, "\n");
	for (size_t i = 0; count && i < ARRAY_SIZE(uses); i++) {
		optind = 0;
		if (!strcmp(*words, uses[i].command->name) &&
		    !parse_options(uses[i].command, count, words, &options))
			uses[i].use(&options);
	}
	free(file.bytes);
}
