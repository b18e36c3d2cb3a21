// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Laying out a plan, and starting it around what others hold. */

#include <stdlib.h>
#include <unistd.h>

#include "profile/report.h"
#include "fixture.h"
#include "plan/session_set.h"

static struct aiectr_device *device;
static struct aiectr_plan *plan;
static struct aiectr_session_set session_set;
static struct aiectr_session *rival;

/* Calls of 100 cycles, of which 20 compute. */
static void open_board(const char *board)
{
	char name[] = "model:/tmp/aiectr-workload-XXXXXX", *path = strchr(name, '/');
	FILE *file = fdopen(mkstemp(path), "w");

	fprintf(file,
		"{\"board\": \"%s\", \"programs\": [{\"steps\": [{\"cycles\": 19, \"pc\": 256},"
		"{\"cycles\": 1, \"pc\": 512}, {\"cycles\": 80, \"pc\": 0, \"events\": [\"lock_stall\"]}]}]}",
		board);
	fclose(file);
	aiectr_device_close(device);
	device = aiectr_device_open(name);
	unlink(path);
	ck_assert_msg(device, "%s", aiectr_error_message());
}

static void new_plan(void)
{
	aiectr_session_set_close(&session_set);
	aiectr_layout_free(session_set.layout);
	session_set.layout = NULL;
	aiectr_plan_free(plan);
	plan = aiectr_plan_new();
	aiectr_plan_set_pcs(plan, 256, 512);
	aiectr_plan_set_tiles(plan, "0_0");
}

static void setup(void)
{
	open_board("ve2");
	new_plan();
}

static void teardown(void)
{
	new_plan();
	aiectr_plan_free(plan);
	aiectr_session_close(rival);
	aiectr_device_close(device);
}

static void start(void)
{
	ck_assert_msg(!aiectr_session_set_start(&session_set, plan, device, AIECTR_FOR_RUN, 0),
		      "%s", aiectr_error_message());
}

static const struct aiectr_site *core_site(void)
{
	aiectr_for_each_site(site, session_set.layout) {
		if (site->kind == AIECTR_MODULE_CORE)
			return site;
	}
	ck_abort();
}

/* Another user of tile 0_0, who has counters @first to @last of @module, and perhaps a route. */
static void let_rival_hold(unsigned int module, unsigned int first, unsigned int last,
			   const struct aiectr_ioc_route *route)
{
	struct aiectr_ioc_counter counters[AIECTR_MAX_COUNTERS];
	struct aiectr_request request = { .routes = route,
					  .route_count = !!route,
					  .counters = counters };

	for (unsigned int n = first; n <= last; n++)
		counters[request.counter_count++] = (struct aiectr_ioc_counter){
			{ module, 0, 0, n },
			AIECTR_EVENT_TRUE,
			AIECTR_EVENT_TRUE,
			.label = "rival",
		};
	rival = aiectr_session_start(device, &request, 0);
	ck_assert_msg(rival, "%s", aiectr_error_message());
}

static const char *const core_events[] = {
	"core.lock_stall", "core.stream_stall", "core.memory_stall",
	"core.instr_load", "core.instr_store",	"core.instr_vector",
	"core.disabled",   "core.fp_inf",	"core.port_running:port=mm2s1",
};
static const char *const memory_events[] = {
	"memory.conflict_dm_bank_0", "memory.conflict_dm_bank_1", "memory.conflict_dm_bank_2",
	"memory.group_lock",	     "memory.group_errors",
};

/* Asks for each with a chance of one in three, and twice. Returns how many. */
static unsigned int ask_for_some(const char *const *events, size_t count, u64 *seed)
{
	unsigned int asked = 0;

	for (size_t i = 0; i < count; i++) {
		if (random_below(seed, 3))
			continue;
		ck_assert_int_eq(aiectr_plan_add_events(plan, events[i]), 0);
		ck_assert_int_eq(aiectr_plan_add_events(plan, events[i]), 0);
		asked++;
	}
	return asked;
}

static unsigned int assignments_in_turn(const struct aiectr_site *site, unsigned int turn)
{
	unsigned int assignments = 0;

	for (size_t i = 0; i < site->assignment_count; i++)
		assignments += site->assignments[i].group < AIECTR_FIRST_TURN ||
			       site->assignments[i].group == AIECTR_FIRST_TURN + turn;
	return assignments;
}

