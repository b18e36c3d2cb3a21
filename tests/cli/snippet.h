/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a C snippet of the manual may take for granted. $DEVICE stands in for the default device. */

#include <aiectr.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static inline const char *or_default(const char *name)
{
	return name ? name : getenv("DEVICE");
}

#define aiectr_device_open(name) aiectr_device_open(or_default(name))

static struct aiectr_device *device;
static struct aiectr_plan *plan;
static struct aiectr_run *run;
static struct aiectr_report *report;
static uint64_t frames = 3, bytes = 4096;

static inline void upload(uint64_t frame)
{
	aiectr_regions_sleep(100000);
}

static inline void run_and_wait(uint64_t frame)
{
	aiectr_regions_sleep(1000000);
}

/* Each opening of a model is an array of its own, so the run is in no snippet's way. */
static inline void set_up(void)
{
	device = aiectr_device_open(NULL);
	plan = aiectr_plan_new();
	aiectr_plan_set_metric(plan, "compute_io_stalls");
	run = aiectr_run_start(aiectr_device_open(NULL), plan, NULL);
	report = device ? aiectr_report_load("app.rec", NULL) : NULL;
}
