// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "aggregate/working/channel_loads.h"
#include "plan/counters.h"
#include "profile/sampling_error.h"

/*
 * Control code was measured to take up to 3,050 cycles from one task to the next. A channel that is
 * without a task for much longer has nothing to do.
 */
#define MAX_TASK_CYCLES 6000
/* The least time from one task's start to the next that was measured, and the longest first wait. */
#define MIN_TASK_CYCLES	      520
#define MAX_FIRST_WAIT_CYCLES 950
/* A sampled channel's latency is at most this many times what compute and traffic leave of the time. */
#define MAX_HIDDEN_LATENCY 5
/* A counter that was trusted for less of the time than this says nothing of the rest. */
#define LEAST_SEEN 0.5

/* What is gathered over all channels. Each turn is given @slack working cycles more than it had. */
struct survey {
	const struct aiectr_report *report;
	const struct aiectr_load_span *span;
	double slack;
	struct aiectr_channels channels;
	bool finishes_tasks;
	bool starves;
};

static struct aiectr_counter_base sums_of(const struct aiectr_report *report,
					  const struct aiectr_counter *counter)
{
	struct aiectr_sum sum = aiectr_counts_sum(&report->counts, counter->site, counter->request,
						  U64_MAX);

	return (struct aiectr_counter_base){ sum.count, sum.ns, sum.working_cycles,
					     (double)sum.steps };
}

static struct aiectr_counter_base sums_now(const struct survey *survey,
					   const struct aiectr_counter *counter)
{
	if (survey->span->now)
		return survey->span->now[counter - survey->report->layout->counters];
	return sums_of(survey->report, counter);
}

/*
 * Returns the count over the working cycles, or NAN. One that takes turns is scaled by the working
 * time in its turns, so that it does not matter how much idle time they had.
 */
static double share_of(const struct survey *survey, const struct aiectr_counter *counter)
{
	const struct aiectr_report *report = survey->report;
	const struct aiectr_load_span *span = survey->span;
	struct aiectr_counter_base now = sums_now(survey, counter), base = { 0 };
	double share, ns;

	if (span->base)
		base = span->base[counter - report->layout->counters];
	share = (double)(now.count - base.count) / span->cycles;
	ns = (double)(now.ns - base.ns);
	if (counter->group < AIECTR_FIRST_TURN)
		return ns >= LEAST_SEEN * span->ns ? share * span->ns / ns : NAN;
	if (report->counts.work_unknown)
		return ns ? share * span->ns / ns : NAN;
	if (now.working_cycles <= base.working_cycles)
		return NAN;
	return share * span->weight /
	       (now.working_cycles - base.working_cycles + now.turns * survey->slack);
}

/* What has no counter, or no count, is taken for zero, so the loads are then lower bounds. */
static double port_share(struct survey *survey, const struct aiectr_site *site,
			 enum aiectr_counter_role role, unsigned int port)
{
	const struct aiectr_counter *counter = aiectr_site_counter(survey->report->layout, site,
								   role, port);
	double share = counter ? share_of(survey, counter) : 0;

	survey->channels.partial |= isnan(share);
	return isnan(share) ? 0 : share;
}

/*
 * No capture from silicon shows memory_starvation, so the wait for DDR is found by subtraction:
 * a task's time, less the time in which the array refuses the data. That needs tasks that finish.
 */
static void split_read(struct survey *survey, const struct aiectr_site *site, unsigned int port,
		       struct aiectr_channel *channel)
{
	const struct aiectr_counter *refusals = aiectr_site_counter(survey->report->layout, site,
								    AIECTR_ROLE_STALLED, port);
	double refused = port_share(survey, site, AIECTR_ROLE_STALLED, port);
	double starved = port_share(survey, site, AIECTR_ROLE_STARVED, port);
	double transfer = port_share(survey, site, AIECTR_ROLE_TRANSFER, port);
	double tasks = port_share(survey, site, AIECTR_ROLE_TASKS, port);
	double waits = survey->finishes_tasks ? transfer - refused - channel->running : starved;

	survey->starves |= starved > 0;
	/* Until the refusals have had their turn, they would pass for waits. */
	if (refusals && isnan(share_of(survey, refusals)))
		return;
	/* The three counts are from different turns, so their difference is the less exact. */
	if (starved > 0)
		waits = fmin(waits, starved);
	channel->traffic = fmin(channel->traffic + fmax(waits, 0), 1);
	channel->latency = fmax(fmin(1 - channel->traffic - refused, tasks * MAX_TASK_CYCLES), 0);
}

/*
 * A write channel's port is stalled while DDR does not take the data, but also between two tasks.
 * DDR is taken to slow the writes as much as the same shim's reads, which is by @slowdown.
 */
