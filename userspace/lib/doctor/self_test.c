// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Finds out on a real board what AMD's documents leave open. It sets up counters as a run does and
 * nothing else, so what could be learnt only by risking a hang or the workload stays unknown.
 */

#include <math.h>

#include "collect/follower.h"
#include "doctor/shim_test.h"
#include "doctor/trial.h"
#include "plan/plan.h"

#define TRIAL_NS   (400 * NSEC_PER_MSEC)
#define TIMEOUT_NS (10 * NSEC_PER_SEC)
/* Two counts this close are taken for equal: the counters are never read in the same cycle. */
#define TOLERANCE 0.05
/* A reading of one tile reads two counters and their control word. */
#define READS_PER_SWEEP 3

/* A counter that starts and stops on the same event counts the cycles that have it. */
#define CYCLES_OF(event)                                   \
	{                                                  \
		AIECTR_EVENT_##event, AIECTR_EVENT_##event \
	}

struct test {
	struct aiectr_checkup *checkup;
	struct aiectr_device *device;
	const struct aiectr_plan *plan;
	/* The tile whose core is enabled longest. */
	struct aiectr_tile busiest;
	/* The measured clock rate, in cycles per nanosecond. */
	double rate;
};

static bool is_about(double value, double expected)
{
	return fabs(value - expected) <= TOLERANCE * expected;
}

#define add_result(test, name, as_assumed, ...)                                             \
	aiectr_checkup_add((test)->checkup, name,                                           \
			   (as_assumed) ? AIECTR_OUTCOME_OK : AIECTR_OUTCOME_WARNING, NULL, \
			   __VA_ARGS__)
#define add_unknown(test, name, why) \
	aiectr_checkup_add((test)->checkup, name, AIECTR_OUTCOME_UNKNOWN, NULL, "%s", why)

static int try_busiest(struct test *test, struct aiectr_trial trial,
		       struct aiectr_trial_result *result)
{
	trial.ns = trial.ns ? trial.ns : TRIAL_NS;
	return aiectr_trial_run(test->device, &trial, test->busiest, 1, result);
}

static int test_clock(struct test *test)
{
	double declared = (double)test->device->board.info.clock_hz / 1e9;
	struct aiectr_trial_result result;

	if (try_busiest(test,
			(struct aiectr_trial){ .events = { CYCLES_OF(TRUE), CYCLES_OF(TRUE) } },
			&result))
		return -1;
	test->rate = result.counts[0] / result.ns;
	if (!test->rate)
		return aiectr_fail(
			EIO,
			"a counter of every cycle stayed at zero: our writes have no effect, or the clock is faster than declared");

	add_result(test, "writes", true, "a counter that the host sets up counts");
	add_result(test, "clock", is_about(test->rate, declared),
		   "%.0f MHz counted, %.0f MHz declared%s", 1e3 * test->rate, 1e3 * declared,
		   is_about(test->rate, declared) ? "" : ": firmware slows or gates it");
	return 0;
}

static void judge_disabled_core(struct test *test, const struct aiectr_trial_result *idlest)
{
	double in_range = idlest->counts[0], enabled = idlest->counts[1];
	double disabled = idlest->ns * test->rate - enabled;
	bool fires = in_range - enabled > disabled / 2;

	if (disabled < enabled)
		add_unknown(test, "disabled core", "every core was enabled most of the time");
	else
		add_result(test, "disabled core", fires, "PC events %s while a core is disabled",
			   fires ? "fire" : "do not fire");
}

