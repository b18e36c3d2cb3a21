// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: regions DEVICE [RECORDING]
 *
 * Marks the kernels of a made-up pipeline, and prints their figures. Sleeps stand in for the work,
 * and are as long as the phases of pipeline/workload.json.
 */

#include <aiectr.h>

#define FRAMES 20

static void run_kernel(const char *name, uint64_t frame, uint64_t bytes, uint64_t ns)
{
	uint64_t call = aiectr_region_begin(name, NULL, frame, bytes);

	aiectr_regions_sleep(ns);
	aiectr_region_end(call);
}

static void run_frame(uint64_t frame)
{
	uint64_t call = aiectr_copy_begin("upload", 1000000);

	aiectr_regions_sleep(250000);
	aiectr_region_end(call);

	run_kernel("conv", frame, 1200000, 3000000);
	run_kernel("softmax", frame, 8000000, 1000000);
	run_kernel("gather", frame, 600000, 750000);
}

static struct aiectr_report *measure(struct aiectr_device *device, struct aiectr_recorder *recorder)
{
	struct aiectr_run_options run = { .size = sizeof(run), .recorder = recorder };
	struct aiectr_regions_options options = { .size = sizeof(options), .run = &run };

	if (aiectr_regions_attach(device, NULL, &options))
		return NULL;
	run_frame(0);
	aiectr_regions_end_warmup();
	for (uint64_t frame = 1; frame <= FRAMES; frame++)
		run_frame(frame);
	return aiectr_regions_detach();
}

int main(int argc, char **argv)
{
	struct aiectr_device *device = aiectr_device_open(argc > 1 ? argv[1] : NULL);
	struct aiectr_recorder *recorder = device && argc > 2 ? aiectr_recorder_open(argv[2]) :
								NULL;
	struct aiectr_report *report = device && (recorder || argc <= 2) ?
					       measure(device, recorder) :
					       NULL;
	int status = report && !aiectr_report_write(report, AIECTR_FORMAT_TEXT, stdout) ? 0 : 1;

	if (aiectr_recorder_close(recorder, report) || status) {
		fprintf(stderr, "%s\n", aiectr_error_message());
		status = 1;
	}
	aiectr_report_free(report);
	aiectr_device_close(device);
	return status;
}
