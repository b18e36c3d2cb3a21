// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "profile/overview.h"
#include "profile/queries.h"

bool aiectr_application_is_idle(const struct aiectr_application *application)
{
	const struct aiectr_report *report = application->report;

	if (!report || report->failed)
		return false;
	/* Only a verdict's counters show whether the cores outside --tiles work. */
	if (!report->metric)
		return !report->counted && !report->layout->narrowed;
	return aiectr_tile_never_ran(report->busiest) && !report->origin.busy_tiles_left_out;
}

const char *aiectr_application_state(const struct aiectr_application *application)
{
	if (*application->problem)
		return "unmeasured";
	if (application->has_ended)
		return "ended";
	if (!application->report)
		return "starting";
	return aiectr_application_is_idle(application) ? "idle" : "running";
}

struct aiectr_word aiectr_application_partition(const struct aiectr_application *application)
{
	return aiectr_word_of("%u_%u", application->columns.first, application->columns.count);
}

double aiectr_application_figure(const struct aiectr_application *application, const char *name)
{
	return application->report ? aiectr_scope_value(&application->report->run, name) : NAN;
}

struct aiectr_shim_traffic aiectr_application_traffic(const struct aiectr_application *application,
						      unsigned int column,
						      enum aiectr_direction direction)
{
	const struct aiectr_report *report = application->report;
	struct aiectr_shim_traffic traffic = { NAN, NAN };
	double running = NAN, cycles_per_s;

	if (!report || !aiectr_scope_has_verdict(&report->run))
		return traffic;
	/* A channel that is not listed moved nothing, if all were seen. Samples give no bytes. */
	if (report->shims.finding != AIECTR_SHIMS_UNCOUNTED && !report->shims.partial)
		traffic.load = running = 0;
	else if (report->run.measured.list.count && !report->run.measured.list.partial)
		traffic.load = 0;
	for (size_t i = 0; i < report->run.measured.list.count; i++) {
		const struct aiectr_channel *channel = &report->run.measured.list.items[i];

		if (channel->module != AIECTR_MODULE_SHIM || channel->name ||
		    channel->tile.column != column ||
		    channel->is_s2mm != (direction == AIECTR_WRITE_DDR))
			continue;
		traffic.load = fmax(traffic.load, fmin(channel->traffic, 1));
		running += channel->running;
	}
	cycles_per_s = aiectr_application_figure(application, "working_cycles") /
		       aiectr_application_figure(application, "duration");
	traffic.bytes_per_s = running * cycles_per_s * report->rates.port_bytes;
	return traffic;
}

const char *aiectr_application_hottest(const struct aiectr_application *application, double *share)
{
	struct aiectr_function_info info = { .size = sizeof(info) };
	bool is_known = application->report &&
			!aiectr_report_function(application->report, NULL, 0, &info);

	*share = is_known ? info.share : NAN;
	return is_known ? info.name : NULL;
}