static int test_pc_range(struct test *test)
{
	const struct aiectr_trial trial = {
		.events = { CYCLES_OF(PC_RANGE_0_1), CYCLES_OF(ACTIVE) },
		.pcs = { 0, AIECTR_PC_MAX },
		.ns = TRIAL_NS,
	};
	const struct aiectr_ioc_info *info = &test->device->board.info;
	size_t count = (size_t)info->columns * info->core_rows, most = 0, least = 0;
	struct aiectr_trial_result *results = aiectr_calloc(count, sizeof(*results));
	double covered;

	if (!results ||
	    aiectr_trial_run(test->device, &trial, (struct aiectr_tile){ 0, 0 }, count, results)) {
		free(results);
		return -1;
	}
	for (size_t i = 0; i < count; i++) {
		most = results[i].counts[1] > results[most].counts[1] ? i : most;
		least = results[i].counts[1] < results[least].counts[1] ? i : least;
	}
	test->busiest = (struct aiectr_tile){ most / info->core_rows, most % info->core_rows };
	covered = results[most].counts[0] / results[most].counts[1];
	judge_disabled_core(test, &results[least]);
	free(results);

	if (!isfinite(covered))
		return aiectr_fail(ESRCH, "no core was enabled: no workload runs");
	add_result(test, "PC range", covered >= 1 - TOLERANCE,
		   "all of program memory matches for %.2f of the time that tile %s is enabled, stalls included",
		   covered, aiectr_tile_word(test->busiest).text);
	return 0;
}

static int test_pc_bounds(struct test *test)
{
	const struct aiectr_pc_file *file = &test->plan->pc_file;
	struct aiectr_tile_window known =
		file->count ? file->tiles[0] :
			      (struct aiectr_tile_window){ .window = test->plan->window };
	const struct aiectr_trial trial = {
		.events = { CYCLES_OF(PC_RANGE_0_1), CYCLES_OF(PC_0) },
		.pcs = { known.window.start_pc, known.window.start_pc },
		.ns = TRIAL_NS,
	};
	struct aiectr_trial_result result = { 0 };

	if (known.window.start_pc != known.window.stop_pc &&
	    aiectr_trial_run(test->device, &trial, known.tile, 1, &result))
		return -1;
	if (result.counts[1])
		add_result(test, "range bounds", result.counts[0], "a PC range %s its bounds",
			   result.counts[0] ? "includes" : "excludes");
	else
		add_unknown(test, "range bounds",
			    "this needs a PC that the workload reaches; give its aie_pc_metadata.json");
	return 0;
}

/* While the core is enabled, each cycle is a window that starts and stops at once. */
static int test_stop_cycle(struct test *test)
{
	const struct aiectr_trial trial = { .events = { { AIECTR_EVENT_ACTIVE, AIECTR_EVENT_TRUE },
							CYCLES_OF(ACTIVE) } };
	struct aiectr_trial_result result;

	if (try_busiest(test, trial, &result))
		return -1;
	add_result(test, "stop cycle", is_about(result.counts[0], result.counts[1]),
		   "a window of one cycle counts %.2f", result.counts[0] / result.counts[1]);
	return 0;
}

static int test_restart(struct test *test)
{
	const struct aiectr_trial trial = {
		.events = { { AIECTR_EVENT_ACTIVE, AIECTR_EVENT_DISABLED }, CYCLES_OF(ACTIVE) }
	};
	struct aiectr_trial_result result;

	if (try_busiest(test, trial, &result))
		return -1;
	add_result(test, "repeated start", is_about(result.counts[0], result.counts[1]),
		   "a counter that is started in every cycle counts %.2f of them",
		   result.counts[0] / result.counts[1]);
	return 0;
}

static int test_reads(struct test *test)
{
	struct aiectr_trial trial = { .events = { CYCLES_OF(GROUP_STALL), CYCLES_OF(ACTIVE) },
				      .group_mask = AIECTR_STALL_WAITS };
	struct aiectr_trial_result calm, busy;
	double before, after;

	if (try_busiest(test, trial, &calm))
		return -1;
	trial.read_nonstop = true;
	if (try_busiest(test, trial, &busy))
		return -1;

	if (busy.sweep_ns) {
		test->checkup->read_ns = (double)busy.sweep_ns / READS_PER_SWEEP;
		add_result(test, "read cost", true, "%s for a register, at best",
			   aiectr_time_word(test->checkup->read_ns).text);
	} else {
		add_unknown(test, "read cost", "a read takes no time that the clock can show");
	}
	before = calm.counts[0] / calm.counts[1];
	after = busy.counts[0] / busy.counts[1];
	add_result(test, "disturbance", fabs(after - before) <= TOLERANCE,
		   "the core waits %.3f of the time when left alone, and %.3f when read without pause",
		   before, after);
	return 0;
}

