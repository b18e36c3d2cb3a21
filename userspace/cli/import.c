// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr import */

#include <stdlib.h>
#include <string.h>

#include "design.h"
#include "inputs.h"
#include "measure.h"
#include "reports.h"

static int parse_clock(const char *name, struct option_value *value)
{
	const char *unit = value->text + strspn(value->text, "0123456789.");
	char *end;
	double mhz = strtod(value->text, &end) * (strcmp(unit, "GHz") ? 1 : 1000);

	if (end != unit || (*unit && strcmp(unit, "MHz") != 0 && strcmp(unit, "GHz") != 0) ||
	    mhz < 10 || mhz > 10000)
		return fail(STATUS_BAD_INPUT,
			    "--%s: '%s' is no clock rate; expected 10 to 10000 MHz, such as 1250 or 1.25GHz",
			    name, value->text);
	value->number = (uint64_t)(mhz * 1e6 + 0.5);
	return 0;
}

static const struct option_spec ct_option = {
	"ct",
	.value = "FILE",
	.help = "the CT file that the dumps are from",
};
static const struct option_spec build_option = {
	"design",
	.value = "DIR",
	.help = "the build folder or xclbin, for bytes and trace events",
};
static const struct option_spec trace_events_option = {
	"trace-events",
	.value = "EVENTS",
	.help = "a raw trace's events in slot order; none skips a slot",
};
static const struct option_spec design_option = {
	"static",
	.value = "FILE",
	.help = "control code, or its folder, for each layer's bytes",
};
static const struct option_spec names_option = {
	"layer-names",
	.value = "FILE",
	.help = "a name on each line, MARK = NAME, or CSV with a header",
};
static const struct option_spec clock_option = {
	"clock",
	.value = "MHZ",
	.help = "the array's; without it, there are cycles and no times",
	.parse = parse_clock,
};
static const struct option_spec trace_runs_option = {
	"runs",
	.value = "N",
	.help = "the runs in a trace; default: found from its pauses",
	.parse = parse_count,
};

/* The report is printed even if the recording could not be finished. */
static int import_with(const struct options *options, struct aiectr_import_options *how,
		       struct output *output)
{
	const char *recording = option(options, &record_option).text;
	struct aiectr_report *report;
	int status = 0, printed;

	how->recorder = recording ? aiectr_recorder_open(recording) : NULL;
	if (recording && !how->recorder)
		return library_failure();
	report = aiectr_report_import((const char *const *)options->operands, how);
	if (!report)
		status = library_failure();
	if (aiectr_recorder_close(how->recorder, report))
		status = library_failure();
	if (!report)
		return status;

	printed = print_report(options, report, 0, output);
	if (!printed && aiectr_report_verdict(report) == AIECTR_VERDICT_NO_DATA)
		printed = STATUS_NO_DATA;
	aiectr_report_free(report);
	return status ? status : printed;
}

static int import(const struct options *options)
{
	const char *design = option(options, &build_option).text;
	const char *code = option(options, &design_option).text;
	struct aiectr_import_options how = {
		.size = sizeof(how),
		.ct_file = option(options, &ct_option).text,
		.layer_names = option(options, &names_option).text,
		.runs = option(options, &trace_runs_option).number,
		.trace_events = option(options, &trace_events_option).text,
		.clock_hz = option(options, &clock_option).number,
		.ddr_gb_per_s = chosen_ddr_rate(options),
	};
	struct aiectr_estimate *estimate = NULL, *traced = NULL;
	struct output output = { 0 };
	int status;

	if (!*options->operands)
		return fail(STATUS_BAD_INPUT,
			    "'aiectr import' takes the dumps that AMD's dtrace wrote, record_timer_ts.json, or an mlir-aie trace");
	/* Any text is a list of names, so its reader would not fail. */
	if (how.layer_names && refuse_wrong_kind(how.layer_names, "--layer-names"))
		return STATUS_BAD_INPUT;
	status = design && !code ? load_design(options, design, &estimate) :
				   load_given_estimate(options, code, false, &estimate);
	if (!status && design && code)
		status = load_design(NULL, design, &traced);
	how.estimate = estimate;
	how.trace_design = traced;
	if (!status)
		status = output_open(&output, option(options, &output_option).text);
	if (!status)
		status = import_with(options, &how, &output);
	if (output_close(&output) && status != STATUS_BAD_INPUT)
		status = STATUS_CANNOT_MEASURE;
	aiectr_estimate_free(estimate);
	aiectr_estimate_free(traced);
	return status;
}

const struct command import_command = {
	.name = "import",
	.operands = "DUMP...",
	.summary = "Judge each layer of dtrace's dumps, or each core of a trace",
	.options = OPTION_GROUP(&ct_option, &build_option, &design_option, &design_options,
				&names_option, &clock_option, &trace_runs_option,
				&trace_events_option, &record_option, &report_output_options),
	.run = import,
};
