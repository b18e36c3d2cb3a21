// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The ledger and the analysis of commands, under hosts that hear of them late. */

#include <math.h>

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
	/* The application hears of an end this late, and up to twice that; and so do we, of its news. */
	u32 delay_ns;
	/* It waits only at the end of each frame, when the command is long over. */
	bool heedless;
	double share;
	/* Of the cycles in @busy_ns, how many in a hundred compute. */
	u32 percent;
	/* How long a sweep takes; if any time, the method is that of stalls. */
	u32 sweep_ns;
	/* The application hears of the first end later by this. */
	u32 stall_ns;
};

static const struct scene scenes[] = {
	{ 5000 * US, 0, 33000 * US, 20 * US, false, 0.9, 90, 0, 0 },
	{ 5000 * US, 0, 7000 * US, 400 * US, false, 0.9, 90, 0, 0 },
	{ 3000 * US, 6000 * US, 33000 * US, 50 * US, false, 0.3, 90, 0, 0 },
	{ 2000 * US, 700 * US, 3000 * US, 20 * US, false, 0.9 * 2000 / 2700, 90, 0, 0 },
	{ 5000 * US, 0, 33000 * US, 20 * US, true, 0.9, 90, 0, 0 },
	{ 9000 * US, 0, 12000 * US, 400 * US, false, 0.1, 10, 60 * US, 0 },
	{ 2000 * US, 0, 50000 * US, 20 * US, false, 0.9, 90, 0, 40000 * US },
};

static u64 compute_until(const struct scene *scene, u64 ns)
{
	u64 rest = ns % scene->frame_ns;

	return (ns / scene->frame_ns * scene->busy_ns +
		(rest < scene->busy_ns ? rest : scene->busy_ns)) *
	       scene->percent / 100;
}

/* The news alternate: a submission, then its completion. */
static struct aiectr_news news_of(const struct scene *scene, u64 index, u64 *seed)
{
	struct aiectr_news news = { .context = 1, .submitted = index / 2 + 1 };

	news.time_ns = index / 2 * scene->frame_ns;
	news.completed = (index + 1) / 2;
	news.kind = index % 2 ? AIECTR_NEWS_COMPLETED : AIECTR_NEWS_SUBMITTED;
	news.witnessed = !scene->heedless;
	if (index % 2 && scene->heedless)
		news.time_ns += scene->frame_ns - 10 * US;
	else if (index % 2)
		news.time_ns += scene->busy_ns + scene->tail_ns + scene->delay_ns +
				random_below(seed, scene->delay_ns) +
				(index == 1 ? scene->stall_ns : 0);
	return news;
}

START_TEST(only_time_in_flight_counts)
{
	const struct scene *scene = &scenes[_i];
	struct aiectr_report *report = report_of_one_tile(scene->sweep_ns ? "compute_io_stalls" :
									    "compute_io_bound");
	struct aiectr_ioc_value values[2] = { { .state = AIECTR_STATE_ARMED } };
	struct aiectr_reading reading = { .values = values };
	struct aiectr_ledger ledger = { 0 };
	u64 seed = 1, index = 0;
	struct aiectr_news news = news_of(scene, index++, &seed);

	aiectr_ledger_enter(&ledger, 3, &news, false);
	aiectr_report_begin(report, &reading);
	news = news_of(scene, index++, &seed);
	while (reading.begin_ns < COMMANDS * scene->frame_ns) {
		struct aiectr_commands commands;

		reading.begin_ns += 150 * US + random_below(&seed, 100 * US);
		reading.end_ns = reading.begin_ns + scene->sweep_ns;
		for (; news.time_ns + scene->delay_ns <= reading.begin_ns;
		     news = news_of(scene, index++, &seed))
			aiectr_ledger_note(&ledger, &news, news.time_ns + scene->delay_ns);
		values[0].total = compute_until(scene, reading.begin_ns);
		if (scene->sweep_ns)
			values[0].total = reading.begin_ns - values[0].total;
		values[1].total = reading.begin_ns;
		commands = aiectr_ledger_step(&ledger, reading.begin_ns);
		aiectr_report_add(report, &reading, &commands);
	}
	aiectr_report_conclude(report);

	ck_assert_double_eq_tol(aiectr_report_compute_share(report), scene->share, 0.02);
	ck_assert_double_eq_tol(report->lead->idle_share,
				1 - (double)(scene->busy_ns + scene->tail_ns) /
						(double)scene->frame_ns,
				0.02);
	ck_assert_uint_eq(report->lead->flight.coarse_ns, 0);
	ck_assert_uint_eq(aiectr_ledger_tally(&ledger).counted, COMMANDS);
	aiectr_ledger_free(&ledger);
	aiectr_report_free(report);
}
END_TEST

static void tell(struct aiectr_ledger *ledger, u32 kind, u64 time_us, u64 submitted, u64 completed)
{
	const struct aiectr_news news = { .kind = kind,
					  .context = 1,
					  .time_ns = time_us * US,
					  .submitted = submitted,
					  .completed = completed,
					  .witnessed = true };

	if (kind == AIECTR_NEWS_READY)
		aiectr_ledger_enter(ledger, 3, &news, false);
	else
		aiectr_ledger_note(ledger, &news, news.time_ns);
}