/* A counter that sticks at all ones loses exactly one interval. So does a reset, but that is rare. */
static int test_overflow(struct test *test)
{
	const struct aiectr_trial trial = {
		.events = { CYCLES_OF(TRUE), CYCLES_OF(TRUE) },
		.ns = (u64)fmin((1 + 2 * TOLERANCE) * U32_MAX / test->rate, 2.0 * TIMEOUT_NS),
	};
	struct aiectr_trial_result result;

	if (try_busiest(test, trial, &result))
		return -1;
	if (!result.lost_intervals && result.counts[0] > U32_MAX)
		add_result(test, "overflow", true, "counters wrap");
	else if (result.lost_intervals == 1 && !result.displaced)
		add_result(test, "overflow", false,
			   "one interval was lost in passing 2^32: counters probably stick at all ones");
	else
		add_unknown(test, "overflow", "no counter ran undisturbed to 2^32");
	add_result(test, "overwriting", result.lost_intervals <= 1 && !result.displaced,
		   "in %s, %u interval%s lost, and the workload %s the counters",
		   aiectr_time_word(result.ns).text, result.lost_intervals,
		   result.lost_intervals == 1 ? " was" : "s were",
		   result.displaced ? "took" : "did not take");
	return 0;
}

static void list_untested(struct test *test)
{
	static const char *const points[][2] = {
		{ "zero control",
		  "whether it closes a window is not tried: aiectr always closes first" },
		{ "PC in a stall",
		  "how far the compared PC runs ahead takes a design of known timing" },
		{ "stall overlap", "whether kinds of stall coincide takes more than two counters" },
		{ "driver's lock",
		  "whether it guards against every reset is not tried: a failure hangs the board" },
		{ "first command",
		  "'aiectr run' says how much it missed of an application's only command" },
		{ "aie_dtrace",
		  "its totals cannot be compared in one run, as it uses the same counters" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(points); i++)
		add_unknown(test, points[i][0], points[i][1]);
}

static int run_trials(struct test *test)
{
	test->checkup->board = test->device->board;
	if (test_clock(test) || test_pc_range(test) || test_pc_bounds(test) ||
	    test_stop_cycle(test) || test_restart(test) || test_reads(test) || test_overflow(test))
		return -1;
	aiectr_test_shims(test->checkup, test->device);
	list_untested(test);
	return 0;
}

static int attach(struct aiectr_device *device)
{
	int found = aiectr_await_partition(device, TIMEOUT_NS, NULL);

	if (!found)
		aiectr_fail(ESRCH, "%s did not appear", aiectr_wanted_partition(device).text);
	return found > 0 ? 0 : -1;
}

void aiectr_checkup_self_test(struct aiectr_checkup *checkup, struct aiectr_device *device,
			      const struct aiectr_plan *plan)
{
	static const struct aiectr_plan no_pcs;
	struct test test = { checkup, device, .plan = plan ? plan : &no_pcs };

	if (!checkup)
		return;
	if (aiectr_require(device)) {
		aiectr_checkup_add(checkup, "self-test", AIECTR_OUTCOME_FAILED, NULL, "%s",
				   aiectr_error_message());
		return;
	}
	if (device->sampler) {
		aiectr_checkup_add(checkup, "self-test", AIECTR_OUTCOME_FAILED, NULL,
				   "it tries the counters, and %s is only sampled", device->name);
		return;
	}
	if ((device->follows && attach(device)) || run_trials(&test))
		aiectr_checkup_add(checkup, "self-test", AIECTR_OUTCOME_FAILED,
				   "It needs free counters, and an application that runs for 15 s",
				   "%s", aiectr_error_message());
	if (device->follows)
		device->ops->detach(device);
}