static void split_write(struct survey *survey, const struct aiectr_site *site, unsigned int port,
			struct aiectr_channel *channel, double slowdown)
{
	double stalled = fmin(port_share(survey, site, AIECTR_ROLE_STALLED, port),
			      1 - channel->running);
	double tasks = port_share(survey, site, AIECTR_ROLE_TASKS, port);
	double between = fmin(stalled - (slowdown - 1) * channel->running, tasks * MAX_TASK_CYCLES);

	channel->latency = fmin(fmax(between, tasks * AIECTR_FIRST_WAIT_CYCLES), stalled);
	channel->traffic += stalled - channel->latency;
}

static void add_shim(struct survey *survey, const struct aiectr_site *site, double *running)
{
	double slowdown = 1;

	/* The read channels come first. */
	for (unsigned int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		struct aiectr_channel channel;

		running[port] = port_share(survey, site, AIECTR_ROLE_RUNNING, port);
		channel = aiectr_shim_channel(site->tile.column, (int)port, fmin(running[port], 1));
		if (channel.is_s2mm)
			split_write(survey, site, port, &channel, slowdown);
		else
			split_read(survey, site, port, &channel);
		if (channel.running <= 0)
			continue;
		if (!channel.is_s2mm)
			slowdown = fmax(slowdown, channel.traffic / channel.running);
		aiectr_channels_add(&survey->channels, channel);
	}
}

/*
 * Samples show neither whether data moves nor how many tasks there are. A read channel without a
 * task may wait for its next, or be done. A shim's channels get their tasks from the same control
 * code, so the one that is least often without a task gives the latency of both. And where the core
 * and the transfers fill the time between them, the channel is taken to be done.
 * Returns whether the shim has any traffic.
 */
static bool add_sampled_shim(struct survey *survey, const struct aiectr_site *site)
{
	double traffic[AIECTR_SHIM_PORTS], most[2] = { 0 }, latency = 1, left;

	for (unsigned int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		double stalled = port_share(survey, site, AIECTR_ROLE_STALLED, port);

		traffic[port] = fmin(port_share(survey, site, AIECTR_ROLE_TRANSFER, port), 1);
		if (port < AIECTR_SHIM_CHANNELS && traffic[port] > 0)
			latency = fmin(latency, 1 - traffic[port] - stalled);
		most[port / AIECTR_SHIM_CHANNELS] = fmax(most[port / AIECTR_SHIM_CHANNELS],
							 traffic[port]);
	}
	left = 1 - survey->span->busy / survey->span->cycles - most[0] - most[1];
	latency = fmin(latency, MAX_HIDDEN_LATENCY * left);
	for (unsigned int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		struct aiectr_channel channel = aiectr_shim_channel(site->tile.column, (int)port,
								    traffic[port]);

		channel.running = NAN;
		if (!channel.is_s2mm)
			channel.latency = fmax(latency, 0);
		if (channel.traffic > 0)
			aiectr_channels_add(&survey->channels, channel);
	}
	return most[0] + most[1] > 0;
}

static void add_memtile(struct survey *survey, const struct aiectr_site *site)
{
	for (unsigned int port = 0; port < AIECTR_MEMTILE_PORTS; port++) {
		double running = fmin(port_share(survey, site, AIECTR_ROLE_MEMTILE_RUNNING, port),
				      1);

		if (running > 0)
			aiectr_channels_add(&survey->channels,
					    (struct aiectr_channel){
						    AIECTR_MODULE_MEMTILE, site->tile,
						    port >= AIECTR_MEMTILE_CHANNELS,
						    port % AIECTR_MEMTILE_CHANNELS,
						    .running = running, .traffic = running });
	}
}

static void note_shim(struct aiectr_shim_check *shims, unsigned int column, const double *running,
		      double cycles)
{
	for (unsigned int port = 0; port < AIECTR_SHIM_PORTS; port++) {
		shims->running[column][port] = aiectr_whole(round(running[port] * cycles));
		if (running[port] <= shims->channel_load)
			continue;
		shims->channel_load = running[port];
		snprintf(shims->busiest_channel, sizeof(shims->busiest_channel), "%s",
			 aiectr_channel_word(column, port).text);
	}
}

static struct aiectr_channels loads_by_samples(const struct aiectr_report *report,
					       const struct aiectr_load_span *span)
{
	struct survey survey = { report, .span = span };
	bool has_shim_traffic = false;

	aiectr_for_each_site(site, report->layout) {
		if (site->tile.column >= report->board.info.columns)
			continue;
		if (site->kind == AIECTR_MODULE_MEMTILE)
			add_memtile(&survey, site);
		else if (site->kind == AIECTR_MODULE_SHIM)
			has_shim_traffic |= add_sampled_shim(&survey, site);
	}
	survey.channels.partial |= !has_shim_traffic;
	return survey.channels;
}

