// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The command log and the analysis of commands, where no shim tells the working time. */

#include <math.h>

#include "aggregate/live/conclude.h"
#include "profile/report.h"
#include "fixture.h"
#include "collect/command_log.h"

#define US	 1000ULL
#define COMMANDS 200

/* One tile at a cycle a nanosecond. Each command works for @busy_ns, then waits for @tail_ns. */
struct scene {
	u64 busy_ns;
	u64 tail_ns;
	u64 frame_ns;
	/* The application hears of an end this late, and we hear of that as late again. */
	u32 delay_ns;
	/* It waits only at the end of each frame, when the command is long over. */
	bool end_unseen;
	double share;
	/* Of the cycles in @busy_ns, how many in a hundred compute. */
	u32 percent;
	/* How long a sweep takes; if any time, the method is that of stalls. */
	u32 sweep_ns;
};

/* The time in flight is the command's and the delay, unless the end is not seen. */
static const struct scene scenes[] = {
	{ 5000 * US, 0, 33000 * US, 20 * US, false, 0.9 * 5000 / 5020, 90, 0 },
	{ 5000 * US, 0, 7000 * US, 400 * US, false, 0.9 * 5000 / 5400, 90, 0 },
	{ 3000 * US, 6000 * US, 33000 * US, 50 * US, false, 0.9 * 3000 / 9050, 90, 0 },
	{ 2000 * US, 700 * US, 3000 * US, 20 * US, false, 0.9 * 2000 / 2720, 90, 0 },
	{ 5000 * US, 0, 33000 * US, 20 * US, true, 0.9, 90, 0 },
	{ 9000 * US, 0, 12000 * US, 400 * US, false, 0.1 * 9000 / 9400, 10, 60 * US },
};

static u64 compute_until(const struct scene *scene, u64 ns)
{
	u64 rest = ns % scene->frame_ns;

	return (ns / scene->frame_ns * scene->busy_ns +
		(rest < scene->busy_ns ? rest : scene->busy_ns)) *
	       scene->percent / 100;
}

/* The messages alternate: a submission, then its completion. */
static struct aiectr_message message_of(const struct scene *scene, u64 index)
{
	struct aiectr_message message = { .context = 1, .submitted = index / 2 + 1 };

	message.time_ns = index / 2 * scene->frame_ns;
	message.completed = (index + 1) / 2;
	message.kind = index % 2 ? AIECTR_MESSAGE_COMPLETED : AIECTR_MESSAGE_SUBMITTED;
	message.witnessed = !scene->end_unseen;
	if (index % 2 && scene->end_unseen)
		message.time_ns += scene->frame_ns - 10 * US;
	else if (index % 2)
		message.time_ns += scene->busy_ns + scene->tail_ns + scene->delay_ns;
	return message;
}

START_TEST(only_time_in_flight_counts)
{
	const struct scene *scene = &scenes[_i];
	struct aiectr_report *report = report_of_one_tile(scene->sweep_ns ? "compute_io_stalls" :
									    "compute_io_bound");
	struct aiectr_measurement *measurement = aiectr_measurement_new(report);
	struct aiectr_ioc_value values[2] = { { .state = AIECTR_STATE_ARMED } };
	struct aiectr_reading reading = { .values = values };
	struct aiectr_command_log command_log = { 0 };
	u64 seed = 1, index = 0;
	struct aiectr_message message = message_of(scene, index++);

	aiectr_command_log_enter(&command_log, 3, &message, false);
	feed(measurement, (struct aiectr_sample){ AIECTR_SAMPLE_BEGIN, .reading = &reading });
	message = message_of(scene, index++);
	while (reading.begin_ns < COMMANDS * scene->frame_ns) {
		struct aiectr_commands commands;

		reading.begin_ns += 150 * US + random_below(&seed, 100 * US);
		reading.end_ns = reading.begin_ns + scene->sweep_ns;
		for (; message.time_ns + scene->delay_ns <= reading.begin_ns;
		     message = message_of(scene, index++))
			aiectr_command_log_note(&command_log, &message);
		values[0].total = compute_until(scene, reading.begin_ns);
		if (scene->sweep_ns)
			values[0].total = reading.begin_ns - values[0].total;
		values[1].total = reading.begin_ns;
		commands = aiectr_command_log_step(&command_log, reading.begin_ns);
		feed(measurement, (struct aiectr_sample){ AIECTR_SAMPLE_STEP, .reading = &reading,
							  .commands = &commands });
	}
	aiectr_report_conclude(aiectr_measurement_finish(measurement));

	ck_assert_double_eq_tol(aiectr_report_compute_share(report), scene->share, 0.005);
	ck_assert_double_eq_tol(report->busiest->idle_share,
				1 - (double)scene->busy_ns * scene->percent / 100 / scene->share /
						(double)scene->frame_ns,
				0.005);
	ck_assert_int_eq(report->working_time_from,
			 scene->end_unseen ? AIECTR_TIME_FROM_GAPS : AIECTR_TIME_FROM_COMMANDS);
	ck_assert_uint_eq(aiectr_command_log_totals(&command_log).counted, COMMANDS);
	aiectr_command_log_free(&command_log);
	aiectr_report_free(report);
}
END_TEST