static const struct aiectr_assignment *assignment_of(const struct aiectr_site *site, int request,
						     unsigned int group)
{
	const struct aiectr_assignment *assignment = site->assignments;

	while (assignment->request != request || assignment->group != group)
		ck_assert(++assignment < site->assignments + site->assignment_count);
	return assignment;
}

static const struct {
	const char *board;
	unsigned int memory_counters;
} boards[] = { { "ve2", 4 }, { "vek280", 2 }, { "npu4", 2 } };

/* The engine refuses whatever overlaps, so starting each turn beside the rest is the proof. */
START_TEST(any_mix_takes_the_fewest_turns)
{
	unsigned int counters = boards[_i].memory_counters;
	u64 seed = 1;

	open_board(boards[_i].board);
	for (int round = 0; round < 100; round++) {
		const struct aiectr_site *site;
		unsigned int events;

		new_plan();
		events = ask_for_some(core_events, ARRAY_SIZE(core_events), &seed) +
			 ask_for_some(memory_events, ARRAY_SIZE(memory_events), &seed);
		start();
		site = core_site();
		ck_assert_uint_eq(site->turn_count,
				  events <= counters ? 0 : (events + counters - 1) / counters);
		ck_assert_int_eq(!!site->by_role[AIECTR_ROLE_WAITS], events + 2 <= counters);
		ck_assert_uint_eq(assignment_of(site, AIECTR_PART, AIECTR_GROUP_VERDICT)->counter,
				  2);
		ck_assert_uint_eq(assignment_of(site, AIECTR_WHOLE, AIECTR_GROUP_VERDICT)->counter,
				  3);
		for (unsigned int turn = 0; turn < site->turn_count; turn++)
			ck_assert_uint_eq(assignments_in_turn(site, turn), 2 + counters);
	}
}
END_TEST

START_TEST(what_needs_no_turn_stays_exact)
{
	const struct aiectr_site *site;

	open_board("vek280");
	ck_assert_int_eq(aiectr_plan_set_metric(plan, "conflicts,dma_locks"), 0);
	ck_assert_int_eq(aiectr_plan_add_events(plan, "core.active,core.lock_stall"), 0);
	start();
	site = core_site();
	for (size_t i = 0; i < site->request_count; i++)
		ck_assert_int_eq(!site->requests[i].turns,
				 site->requests[i].event.module == AIECTR_MODULE_CORE);
}
END_TEST

START_TEST(a_quotient_is_counted_in_one_turn)
{
	const struct aiectr_site *site;
	u64 active;

	open_board("vek280");
	ck_assert_int_eq(aiectr_plan_set_metric(plan, "compute_io_bound,speed_of_light"), 0);
	start();
	site = core_site();
	active = site->requests[*aiectr_site_use(site, 0, 0)->terms].turns;
	/* Labels 2 to 5 are each divided by the first. */
	for (size_t label = 2; label <= 5; label++)
		ck_assert(active & site->requests[*aiectr_site_use(site, 0, label)->terms].turns);
}
END_TEST

START_TEST(a_channel_that_is_held_is_passed_over)
{
	const struct aiectr_site *site;

	let_rival_hold(AIECTR_MODULE_MEMORY, 3, 3,
		       &(struct aiectr_ioc_route){ { AIECTR_MODULE_CORE, 0, 0, 13 },
						   .resource = AIECTR_RESOURCE_BROADCAST,
						   .source = AIECTR_EVENT_ACTIVE });
	aiectr_plan_set_minimal(plan, true);
	aiectr_plan_add_events(plan, "core.lock_stall,core.instr_load,core.instr_store");
	start();
	site = core_site();
	ck_assert_uint_eq(site->turn_count, 0);
	for (int i = 0; i < 3; i++) {
		const struct aiectr_assignment *assignment = assignment_of(site, 2 + i,
									   AIECTR_GROUP_FIXED);

		ck_assert_uint_eq(assignment->counter, 2 - i);
		ck_assert_uint_eq(assignment->channel, 12 - i);
	}
}
END_TEST

