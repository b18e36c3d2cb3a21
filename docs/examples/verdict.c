// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Usage: verdict DEVICE. Measures for 100 ms with libaiectr, and prints the verdict. */

#include <aiectr.h>

static struct aiectr_report *measure(struct aiectr_device *device, struct aiectr_plan *plan)
{
	struct aiectr_run_options options = { .size = sizeof(options), .duration_ns = 100000000 };
	struct aiectr_run *run;

	if (aiectr_plan_set_metric(plan, "compute_io_stalls"))
		return NULL;
	run = aiectr_run_start(device, plan, &options);
	if (!run)
		return NULL;
	while (aiectr_run_sample(run) > 0)
		;
	return aiectr_run_finish(run);
}

int main(int argc, char **argv)
{
	struct aiectr_device *device = aiectr_device_open(argc > 1 ? argv[1] : NULL);
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_report *report = device && plan ? measure(device, plan) : NULL;
	int status = report ? 0 : 1;

	if (report)
		printf("%s, with a compute share of %.2f\n",
		       aiectr_verdict_name(aiectr_report_verdict(report)),
		       aiectr_report_compute_share(report));
	else
		fprintf(stderr, "%s\n", aiectr_error_message());

	aiectr_report_free(report);
	aiectr_plan_free(plan);
	aiectr_device_close(device);
	return status;
}
