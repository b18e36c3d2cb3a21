// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <sys/param.h>

#include "aggregate/working/write_tasks.h"
#include "plan/counters.h"
#include "profile/sampling_error.h"

/* A channel that has a task for this share of the time always has one. */
#define ALWAYS 0.99
/* A channel that runs for less of the time than this carries next to nothing. */
#define NEXT_TO_NOTHING 0.01

static struct aiectr_write_channel *channel_of(struct aiectr_write_tasks *tasks,
					       const struct aiectr_counter *counter)
{
	return &tasks->channels[counter->site->tile.column]
			       [aiectr_counter_port(counter) % AIECTR_COMBOS];
}

bool aiectr_write_tasks_read(struct aiectr_write_tasks *tasks, const struct aiectr_layout *layout,
			     const struct aiectr_ioc_value *before,
			     const struct aiectr_ioc_value *after, double skew)
{
	bool whole = true;

	tasks->skew = fmax(tasks->skew, skew);
	aiectr_for_each_counter(counter, layout, AIECTR_ROLE_HAS_TASK) {
		struct aiectr_write_channel *channel = channel_of(tasks, counter);
		const struct aiectr_ioc_value *from = &before[counter->place];
		const struct aiectr_ioc_value *to = &after[counter->place];

		if (aiectr_has_yielded(from, to)) {
			whole = false;
			continue;
		}
		if (to->state == AIECTR_STATE_DISPLACED) {
			tasks->is_displaced |= channel->is_evidence;
			*channel = (struct aiectr_write_channel){ 0 };
			continue;
		}
		whole &= from->lost_intervals == to->lost_intervals;
		channel->gain += aiectr_gain(from, to);
	}
	return whole;
}

/* The sum of the counter with @role that is of the same channel as @task; zeros if it has none. */
static struct aiectr_sum sum_beside(const struct aiectr_report *report,
				    const struct aiectr_counter *task,
				    enum aiectr_counter_role role)
{
	const struct aiectr_counter *counter = aiectr_site_counter(report->layout, task->site, role,
								   aiectr_counter_port(task));

	if (!counter)
		return (struct aiectr_sum){ 0 };
	return aiectr_counts_sum(&report->counts, counter->site, counter->request, U64_MAX);
}

static void review(struct aiectr_write_tasks *tasks, const struct aiectr_report *report,
		   const struct aiectr_counter *counter, double cycles)
{
	struct aiectr_write_channel *channel = channel_of(tasks, counter);
	bool has_dropped;

	if (!channel->has_begun) {
		channel->has_begun = channel->gain > 0;
		tasks->has_rested |= channel->gain + 2 * tasks->skew < ALWAYS * cycles;
		return;
	}
	channel->since += cycles;
	channel->busy += channel->gain;
	has_dropped = channel->busy + 2 * tasks->skew < ALWAYS * channel->since;
	channel->is_evidence = has_dropped ||
			       (tasks->has_rested &&
				sum_beside(report, counter, AIECTR_ROLE_TASKS).count);
	tasks->has_evidence |= channel->is_evidence;
}

/* Where starvation has no counter of its own, it is what a task's time has beyond running. */
static void look_for_starvation(struct aiectr_write_tasks *tasks, const struct aiectr_report *report)
{
	enum aiectr_counter_role moves = aiectr_report_is_sampled(report) ? AIECTR_ROLE_TRANSFER :
									    AIECTR_ROLE_RUNNING;
	bool all_seen = true;

	aiectr_for_each_counter(counter, report->layout, AIECTR_ROLE_HAS_TASK) {
		const struct aiectr_write_channel *channel = channel_of(tasks, counter);
		struct aiectr_sum starved, running;

		if (!channel->is_evidence)
			continue;
		starved = sum_beside(report, counter, AIECTR_ROLE_STARVED);
		running = sum_beside(report, counter, moves);
		tasks->has_starved |= starved.count ||
				      sum_beside(report, counter, AIECTR_ROLE_TASKS).count;
		/* A set's turns can be too short to know their work, but all meet about as much of it. */
		all_seen &= starved.working_cycles > 0 ||
			    (report->counts.work_unknown && starved.ns && running.count) ||
			    (!running.steps && (double)running.count >= ALWAYS * channel->total);
	}
	tasks->never_starves = all_seen && !tasks->has_starved;
}

/*
 * The step worked as long as its busiest channel. Shims are read one after another, so one may show
 * a step later what another has shown already; its lag keeps that from counting twice.
 */
static double add_gains(struct aiectr_write_tasks *tasks, const struct aiectr_layout *layout)
{
	double cycles = 0;

	aiectr_for_each_counter(counter, layout, AIECTR_ROLE_HAS_TASK) {
		const struct aiectr_write_channel *channel = channel_of(tasks, counter);

		if (channel->is_evidence && channel->gain - channel->lag > cycles)
			cycles = channel->gain - channel->lag;
	}
	aiectr_for_each_counter(counter, layout, AIECTR_ROLE_HAS_TASK) {
		struct aiectr_write_channel *channel = channel_of(tasks, counter);

		channel->lag = MIN(channel->lag + cycles - channel->gain, tasks->skew);
		channel->total += channel->gain;
		channel->gain = 0;
	}
	return cycles;
}

double aiectr_write_tasks_end_step(struct aiectr_write_tasks *tasks,
				   const struct aiectr_report *report, struct aiectr_step *step)
{
	double longest = NAN;

	aiectr_for_each_counter(counter, report->layout, AIECTR_ROLE_HAS_TASK) {
		struct aiectr_write_channel *channel = channel_of(tasks, counter);

		/* A reset ends even an endless task, so that end is no evidence. */
		if (step->lost)
			*channel = (struct aiectr_write_channel){ .total = channel->total,
								  .lag = channel->lag,
								  .is_evidence =
									  channel->is_evidence };
		else if (!channel->is_evidence)
			review(tasks, report, counter, step->cycles);
		channel->has_paused |= channel->gain < ALWAYS * step->cycles;
		if (channel->is_evidence || (channel->has_paused && channel->has_begun))
			longest = fmax(longest, channel->gain);
	}
	step->task_cycles = add_gains(tasks, report->layout);
	if (tasks->has_evidence && !tasks->has_starved)
		look_for_starvation(tasks, report);
	return tasks->never_starves ? NAN : longest;
}

/* One task may outlast the run, or the run may be too short to see it end. */
static bool is_likely_evidence(const struct aiectr_write_channel *channel, struct aiectr_sum running)
{
	return channel->has_begun &&
	       (channel->busy <= ALWAYS * channel->since ||
		(double)running.count > NEXT_TO_NOTHING * running.working_cycles);
}

double aiectr_write_tasks_finish(struct aiectr_write_tasks *tasks,
				 const struct aiectr_report *report)
{
	double cycles;

	/* Channel 0 comes first, as trace has channel 1 unless it is told otherwise. */
	for (unsigned int port = AIECTR_SHIM_CHANNELS;
	     port < AIECTR_SHIM_PORTS && tasks->has_rested && !tasks->has_evidence; port++) {
		aiectr_for_each_counter(counter, report->layout, AIECTR_ROLE_HAS_TASK) {
			struct aiectr_write_channel *channel = channel_of(tasks, counter);

			if (aiectr_counter_port(counter) != port)
				continue;
			channel->is_evidence = is_likely_evidence(channel,
								  sum_beside(report, counter,
									     AIECTR_ROLE_RUNNING));
			tasks->has_evidence |= channel->is_evidence;
		}
	}
	cycles = add_gains(tasks, report->layout);
	look_for_starvation(tasks, report);
	return cycles;
}
