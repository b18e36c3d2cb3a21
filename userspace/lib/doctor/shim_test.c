// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The self-test's trials of the shims. Some shims have only two counters, and an application's
 * traffic varies, so a count is compared only with the time or with the other count of its own trial.
 */

#include <math.h>

#include "doctor/shim_test.h"
#include "doctor/trial.h"
#include "engine/events.h"
#include "metrics/ports.h"

#define TRIAL_NS (200 * NSEC_PER_MSEC)
/* The tolerances for counts from one trial, and for ratios from two trials. */
#define TOLERANCE	0.02
#define RATIO_TOLERANCE 0.1
/* A channel can start a task before it has finished the one before. */
#define OPEN_TASKS 2

/* Each shim has two write channels, which come first here, and two read channels. */
#define CHANNELS 4
#define SLOT	 7

/* The members of the stream switch's group, for our slot. */
#define IDLE	BIT(4 * SLOT)
#define RUNNING BIT(4 * SLOT + 1)
#define STALLED BIT(4 * SLOT + 2)

enum trial {
	BUSY_AND_IDLE,
	UNSTALLED_AND_STALLED,
	STARTS_AND_FINISHES,
	TASK_AND_BUSY,
	STARVED_AND_BUSY,
	TRIALS,
};

/* @first and @second are the two counts that a trial is named for; NAN if it was disturbed. */
struct channel {
	bool writes;
	bool shim_has_traffic;
	struct {
		double first, second, cycles;
	} in[TRIALS];
};

struct channels {
	struct channel *all;
	size_t count;
};

#define aiectr_for_each_channel(channel, channels)            \
	for (const struct channel *channel = (channels)->all; \
	     channel < (channels)->all + (channels)->count; channel++)

static u8 event_named(unsigned int generation, const char *name)
{
	return aiectr_event_number(generation, AIECTR_MODULE_SHIM, name);
}

static u8 dma_event(unsigned int generation, unsigned int channel, const char *what)
{
	char name[64];

	snprintf(name, sizeof(name), "dma_%s_%u_%s", channel < 2 ? "s2mm" : "mm2s", channel % 2,
		 what);
	return event_named(generation, name);
}

/* A write channel's task time is the combo's, and a read channel's is from start to finish. */
static struct aiectr_trial trial_of(unsigned int generation, unsigned int channel, enum trial which)
{
	bool writes = channel < 2;
	struct aiectr_port port = { writes ? AIECTR_S2MM_PORT : AIECTR_MM2S_PORT, channel % 2 };
	u8 group = event_named(generation, "group_stream_switch");
	u8 idle = event_named(generation, "port_idle_7");
	u8 stalled = event_named(generation, "port_stalled_7");
	u8 combo = event_named(generation, "combo_event_1");
	u8 starts = dma_event(generation, channel, "start_task");
	u8 finishes = dma_event(generation, channel, "finished_task");
	u8 starved = dma_event(generation, channel,
			       writes ? "stream_starvation" : "memory_starvation");
	const u8 events[TRIALS][AIECTR_TRIAL_COUNTERS][2] = {
		[BUSY_AND_IDLE] = { { group, group }, { idle, idle } },
		[UNSTALLED_AND_STALLED] = { { group, group }, { stalled, stalled } },
		[STARTS_AND_FINISHES] = { { starts, starts }, { finishes, finishes } },
		[TASK_AND_BUSY] = { { writes ? combo : starts, writes ? combo : finishes },
				    { group, group } },
		[STARVED_AND_BUSY] = { { starved, starved }, { group, group } },
	};
	const struct aiectr_ioc_route port_route = {
		.unit.index = SLOT,
		.resource = AIECTR_RESOURCE_PORT_SLOT,
		.source = aiectr_port_byte(port, AIECTR_MODULE_SHIM, generation),
	};
	const struct aiectr_ioc_route combo_route = {
		.unit.index = 1,
		.resource = AIECTR_RESOURCE_COMBO,
		.source = starved,
		.second = idle,
		.operation = AIECTR_COMBO_OR_NOT,
	};
	struct aiectr_trial trial = {
		.in_shims = true,
		.ns = TRIAL_NS,
		.group_mask = RUNNING | (which == UNSTALLED_AND_STALLED ? IDLE : STALLED),
		.routes = { port_route, combo_route },
		.route_count = 1 + (writes && which == TASK_AND_BUSY),
	};

	memcpy(trial.events, events[which], sizeof(trial.events));
	return trial;
}

static bool has_traffic(const struct channel *channel)
{
	return channel->in[BUSY_AND_IDLE].first > 0 || channel->in[TASK_AND_BUSY].second > 0 ||
	       channel->in[STARVED_AND_BUSY].second > 0;
}