static struct aiectr_channels loads_by_counters(const struct aiectr_report *report,
						const struct aiectr_load_span *span,
						struct aiectr_shim_check *shims)
{
	const struct aiectr_layout *layout = report->layout;
	unsigned int columns = report->board.info.columns, counted = 0;
	struct survey survey = { report, .span = span };
	double all = 0, ddr_load;

	aiectr_for_each_counter(counter, layout, AIECTR_ROLE_TASKS)
		survey.finishes_tasks |= sums_now(&survey, counter).count > 0;
	aiectr_for_each_counter(counter, layout, AIECTR_ROLE_RUNNING)
		counted += counter->site->tile.column < columns &&
			   !isnan(share_of(&survey, counter));
	aiectr_for_each_site(site, layout) {
		double running[AIECTR_SHIM_PORTS];

		if (site->tile.column < columns && site->kind == AIECTR_MODULE_MEMTILE)
			add_memtile(&survey, site);
		if (site->tile.column >= columns || site->kind != AIECTR_MODULE_SHIM)
			continue;
		add_shim(&survey, site, running);
		for (unsigned int port = 0; port < AIECTR_SHIM_PORTS; port++)
			all += running[port];
		if (shims)
			note_shim(shims, site->tile.column, running, span->cycles);
	}

	ddr_load = all * span->cycles * report->rates.port_bytes / report->rates.ddr_gb_per_s /
		   span->working_ns;
	if (!survey.finishes_tasks && !survey.starves)
		survey.channels.ddr_floor = ddr_load;
	/* With no traffic at the shims, the data comes from programmable logic, which is not counted. */
	survey.channels.partial |= counted < columns * AIECTR_SHIM_PORTS || !all;
	if (shims && counted) {
		shims->ddr_load = ddr_load;
		shims->partial = counted < columns * AIECTR_SHIM_PORTS;
		shims->finding = shims->partial ? AIECTR_SHIMS_LOWER_BOUND : AIECTR_SHIMS_COMPLETE;
		if (!all)
			shims->finding = AIECTR_SHIMS_NO_TRAFFIC;
	}
	return survey.channels;
}

struct aiectr_channels aiectr_find_channel_loads(const struct aiectr_report *report,
						 const struct aiectr_load_span *span,
						 struct aiectr_shim_check *shims)
{
	return aiectr_report_is_sampled(report) ? loads_by_samples(report, span) :
						  loads_by_counters(report, span, shims);
}

/* Returns the least share of the working time in which a shim's channel is at work. */
static double least_share(struct survey *survey, const struct aiectr_site *site, unsigned int port)
{
	double running = port_share(survey, site, AIECTR_ROLE_RUNNING, port);
	double tasks = port_share(survey, site, AIECTR_ROLE_TASKS, port), transfer, levels;

	/* A chain of descriptors that loops is stalled in idle time too. */
	if (!tasks || port >= AIECTR_SHIM_CHANNELS)
		return fmax(running, tasks * MIN_TASK_CYCLES);
	transfer = port_share(survey, site, AIECTR_ROLE_TRANSFER, port);
	levels = running + port_share(survey, site, AIECTR_ROLE_STALLED, port) +
		 port_share(survey, site, AIECTR_ROLE_STARVED, port);
	/* The levels are from different turns, so their sum is trusted only for the first waits. */
	levels = fmin(levels, transfer + tasks * MAX_FIRST_WAIT_CYCLES);
	return fmax(fmax(running, tasks * MIN_TASK_CYCLES), fmax(transfer, levels));
}

double aiectr_least_working_cycles(const struct aiectr_report *report,
				   const struct aiectr_load_span *span, double slack)
{
	struct survey survey = { report, span, .slack = slack };
	double share = 0;

	aiectr_for_each_counter(counter, report->layout, AIECTR_ROLE_RUNNING)
		share = fmax(share,
			     least_share(&survey, counter->site, aiectr_counter_port(counter)));
	if (!aiectr_report_is_sampled(report))
		return share * span->cycles;
	aiectr_for_each_counter(counter, report->layout, AIECTR_ROLE_TRANSFER)
		share = fmax(share, share_of(&survey, counter));
	return share * span->cycles;
}

struct aiectr_channels aiectr_load_span_renew(struct aiectr_load_span *span,
					      const struct aiectr_report *report)
{
	const struct aiectr_layout *layout = report->layout;
	struct aiectr_channels channels;

	for (size_t row = layout->role_begin[AIECTR_ROLE_RUNNING];
	     row < layout->role_begin[AIECTR_COUNTER_ROLES]; row++)
		span->now[row] = sums_of(report, &layout->counters[row]);
	channels = aiectr_find_channel_loads(report, span, NULL);
	*span = (struct aiectr_load_span){ .base = span->now, .now = span->base };
	return channels;
}