static void tell(struct aiectr_command_log *command_log, u32 kind, u64 time_us, u64 submitted,
		 u64 completed)
{
	const struct aiectr_message message = { .kind = kind,
						.context = 1,
						.time_ns = time_us * US,
						.submitted = submitted,
						.completed = completed,
						.witnessed = true };

	if (kind == AIECTR_MESSAGE_READY)
		aiectr_command_log_enter(command_log, 3, &message, false);
	else
		aiectr_command_log_note(command_log, &message);
}

START_TEST(dropped_messages_leave_the_count_right)
{
	struct aiectr_command_log command_log = { .warmup = 2 };
	struct aiectr_command_totals totals;

	tell(&command_log, AIECTR_MESSAGE_READY, 0, 1, 0);
	tell(&command_log, AIECTR_MESSAGE_SUBMITTED, 9000, 10, 9);
	ck_assert(aiectr_command_log_step(&command_log, 9100 * US).unseen_ends);
	/* The measured time begins only with that message, so the nine before it are left out. */
	tell(&command_log, AIECTR_MESSAGE_SUBMITTED, 16000, 17, 16);
	totals = aiectr_command_log_totals(&command_log);
	ck_assert(totals.warmup == 9 && totals.counted == 7 && totals.unfinished == 1);

	aiectr_command_log_drop(&command_log, 3, 16200 * US);
	totals = aiectr_command_log_totals(&command_log);
	ck_assert(totals.counted == 8 && totals.unawaited == 1 && !totals.unfinished);
	aiectr_command_log_free(&command_log);
}
END_TEST

START_TEST(messages_that_overtake_a_reading_are_made_up_for)
{
	struct aiectr_command_log command_log = { 0 };
	struct aiectr_commands first, second;

	tell(&command_log, AIECTR_MESSAGE_READY, 0, 1, 0);
	tell(&command_log, AIECTR_MESSAGE_COMPLETED, 5100, 1, 1);
	tell(&command_log, AIECTR_MESSAGE_SUBMITTED, 5400, 2, 1);
	first = aiectr_command_log_step(&command_log, 5000 * US);
	second = aiectr_command_log_step(&command_log, 5500 * US);
	ck_assert_int_eq(first.idle_ns + second.idle_ns, 300 * US);
	ck_assert(first.completions == 1);
	aiectr_command_log_free(&command_log);
}
END_TEST

START_TEST(a_command_that_nobody_awaited_ends_before_a_later_one)
{
	const struct aiectr_message other = { .context = 2, .submitted = 1 };
	struct aiectr_command_log command_log = { 0 };

	aiectr_command_log_enter(&command_log, 3, &other, _i);
	tell(&command_log, AIECTR_MESSAGE_READY, 9000, 1, 0);
	tell(&command_log, AIECTR_MESSAGE_COMPLETED, 14000, 1, 1);
	aiectr_command_log_step(&command_log, 14000 * US);
	ck_assert(!command_log.excluding);
	ck_assert_int_eq(aiectr_command_log_step(&command_log, 20000 * US).idle_ns, 6000 * US);
	aiectr_command_log_free(&command_log);
}
END_TEST

START_TEST(warmup_that_runs_into_the_measurement_is_counted)
{
	struct aiectr_command_log command_log = { .warmup = 1 };

	tell(&command_log, AIECTR_MESSAGE_READY, 0, 1, 0);
	tell(&command_log, AIECTR_MESSAGE_SUBMITTED, 2000, 2, 0);
	tell(&command_log, AIECTR_MESSAGE_COMPLETED, 100000, 2, 1);
	tell(&command_log, AIECTR_MESSAGE_COMPLETED, 200000, 2, 2);
	ck_assert_uint_eq(aiectr_command_log_totals(&command_log).counted, 2);
	aiectr_command_log_free(&command_log);
}
END_TEST

/* The bound is that of a recording's reader, which must take whatever a run has written. */
START_TEST(impossible_times_do_not_overflow)
{
	struct aiectr_message message = { .kind = AIECTR_MESSAGE_COMPLETED,
					  .context = 1,
					  .submitted = 1 };
	struct aiectr_command_log command_log = { 0 };
	struct aiectr_commands step;

	aiectr_command_log_enter(&command_log, 3, &message, false);
	for (int i = 0; i < 100; i++) {
		message.time_ns = 0;
		message.completed++;
		aiectr_command_log_note(&command_log, &message);
		message.time_ns = _i ? 1ULL << 63 : 1ULL << 62;
		message.submitted++;
		aiectr_command_log_note(&command_log, &message);
	}
	step = aiectr_command_log_step(&command_log, 0);
	ck_assert_int_eq(step.idle_ns, _i ? -(1LL << 58) : 1LL << 58);
	aiectr_command_log_free(&command_log);
}
END_TEST

TEST_CASE("commands")
{
	tcase_add_loop_test(tests, only_time_in_flight_counts, 0, ARRAY_SIZE(scenes));
	tcase_add_loop_test(tests, a_command_that_nobody_awaited_ends_before_a_later_one, 0, 2);
	tcase_add_test(tests, warmup_that_runs_into_the_measurement_is_counted);
	tcase_add_loop_test(tests, impossible_times_do_not_overflow, 0, 2);
	tcase_add_test(tests, dropped_messages_leave_the_count_right);
	tcase_add_test(tests, messages_that_overtake_a_reading_are_made_up_for);
}
