// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * An application that takes its locale from the environment, and then has the library read the
 * files of the current directory and write all that it can. Its own lines, the first and the last,
 * show that the locale is in force and is left so.
 */

#include <locale.h>
#include <stdlib.h>

#include "aiectr.h"

static void must(bool done)
{
	if (done)
		return;
	fprintf(stderr, "%s\n", aiectr_error_message());
	exit(1);
}

static void write_report(const struct aiectr_report *report)
{
	struct aiectr_render_options options = { .size = sizeof(options), .detail = 1 };

	must(report && !aiectr_report_render(report, AIECTR_FORMAT_TEXT, &options, stdout));
	for (int format = AIECTR_FORMAT_TEXT; format <= AIECTR_FORMAT_PROMETHEUS; format++)
		must(!aiectr_report_write(report, format, stdout));
}

static struct aiectr_estimate *estimate(void)
{
	struct aiectr_estimate *loaded = aiectr_estimate_load("aie_kernel.json");
	char *text = loaded ? aiectr_estimate_kernel_json(loaded) : NULL;

	must(text && !aiectr_estimate_write(loaded, AIECTR_FORMAT_TEXT, stdout) &&
	     !aiectr_estimate_write(loaded, AIECTR_FORMAT_JSON, stdout));
	puts(text);
	free(text);
	return loaded;
}

static struct aiectr_report *measure(const struct aiectr_estimate *design)
{
	struct aiectr_run_options how = { sizeof(how), .estimate = design };
	struct aiectr_device *device = aiectr_device_open("model:workload.json");
	struct aiectr_ini *ini = aiectr_ini_load("xrt.ini");
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_report *report;
	struct aiectr_run *run;

	how.recorder = aiectr_recorder_open("run.rec");
	must(device && ini && plan && how.recorder && !aiectr_plan_apply_ini(plan, ini) &&
	     !aiectr_plan_add_metric(plan, "./mine.ini", "0_0") &&
	     !aiectr_plan_write(plan, device, AIECTR_FOR_RUN, AIECTR_FORMAT_TEXT, stdout));
	run = aiectr_run_start(device, plan, &how);
	must(run);
	while (aiectr_run_sample(run) > 0)
		;
	report = aiectr_run_finish(run);
	must(!aiectr_recorder_close(how.recorder, report));
	aiectr_plan_free(plan);
	aiectr_ini_free(ini);
	aiectr_device_close(device);
	return report;
}

static void compare(const struct aiectr_report *a, const struct aiectr_report *b)
{
	static const enum aiectr_format formats[] = { AIECTR_FORMAT_TEXT, AIECTR_FORMAT_JSON,
						      AIECTR_FORMAT_MARKDOWN };
	struct aiectr_ranking *ranking = aiectr_ranking_new(NULL, AIECTR_ORDER_BEST_FIRST);
	struct aiectr_diff *diff = aiectr_diff_new(a, b);
	struct aiectr_gate *gate = aiectr_gate_new();

	must(ranking && diff && gate && !aiectr_gate_require(gate, "compute_share>=0.15") &&
	     !aiectr_gate_require(gate, "compute_share>=baseline*1.5") &&
	     aiectr_gate_check(gate, a, b) == 1 &&
	     !aiectr_ranking_add(ranking, (const char *const[]){ "n=1", NULL }) &&
	     !aiectr_ranking_take(ranking, 0, a));
	for (size_t i = 0; i < sizeof(formats) / sizeof(*formats); i++)
		must(!aiectr_diff_write(diff, formats[i], stdout) &&
		     !aiectr_gate_write(gate, formats[i], stdout) &&
		     !aiectr_ranking_write(ranking, formats[i], stdout));
	must(aiectr_gate_set_min_coverage(gate, 1.5));
	puts(aiectr_error_message());
	aiectr_ranking_free(ranking);
	aiectr_diff_free(diff);
	aiectr_gate_free(gate);
}

static void import(void)
{
	const struct aiectr_import_options how = { sizeof(how), .clock_hz = 1250000000 };
	struct aiectr_report *report =
		aiectr_report_import((const char *const[]){ "dump.py", NULL }, &how);

	write_report(report);
	aiectr_report_free(report);
}

int main(void)
{
	struct aiectr_report *live, *replayed;
	struct aiectr_estimate *design;

	setlocale(LC_ALL, "");
	printf("%.1f\n", 0.5);

	design = estimate();
	live = measure(design);
	write_report(live);
	replayed = aiectr_report_load("run.rec", NULL);
	write_report(replayed);
	compare(live, replayed);
	aiectr_report_free(live);
	aiectr_report_free(replayed);
	aiectr_estimate_free(design);

	replayed = aiectr_report_load("regions.rec", NULL);
	write_report(replayed);
	aiectr_report_free(replayed);
	import();

	printf("%.1f\n", 0.5);
	return 0;
}