START_TEST(a_refusal_names_the_other_user)
{
	let_rival_hold(AIECTR_MODULE_MEMORY, 0, 3, NULL);
	aiectr_plan_add_events(plan, "core.lock_stall");
	ck_assert_int_eq(aiectr_session_set_start(&session_set, plan, device, AIECTR_FOR_RUN, 0),
			 -1);
	ck_assert_int_eq(errno, EBUSY);
	ck_assert_ptr_nonnull(strstr(aiectr_error_message(), "no room for core.lock_stall"));
	ck_assert_ptr_nonnull(strstr(aiectr_error_message(), "held by compute_io_bound"));
	ck_assert_ptr_nonnull(strstr(aiectr_error_message(), "counter 0 of the memory module"));
}
END_TEST

START_TEST(a_verdict_takes_no_other_counter)
{
	let_rival_hold(AIECTR_MODULE_CORE, 2, 2, NULL);
	aiectr_plan_set_metric(plan, "compute_io_stalls");
	ck_assert_int_eq(aiectr_session_set_start(&session_set, plan, device, AIECTR_FOR_RUN, 0),
			 -1);
	ck_assert_int_eq(errno, EBUSY);
}
END_TEST

START_TEST(a_counter_that_is_held_in_many_tiles_is_still_the_verdicts_in_its_own)
{
	struct aiectr_session_set other;

	aiectr_plan_set_metric(plan, "compute_io_stalls");
	aiectr_plan_set_tiles(plan, "1_0:35_3");
	ck_assert_int_eq(aiectr_session_set_start(&other, plan, device, AIECTR_FOR_ARM, 0), 0);
	rival = *other.sessions;
	aiectr_layout_free(other.layout);

	aiectr_plan_free(plan);
	plan = aiectr_plan_new();
	aiectr_plan_set_pcs(plan, 256, 512);
	aiectr_plan_add_events(plan, "core.instr_load");
	start();
	for (int n = 0; n < AIECTR_METRIC_COUNTERS; n++) {
		struct aiectr_ioc_unit unit =
			session_set.layout->groups[AIECTR_GROUP_VERDICT].counters[n].unit;

		ck_assert(unit.module == AIECTR_MODULE_CORE && unit.index == 2 + n);
	}
}
END_TEST

static struct aiectr_report *measure(void)
{
	struct aiectr_report *report = run_to_end(aiectr_run_start(device, plan, NULL));

	ck_assert_double_eq(aiectr_report_compute_share(report), 0.2);
	return report;
}

START_TEST(the_check_goes_round_a_counter_that_is_held)
{
	struct aiectr_report *report;

	let_rival_hold(AIECTR_MODULE_MEMORY, 3, 3, NULL);
	report = measure();
	ck_assert_double_eq(report->busiest->stall_share, report->busiest->window_share);
	aiectr_report_free(report);
}
END_TEST

static const struct aiectr_device_ops *real_ops;

static int start_without_routes(struct aiectr_session *session,
				const struct aiectr_request *request,
				struct aiectr_ioc_start *start)
{
	return request->route_count ? aiectr_fail(ENOTTY, "no such ioctl") :
				      real_ops->start(session, request, start);
}

START_TEST(an_older_module_still_gives_the_verdict)
{
	static struct aiectr_device_ops older;
	struct aiectr_report *report;

	real_ops = device->ops;
	older = *real_ops;
	older.start = start_without_routes;
	device->ops = &older;
	report = measure();
	ck_assert_double_nan(report->busiest->stall_share);
	ck_assert_int_eq(report->shims.finding, AIECTR_SHIMS_UNCOUNTED);
	aiectr_report_free(report);
}
END_TEST

TEST_CASE("allocator")
{
	tcase_add_checked_fixture(tests, setup, teardown);
	tcase_add_loop_test(tests, any_mix_takes_the_fewest_turns, 0, ARRAY_SIZE(boards));
	tcase_add_test(tests, what_needs_no_turn_stays_exact);
	tcase_add_test(tests, a_quotient_is_counted_in_one_turn);
	tcase_add_test(tests, a_channel_that_is_held_is_passed_over);
	tcase_add_test(tests, a_refusal_names_the_other_user);
	tcase_add_test(tests, a_verdict_takes_no_other_counter);
	tcase_add_test(tests, a_counter_that_is_held_in_many_tiles_is_still_the_verdicts_in_its_own);
	tcase_add_test(tests, the_check_goes_round_a_counter_that_is_held);
	tcase_add_test(tests, an_older_module_still_gives_the_verdict);
}