static double count_of(const struct aiectr_trial_result *result, unsigned int counter)
{
	return result->lost_intervals || result->displaced ? NAN : result->counts[counter];
}

/* @results has room for each column. The shims' clock is measured too, as the cores' may be gated. */
static int measure(struct aiectr_device *device, struct channels *channels,
		   struct aiectr_trial_result *results)
{
	unsigned int generation =
		aiectr_chip_named(device->board.info.generation)->vendor_generation;
	struct aiectr_trial trial = {
		.events = { { AIECTR_EVENT_TRUE, AIECTR_EVENT_TRUE },
			    { AIECTR_EVENT_TRUE, AIECTR_EVENT_TRUE } },
		.in_shims = true,
		.ns = TRIAL_NS,
	};
	const struct aiectr_tile first = { 0, 0 };
	size_t columns = channels->count / CHANNELS;
	double rate;

	if (aiectr_trial_run(device, &trial, first, 1, results))
		return -1;
	rate = count_of(results, 0) / results->ns;

	for (unsigned int i = 0; i < TRIALS * CHANNELS; i++) {
		unsigned int n = i / TRIALS, which = i % TRIALS;

		trial = trial_of(generation, n, which);
		if (aiectr_trial_run(device, &trial, first, columns, results))
			return -1;
		for (size_t column = 0; column < columns; column++) {
			struct channel *shim = &channels->all[column * CHANNELS];

			shim[n].writes = n < 2;
			shim[n].in[which].first = count_of(&results[column], 0);
			shim[n].in[which].second = count_of(&results[column], 1);
			shim[n].in[which].cycles = rate * results[column].ns;
			for (unsigned int other = 0; other < CHANNELS; other++)
				shim[other].shim_has_traffic |= has_traffic(&shim[n]);
		}
	}
	return 0;
}

/* What a trial showed: the outcome, and the evidence or why there is none. */
struct answer {
	enum aiectr_outcome outcome;
	char text[160];
};

AIECTR_PRINTF(2) static struct answer judged(bool holds, const char *format, ...)
{
	struct answer answer = { .outcome = holds ? AIECTR_OUTCOME_OK : AIECTR_OUTCOME_WARNING };
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(answer.text, sizeof(answer.text), format, arguments);
	va_end(arguments);
	return answer;
}

static struct answer untried(const char *why)
{
	struct answer answer = judged(false, "%s", why);

	answer.outcome = AIECTR_OUTCOME_UNKNOWN;
	return answer;
}

/* If a port is always in exactly one state, the two counts of either trial add up to all the time. */
static struct answer judge_ports(const struct channels *channels)
{
	double worst = 1;
	bool stalled = false;

	aiectr_for_each_channel(channel, channels) {
		for (int i = BUSY_AND_IDLE; i <= UNSTALLED_AND_STALLED; i++) {
			double sum = (channel->in[i].first + channel->in[i].second) /
				     channel->in[i].cycles;

			if (fabs(sum - 1) > fabs(worst - 1))
				worst = sum;
		}
		stalled |= channel->in[UNSTALLED_AND_STALLED].second > 0;
	}
	if (!stalled && fabs(worst - 1) <= TOLERANCE)
		return untried("no shim's port was stalled");
	return judged(fabs(worst - 1) <= TOLERANCE,
		      "running, stalled and idle add up to %.2f of a shim port's time", worst);
}

static struct answer judge_combo(const struct channels *channels)
{
	double most = 0, ratio = NAN;

	aiectr_for_each_channel(channel, channels) {
		double busy = fmin(channel->in[TASK_AND_BUSY].second,
				   channel->in[STARVED_AND_BUSY].second);
		double task = channel->in[TASK_AND_BUSY].first / channel->in[TASK_AND_BUSY].second;
		double sum = channel->in[STARVED_AND_BUSY].first /
				     channel->in[STARVED_AND_BUSY].second +
			     1;

		if (channel->writes && busy > most && isfinite(task + sum)) {
			most = busy;
			ratio = task / sum;
		}
	}
	if (!most)
		return untried("no shim wrote any data");
	return judged(fabs(ratio - 1) <= RATIO_TOLERANCE,
		      "the combo counts %.2f of a write channel's starved, running and stalled cycles",
		      ratio);
}

/*
 * Shims without traffic are skipped, as they may have no DMA. The least starved channel counts,
 * since a channel without traffic may still have a task, as the one for trace has.
 */
static struct answer judge_unused(const struct channels *channels)
{
	double least = NAN;