START_TEST(dropped_news_leave_the_count_right)
{
	struct aiectr_ledger ledger = { .warmup = 2 };
	struct aiectr_tally tally;

	tell(&ledger, AIECTR_NEWS_READY, 0, 1, 0);
	tell(&ledger, AIECTR_NEWS_SUBMITTED, 9000, 10, 9);
	ck_assert(aiectr_ledger_step(&ledger, 9100 * US).unsure);
	/* The measured time begins only with that message, so the nine before it are left out. */
	tell(&ledger, AIECTR_NEWS_SUBMITTED, 16000, 17, 16);
	tally = aiectr_ledger_tally(&ledger);
	ck_assert(tally.warmup == 9 && tally.counted == 7 && tally.unfinished == 1);

	aiectr_ledger_drop(&ledger, 3, 16200 * US);
	tally = aiectr_ledger_tally(&ledger);
	ck_assert(tally.counted == 8 && tally.unawaited == 1 && !tally.unfinished);
	aiectr_ledger_free(&ledger);
}
END_TEST

START_TEST(news_that_overtake_a_reading_mark_the_next_step_too)
{
	struct aiectr_ledger ledger = { 0 };
	struct aiectr_commands first, second;

	tell(&ledger, AIECTR_NEWS_READY, 0, 1, 0);
	tell(&ledger, AIECTR_NEWS_COMPLETED, 5100, 1, 1);
	tell(&ledger, AIECTR_NEWS_SUBMITTED, 5400, 2, 1);
	first = aiectr_ledger_step(&ledger, 5000 * US);
	second = aiectr_ledger_step(&ledger, 5500 * US);
	ck_assert_int_eq(first.grounded_ns + second.grounded_ns, 300 * US);
	ck_assert(first.landings == 1 && second.foretold);
	aiectr_ledger_free(&ledger);
}
END_TEST

START_TEST(a_command_that_nobody_awaited_ends_before_a_later_one)
{
	const struct aiectr_news other = { .context = 2, .submitted = 1 };
	struct aiectr_ledger ledger = { 0 };

	aiectr_ledger_enter(&ledger, 3, &other, _i);
	tell(&ledger, AIECTR_NEWS_READY, 9000, 1, 0);
	tell(&ledger, AIECTR_NEWS_COMPLETED, 14000, 1, 1);
	aiectr_ledger_step(&ledger, 14000 * US);
	ck_assert(!ledger.excluding);
	ck_assert_int_eq(aiectr_ledger_step(&ledger, 20000 * US).grounded_ns, 6000 * US);
	aiectr_ledger_free(&ledger);
}
END_TEST

START_TEST(warmup_that_runs_into_the_measurement_is_counted)
{
	struct aiectr_ledger ledger = { .warmup = 1 };

	tell(&ledger, AIECTR_NEWS_READY, 0, 1, 0);
	tell(&ledger, AIECTR_NEWS_SUBMITTED, 2000, 2, 0);
	tell(&ledger, AIECTR_NEWS_COMPLETED, 100000, 2, 1);
	tell(&ledger, AIECTR_NEWS_COMPLETED, 200000, 2, 2);
	ck_assert_uint_eq(aiectr_ledger_tally(&ledger).counted, 2);
	aiectr_ledger_free(&ledger);
}
END_TEST

/* The bound is that of a recording's reader, which must take whatever a run has written. */
START_TEST(impossible_times_do_not_overflow)
{
	struct aiectr_news news = { .kind = AIECTR_NEWS_COMPLETED, .context = 1, .submitted = 1 };
	struct aiectr_ledger ledger = { 0 };
	struct aiectr_commands step;

	aiectr_ledger_enter(&ledger, 3, &news, false);
	for (int i = 0; i < 100; i++) {
		news.time_ns = 0;
		news.completed++;
		aiectr_ledger_note(&ledger, &news, 1ULL << 62);
		news.time_ns = _i ? 1ULL << 63 : 1ULL << 62;
		news.submitted++;
		aiectr_ledger_note(&ledger, &news, 0);
	}
	step = aiectr_ledger_step(&ledger, 0);
	ck_assert_int_eq(step.grounded_ns, _i ? -(1LL << 58) : 1LL << 58);
	ck_assert_uint_eq(step.delay_ns, 1ULL << 58);
	aiectr_ledger_free(&ledger);
}
END_TEST

TEST_CASE("flight")
{
	tcase_add_loop_test(tests, only_time_in_flight_counts, 0, ARRAY_SIZE(scenes));
	tcase_add_loop_test(tests, a_command_that_nobody_awaited_ends_before_a_later_one, 0, 2);
	tcase_add_test(tests, warmup_that_runs_into_the_measurement_is_counted);
	tcase_add_loop_test(tests, impossible_times_do_not_overflow, 0, 2);
	tcase_add_test(tests, dropped_news_leave_the_count_right);
	tcase_add_test(tests, news_that_overtake_a_reading_mark_the_next_step_too);
}
