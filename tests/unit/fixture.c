// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "device/workload/workload.h"
#include "fixture.h"
#include "plan/counters.h"
#include "plan/requests.h"
#include "profile/report.h"

struct aiectr_model *model_on(const struct aiectr_model_shape *shape, struct aiectr_builder *builder)
{
	static struct aiectr_workload_file file;
	static struct aiectr_model *model;
	u32 first = aiectr_program_index(builder->kind, 0, 0);

	aiectr_workload_free(&file);
	free(model);
	ck_assert_int_eq(aiectr_builder_end_program(builder, &builder->programs[first]), 0);
	ck_assert_int_eq(aiectr_builder_pack(builder, &file), 0);
	aiectr_builder_free(builder);

	model = malloc(aiectr_model_size_for(file.workload, shape));
	aiectr_model_init(model, file.workload, shape);
	return model;
}

struct aiectr_model *model_of(struct aiectr_builder *builder)
{
	return model_on(&aiectr_model_ve2, builder);
}

struct aiectr_model *model_raising(const struct aiectr_model_shape *shape,
				   enum aiectr_model_tile_kind kind, const char *event)
{
	struct aiectr_builder builder = { .kind = kind };
	struct aiectr_signals signals = { 0 };
	u32 signal;

	ck_assert_msg(aiectr_workload_signal(shape, kind, event, &signal) < AIECTR_IS_DERIVED,
		      "%s cannot be raised", event);
	aiectr_signals_add(&signals, signal);
	aiectr_builder_step(&builder, 3, 0x100, &signals);
	add_step(&builder, 7, 0x100, 0);
	return model_on(shape, &builder);
}

struct aiectr_model *model_of_calls(u32 switches)
{
	struct aiectr_builder builder = { .switches = switches };

	add_step(&builder, 29, 0x100, 0);
	add_step(&builder, 1, 0x200, 0);
	add_step(&builder, 70, 0x300, BIT_ULL(26));
	return model_of(&builder);
}

u32 peek(struct aiectr_model *model, u32 address)
{
	u32 value = 0;

	ck_assert(aiectr_model_peek(model, address, &value));
	return value;
}

struct aiectr_report *run_to_end(struct aiectr_run *run)
{
	ck_assert_msg(run, "%s", aiectr_error_message());
	while (aiectr_run_sample(run) > 0)
		;
	return aiectr_run_finish(run);
}

struct aiectr_report *measure_example(const struct aiectr_estimate *estimate, const char *events)
{
	const struct aiectr_run_options options = { .size = sizeof(options), .estimate = estimate };
	struct aiectr_device *device = aiectr_device_open("model:" EXAMPLE "workload.json");
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_report *report;

	ck_assert_int_eq(aiectr_plan_set_pcs(plan, 0x337e, 0x33a0), 0);
	if (events)
		ck_assert_int_eq(aiectr_plan_add_events(plan, events), 0);
	report = run_to_end(aiectr_run_start(device, plan, &options));
	aiectr_plan_free(plan);
	aiectr_device_close(device);
	return report;
}

struct aiectr_report *report_of_one_tile(const char *metric)
{
	struct aiectr_layout *layout = calloc(1, sizeof(*layout));
	struct aiectr_report *report;

	ck_assert_int_eq(aiectr_metric_named(metric, &layout->verdict), 0);
	layout->metric = &layout->verdict;
	layout->sites = calloc(1, sizeof(*layout->sites));
	layout->site_count = 1;
	*layout->sites = (struct aiectr_site){ AIECTR_MODULE_CORE, .judged = true };
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		aiectr_site_request_metric(layout->sites, layout->metric, n, metric);
		layout->sites->requests[n].role = aiectr_metric_role(layout->metric, n);
	}
	ck_assert_int_eq(aiectr_counters_make_table(layout), 0);
	layout->chip = aiectr_chip_find(AIECTR_AIE2PS);
	layout->group_count = AIECTR_FIRST_TURN;
	report = aiectr_report_new(layout);
	report->board.info.clock_hz = NSEC_PER_SEC;
	report->board.info.columns = 1;
	report->interval_ns = 10 * NSEC_PER_MSEC;
	return report;
}

void feed(struct aiectr_measurement *measurement, struct aiectr_sample sample)
{
	aiectr_measurement_take(measurement, &sample);
}

u32 random_below(u64 *state, u32 limit)
{
	*state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
	return (*state >> 33) % limit;
}