	aiectr_for_each_channel(channel, channels) {
		if (channel->writes && channel->shim_has_traffic && !has_traffic(channel))
			least = fmin(least, channel->in[STARVED_AND_BUSY].first /
						    channel->in[STARVED_AND_BUSY].cycles);
	}
	if (isnan(least))
		return untried("no shim with traffic has an unused write channel");
	return judged(least <= TOLERANCE, "an unused write channel is starved %.2f of the time",
		      least);
}

/*
 * A chain of descriptors that loops is one endless task, so seeing no task start or finish proves
 * nothing, unless some write channel was seen to be without a task for a while.
 */
static struct answer judge_tasks(const struct channels *channels, bool writes)
{
	double starts = 0, finishes = 0;
	bool used = false, paired = true, has_pause = false;

	aiectr_for_each_channel(channel, channels) {
		double started = channel->in[STARTS_AND_FINISHES].first;
		double finished = channel->in[STARTS_AND_FINISHES].second;

		if (!has_traffic(channel) || isnan(started))
			continue;
		has_pause |= channel->writes &&
			     channel->in[STARVED_AND_BUSY].first +
					     channel->in[STARVED_AND_BUSY].second <
				     (1 - TOLERANCE) * channel->in[STARVED_AND_BUSY].cycles;
		if (channel->writes != writes)
			continue;
		used = true;
		starts += started;
		finishes += finished;
		paired &= fabs(started - finished) <= OPEN_TASKS + TOLERANCE * started;
	}
	if (!used)
		return untried(writes ? "no shim wrote any data" : "no shim read any data");
	if (!(starts && finishes) && paired && (starts || finishes || !has_pause))
		return untried("no task both started and finished, as when tasks are long or loop");
	return judged(paired && starts, "%.0f tasks started and %.0f finished", starts, finishes);
}

static struct answer judge_writes(const struct channels *channels)
{
	return judge_tasks(channels, true);
}

static struct answer judge_reads(const struct channels *channels)
{
	return judge_tasks(channels, false);
}

static struct answer judge_memory(const struct channels *channels)
{
	double waiting = 0, starved = 0;

	aiectr_for_each_channel(channel, channels) {
		double task = channel->in[TASK_AND_BUSY].first,
		       busy = channel->in[TASK_AND_BUSY].second;
		double seen = channel->in[STARVED_AND_BUSY].first /
			      channel->in[STARVED_AND_BUSY].second * busy;

		if (!channel->writes && task > (1 + TOLERANCE) * busy && isfinite(seen)) {
			waiting += task - busy;
			starved += seen;
		}
	}
	if (!waiting)
		return untried("no read task was seen to last longer than its port ran or stalled");
	return judged(starved > TOLERANCE * waiting,
		      "memory_starvation covers %.2f of the time in which a read task's port is idle",
		      starved / waiting);
}

static const struct {
	const char *name;
	struct answer (*judge)(const struct channels *channels);
	const char *consequence;
} assumptions[] = {
	{ "port states", judge_ports,
	  "Reports may be wrong about the working time, and about how busy a shim's channel is" },
	{ "task combo", judge_combo,
	  "Reports may be wrong about the working time, or take it from commands or gaps" },
	{ "no task", judge_unused, "Reports may take idle time for working time" },
	{ "write tasks", judge_writes,
	  "Reports may miscount the runs, or take the working time from commands or gaps" },
	{ "read tasks", judge_reads, "Reports may not tell latency from a lack of bandwidth" },
	{ "wait for DDR", judge_memory,
	  "Reports have only the tasks' times to show a wait for DDR" },
};

void aiectr_test_shims(struct aiectr_checkup *checkup, struct aiectr_device *device)
{
	size_t columns = device->board.info.columns;
	struct channels channels = { aiectr_calloc(columns * CHANNELS, sizeof(*channels.all)),
				     columns * CHANNELS };
	struct aiectr_trial_result *results = aiectr_calloc(columns, sizeof(*results));
	bool measured = channels.all && results && !measure(device, &channels, results);

	for (size_t i = 0; i < ARRAY_SIZE(assumptions); i++) {
		struct answer answer = { .outcome = AIECTR_OUTCOME_UNKNOWN };
		const char *name = assumptions[i].name;

		if (measured)
			answer = assumptions[i].judge(&channels);
		if (answer.outcome == AIECTR_OUTCOME_OK)
			aiectr_checkup_add(checkup, name, answer.outcome, NULL, "holds: %s",
					   answer.text);
		else if (answer.outcome == AIECTR_OUTCOME_WARNING)
			aiectr_checkup_add(checkup, name, answer.outcome, NULL, "fails: %s. %s",
					   answer.text, assumptions[i].consequence);
		else
			aiectr_checkup_add(checkup, name, answer.outcome, NULL,
					   "could not be tried: %s",
					   measured ? answer.text : aiectr_error_message());
	}
	free(channels.all);
	free(results);
}
