// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "aggregate/working/channel_loads.h"
#include "aggregate/working/gaps.h"
#include "aggregate/working/run_log.h"
#include "aggregate/working/tile_results.h"
#include "aggregate/working/write_tasks.h"
#include "plan/counters.h"
#include "profile/sampling_error.h"

/* The commands tell the working time unless more of their ends than this went unseen. */
#define MAX_UNSEEN_ENDS 0.1
/* After this many ends, the application is taken to keep to its way of waiting. */
#define TRUSTED_ENDS 3
/* Cores that count this evenly through work and idle time are always enabled. */
#define EVEN_RATE 0.05

/* Working time that is not this many times the skew between readings is too short to tell. */
#define LEAST_SKEWS 10

/* The sums of an interval or of the run, by each way of telling the working time. */
struct time_sums {
	double ns;
	double lost_ns;
	double cycles;
	double weight;
	double task_cycles;
	double in_flight_ns;
	double in_flight_cycles;
	struct aiectr_gap_sums gaps;
};

/**
 * struct aiectr_run_log - all that is kept between samples
 * @report: gives the set-up, and gets the results
 * @progress: for the groups, and for whoever takes the readings
 * @groups: gives the other groups' latest readings
 * @cores: what each core computes
 * @is_sampled: samples stand in for counters
 * @tasks: tells the working time by the shims
 * @gaps: tells it by gaps in the compute
 * @step: the present step; it has no length once it has ended
 * @shims_came: the shims were read in it
 * @last_cycles: the cycles of the step before
 * @interval: the present interval, without @step
 * @shims_lag: the shims were not read at each step of it
 * @begin_ns: when it began, in the report's time
 * @end_ns: where it has got to
 * @total: the earlier intervals
 * @lagging_cycles: the weight of those in which the waits were not read at each step
 * @ends: how often the commands in flight came to an end
 * @unseen_ends: how many of those ends came to light late
 * @lead_ns: how much later than the first core the shims had their first reading
 * @recent: the time since @channels were found
 * @channels: the loads in the latest stretch in which every counter had its turn
 */
struct aiectr_run_log {
	struct aiectr_report *report;
	struct aiectr_progress *progress;
	struct aiectr_groups *groups;
	struct aiectr_cores cores;
	bool is_sampled;
	struct aiectr_write_tasks tasks;
	struct aiectr_gaps gaps;
	struct aiectr_step step;
	bool shims_came;
	double last_cycles;
	struct time_sums interval;
	bool shims_lag;
	u64 begin_ns;
	u64 end_ns;
	struct time_sums total;
	double lagging_cycles;
	double ends;
	double unseen_ends;
	double lead_ns;
	struct aiectr_load_span recent;
	struct aiectr_channels channels;
};

static size_t base_size(const struct aiectr_layout *layout)
{
	return layout->role_begin[AIECTR_COUNTER_ROLES] * sizeof(struct aiectr_counter_base);
}

struct aiectr_run_log *aiectr_run_log_new(struct aiectr_report *report,
					  struct aiectr_progress *progress,
					  struct aiectr_groups *groups,
					  const struct aiectr_run_log *from)
{
	struct aiectr_run_log *log = aiectr_calloc(1, sizeof(*log));
	int err;

	if (!log)
		return NULL;
	if (from) {
		*log = *from;
		log->channels = (struct aiectr_channels){ NULL, 0, from->channels.partial,
							  from->channels.ddr_floor };
		for (size_t i = 0; i < from->channels.count; i++)
			aiectr_channels_add(&log->channels, from->channels.items[i]);
		err = aiectr_unshare(&log->cores.items,
				     log->cores.count * sizeof(*log->cores.items));
		err |= aiectr_unshare(&log->recent.base, base_size(report->layout));
		err |= aiectr_unshare(&log->recent.now, base_size(report->layout));
	} else {
		log->recent.base = aiectr_calloc(1, base_size(report->layout));
		log->recent.now = aiectr_calloc(1, base_size(report->layout));
		err = !log->recent.base || !log->recent.now ||
		      aiectr_cores_init(&log->cores, report->layout);
	}
	log->report = report;
	log->is_sampled = aiectr_report_is_sampled(report);
	log->progress = progress;
	log->groups = groups;
	if (!err)
		return log;
	aiectr_run_log_free(log);
	return NULL;
}

void aiectr_run_log_free(struct aiectr_run_log *log)
{
	if (!log)
		return;
	free(log->cores.items);
	free(log->recent.base);
	free(log->recent.now);
	free(log->channels.items);
	free(log);
}

/* Whether the time with a command in flight is known. */
static bool sees_ends(const struct aiectr_run_log *log)
{
	return log->report->sees_commands && log->unseen_ends <= MAX_UNSEEN_ENDS * log->ends;
}

static enum aiectr_time_source best_source(const struct aiectr_run_log *log)
{
	if (aiectr_write_tasks_tell(&log->tasks))
		return AIECTR_TIME_FROM_ARRAY;
	return sees_ends(log) ? AIECTR_TIME_FROM_COMMANDS : AIECTR_TIME_FROM_GAPS;
}

/* Returns NAN if the bursts are too short for the gaps to tell. */
static double working_cycles(const struct aiectr_run_log *log, const struct time_sums *sums,
			     enum aiectr_time_source source, double slowdown)
{
	double in_flight = fmin(fmax(sums->in_flight_cycles * slowdown, 0), sums->cycles);
	double by_gaps;

	if (source == AIECTR_TIME_FROM_ARRAY)
		return sums->task_cycles;
	if (source == AIECTR_TIME_FROM_COMMANDS)
		return in_flight;
	/* Samples without compute may follow each other by chance, and are no gap. */
	by_gaps = log->is_sampled ? sums->cycles :
				    aiectr_gaps_working_cycles(&log->gaps, &sums->gaps);
	return log->report->sees_commands && in_flight < by_gaps ? in_flight : by_gaps;
}

static void renew_channels(struct aiectr_run_log *log, const struct aiectr_cycles *cycles)
{
	const struct aiectr_layout *layout = log->report->layout;
	struct aiectr_load_span *recent = &log->recent;
	unsigned int turns = (unsigned int)__builtin_popcountll(log->groups->turns_with_work);

	recent->ns += log->interval.ns;
	recent->weight += log->interval.weight;
	recent->cycles += cycles->total;
	recent->working_ns += cycles->ns;
	recent->busy += cycles->busy;
	if (!log->progress->has_traffic || !cycles->total || turns < aiectr_layout_turns(layout) ||
	    recent->ns < NSEC_PER_MSEC)
		return;
	free(log->channels.items);
	log->channels = aiectr_load_span_renew(recent, log->report);
	log->groups->turns_with_work = 0;
}

static void add_to_total(struct time_sums *total, struct time_sums *interval)
{
	total->ns += interval->ns;
	total->lost_ns += interval->lost_ns;
	total->cycles += interval->cycles;
	total->weight += interval->weight;
	total->task_cycles += interval->task_cycles;
	total->in_flight_ns += interval->in_flight_ns;
	total->in_flight_cycles += interval->in_flight_cycles;
	aiectr_gap_sums_add(&total->gaps, &interval->gaps);
	*interval = (struct time_sums){ 0 };
}

static void end_interval(struct aiectr_run_log *log, u64 end_ns)
{
	struct aiectr_report *report = log->report;
	enum aiectr_time_source source = best_source(log);
	struct aiectr_span span = { log->begin_ns, end_ns, .lost = log->interval.lost_ns > 0 };
	double cycles;

	if (source == AIECTR_TIME_FROM_ARRAY && log->shims_lag)
		source = AIECTR_TIME_FROM_GAPS;
	cycles = working_cycles(log, &log->interval, source, 1);
	log->lagging_cycles += log->cores.waits_lag ? log->interval.weight : 0;
	span.measured = aiectr_cores_end_interval(&log->cores, report, isnan(cycles) ? 0 : cycles);
	if (span.measured.total)
		span.measured.total = fmax(span.measured.total, span.measured.busy);
	else
		span.measured = (struct aiectr_cycles){ 0 };
	span.measured.ns = fmin(span.measured.total * 1e9 / log->step.hz, log->interval.ns);
	renew_channels(log, &span.measured);
	aiectr_timeline_add(&report->timeline, &span, &log->channels, report->interval_ns);

	add_to_total(&log->total, &log->interval);
	log->begin_ns = end_ns;
	log->shims_lag = false;
}

/* The step's working cycles as far as they are known at once, to weigh the counters' turns by. */
static double weight_of(const struct aiectr_run_log *log, const struct aiectr_step *step,
			double task_cycles)
{
	enum aiectr_time_source source = best_source(log);

	if (!isnan(task_cycles))
		return fmax(task_cycles, step->computes ? step->most_work : 0);
	if (source == AIECTR_TIME_FROM_COMMANDS)
		return fmax(fmin(aiectr_step_cycles_in(step, step->in_flight_ns), step->cycles), 0);
	return step->computes || log->is_sampled ? step->cycles : 0;
}

static void add_step(struct aiectr_run_log *log, const struct aiectr_step *step, double weight)
{
	struct time_sums *sums = &log->interval;

	aiectr_cores_end_step(&log->cores, step->lost, weight);
	aiectr_gaps_add(&log->gaps, step, &sums->gaps);
	log->end_ns += (u64)step->ns;
	log->shims_lag |= !log->shims_came;
	if (step->lost) {
		sums->lost_ns += log->report->sees_commands ?
					 fmax(fmin(step->in_flight_ns, step->ns), 0) :
					 step->ns;
		return;
	}
	sums->ns += step->ns;
	sums->cycles += step->cycles;
	sums->weight += weight;
	sums->task_cycles += step->task_cycles;
	sums->in_flight_ns += step->in_flight_ns;
	sums->in_flight_cycles += aiectr_step_cycles_in(step, step->in_flight_ns);
	log->progress->work += step->work;
	log->progress->working_cycles += weight;
}

/* An interval goes on until it has samples enough for a verdict, unless it is all idle. */
static bool has_samples_enough(const struct aiectr_run_log *log)
{
	return !log->is_sampled || !log->interval.weight ||
	       aiectr_samples_in(log->report, log->interval.weight) >= AIECTR_LEAST_SAMPLES;
}

void aiectr_run_log_end_step(struct aiectr_run_log *log)
{
	const struct aiectr_report *report = log->report;
	struct aiectr_step *step = &log->step;
	double task_cycles = NAN;
	u64 grid_ns = log->end_ns - log->end_ns % report->interval_ns;
	u64 quiet_since_ns = log->end_ns - (u64)log->gaps.quiet.ns;
	bool by_gaps = best_source(log) == AIECTR_TIME_FROM_GAPS && !log->is_sampled;
	bool is_sorted;

	if (!step->ns || !report->metric)
		return;
	aiectr_cores_sum_step(&log->cores, report->layout, step);
	/* A core that a sparse reading has skipped brings cycles that other cores have had already. */
	if (!log->is_sampled && log->last_cycles &&
	    step->cycles > 2 * aiectr_step_cycles_in(step, step->ns))
		step->cycles = aiectr_step_cycles_in(step, step->ns);
	log->last_cycles = step->cycles;

	/* Whether a step borders on idle time shows in the next, so an interval ends only now. */
	is_sorted = aiectr_gaps_sort(&log->gaps, step, &log->interval.gaps);
	if (grid_ns > log->begin_ns && by_gaps && log->gaps.is_idle)
		end_interval(log, MAX(grid_ns, quiet_since_ns));
	else if (grid_ns > log->begin_ns && (is_sorted || !by_gaps) && has_samples_enough(log))
		end_interval(log, log->end_ns);

	if (aiectr_role_count(report->layout, AIECTR_ROLE_HAS_TASK))
		task_cycles = aiectr_write_tasks_end_step(&log->tasks, report, step);
	add_step(log, step, step->lost ? 0 : weight_of(log, step, task_cycles));
	log->progress->computes = step->computes;
	log->progress->has_work |= step->computes || step->lost;
	log->progress->array_tells_time = aiectr_write_tasks_tell(&log->tasks) || log->is_sampled;
	log->progress->commands_tell_time = log->ends >= TRUSTED_ENDS &&
					    best_source(log) == AIECTR_TIME_FROM_COMMANDS;
	step->ns = 0;
}

static void begin(struct aiectr_run_log *log, const struct aiectr_sample *sample)
{
	struct aiectr_report *report = log->report;

	free(log->channels.items);
	*log = (struct aiectr_run_log){
		.report = report,
		.progress = log->progress,
		.groups = log->groups,
		.cores = log->cores,
		.is_sampled = aiectr_report_is_sampled(report),
		.recent = { .base = log->recent.base, .now = log->recent.now },
	};
	aiectr_cores_begin(&log->cores, report->layout, sample->reading);
	aiectr_timeline_free(&report->timeline);
	log->progress->ns = sample->reading->begin_ns;
	log->progress->computes = false;
	log->progress->has_work = false;
	log->gaps.is_idle = sample->idle;
	for (size_t i = 0; i < report->layout->core_count && sample->idle; i++)
		log->gaps.idle_counts |= log->cores.items[i].values[AIECTR_WHOLE].total > 0;
}

static void begin_step(struct aiectr_run_log *log, const struct aiectr_sample *sample)
{
	const struct aiectr_commands *commands = sample->commands;
	struct aiectr_progress *progress = log->progress;
	struct aiectr_step *step = &log->step;
	bool lost;

	*step = (struct aiectr_step){ (double)(sample->reading->begin_ns - progress->ns),
				      .hz = (double)log->report->board.info.clock_hz };
	if (commands) {
		step->in_flight_ns = step->ns - (double)commands->idle_ns;
		step->lost = commands->excluded;
		log->ends += MAX(commands->completions, commands->unseen_ends);
		log->unseen_ends += commands->unseen_ends;
		progress->exclusions += commands->excluded;
	}
	lost = aiectr_cores_read(&log->cores, log->report->layout, sample->reading, step);
	log->report->lost_intervals += lost;
	log->shims_came = false;
	progress->losses += lost;
	progress->ns = sample->reading->begin_ns;
}

static void take_group(struct aiectr_run_log *log, const struct aiectr_sample *sample)
{
	const struct aiectr_group_state *group = &log->groups->items[sample->group];
	const struct aiectr_progress *then = &group->last_progress, *now = log->progress;
	const struct aiectr_reading *reading = sample->reading;
	double skew_ns = fabs((double)reading->end_ns - (double)now->ns);

	if (reading->begin_ns <= group->last_ns)
		return;
	if (sample->group == AIECTR_GROUP_WAITS) {
		aiectr_cores_read_waits(&log->cores, group->last, reading, &log->step,
					now->losses != then->losses ||
						now->exclusions != then->exclusions);
	} else if (sample->group == AIECTR_GROUP_SHIMS) {
		log->step.lost |=
			!aiectr_write_tasks_read(&log->tasks, log->report->layout, group->last,
						 reading->values,
						 aiectr_step_cycles_in(&log->step, skew_ns));
		log->shims_came = true;
	}
}

void aiectr_run_log_take(struct aiectr_run_log *log, const struct aiectr_sample *sample)
{
	if (sample->kind == AIECTR_SAMPLE_BEGIN) {
		begin(log, sample);
	} else if (sample->kind == AIECTR_SAMPLE_STEP) {
		begin_step(log, sample);
	} else if (sample->kind == AIECTR_SAMPLE_CLEAR) {
		memset(log->recent.base, 0, base_size(log->report->layout));
	} else if (sample->kind == AIECTR_SAMPLE_MARK && sample->group == AIECTR_GROUP_SHIMS) {
		log->lead_ns = (double)sample->reading->begin_ns - (double)log->progress->ns;
	} else if (sample->kind == AIECTR_SAMPLE_COUNT && sample->group < AIECTR_FIRST_TURN) {
		take_group(log, sample);
	}
}

/* Firmware may slow the clock without telling the driver. Cores that are always enabled show that. */
static double find_slowdown(const struct aiectr_run_log *log, enum aiectr_time_source source)
{
	const struct time_sums *total = &log->total;
	const struct aiectr_steps *idle = &total->gaps.idle;
	double rate = (total->cycles - idle->cycles) / (total->ns - idle->ns);
	bool is_even = idle->ns ? fabs(idle->cycles / idle->ns - rate) < EVEN_RATE * rate :
				  source == AIECTR_TIME_FROM_GAPS;

	return is_even && rate > 0 ? rate * 1e9 / (double)log->report->board.info.clock_hz : 1;
}

/* The working time is at least any core's compute, which covers an output task that came late. */
static double least_cycles(const struct aiectr_cores *cores)
{
	double least = 0;

	for (size_t i = 0; i < cores->count; i++) {
		const struct aiectr_core *core = &cores->items[i];

		least = fmax(least,
			     core->site->by_role[AIECTR_ROLE_WAITS] ? core->total.unstalled : 0);
	}
	return least;
}

static struct aiectr_load_span whole_run(const struct aiectr_run_log *log, double cycles, double hz)
{
	return (struct aiectr_load_span){ .ns = log->total.ns,
					  .weight = log->total.weight,
					  .cycles = cycles,
					  .working_ns = cycles * 1e9 / hz,
					  .busy = least_cycles(&log->cores) };
}

/* It is also at least any channel's time at work, since reads go on between two write tasks. */
static double find_loads(struct aiectr_run_log *log, double cycles, double hz)
{
	struct aiectr_report *report = log->report;
	struct aiectr_load_span span = whole_run(log, cycles, hz);
	double least = aiectr_least_working_cycles(report, &span, LEAST_SKEWS * log->tasks.skew);

	span = whole_run(log, fmax(cycles, fmin(least, log->total.cycles)), hz);
	report->run.measured.list = aiectr_find_channel_loads(report, &span, &report->shims);
	return span.cycles;
}

/* Time began within a first command, of which the shims' readings missed more than the cores'. */
static void allow_for_first_command(const struct aiectr_run_log *log, struct aiectr_run_time *time)
{
	if (time->cycles < LEAST_SKEWS * log->tasks.skew)
		time->cycles = NAN;
	/* Only a lone command was surely at work all the while. */
	if (aiectr_write_tasks_tell(&log->tasks) &&
	    log->report->commands + log->report->warmup_commands == 1)
		time->lead = aiectr_step_cycles_in(&log->step, log->lead_ns);
}

/* Returns how many of the @cycles that the gaps took for work may have been idle. */
static double doubtful_cycles(const struct aiectr_run_log *log, double cycles, double hz)
{
	const struct aiectr_report *report = log->report;

	/* If samples show no traffic at the shims either, that holds for any of the waiting. */
	if (log->is_sampled && !report->run.measured.list.count)
		return cycles;
	if (!report->sees_commands)
		return 0;
	/* After a command whose end was not seen, a gap too short for the rule may have been idle. */
	return fmax(log->unseen_ends, (double)report->commands * log->unseen_ends / log->ends) *
	       AIECTR_IDLE_NS * hz / 1e9;
}

void aiectr_run_log_finish(struct aiectr_run_log *log)
{
	struct aiectr_report *report = log->report;
	struct aiectr_run_time time = { 0 };
	enum aiectr_time_source source;
	double slowdown, hz, host_ns;

	aiectr_gaps_finish(&log->gaps, &log->interval.gaps);
	log->interval.task_cycles += aiectr_write_tasks_finish(&log->tasks, report);
	end_interval(log, log->end_ns);

	source = report->working_time_from = best_source(log);
	slowdown = log->is_sampled ? 1 : find_slowdown(log, source);
	hz = (double)aiectr_report_working_hz(report) * slowdown;
	time.cycles = working_cycles(log, &log->total, source, slowdown);
	if (!isnan(time.cycles))
		time.cycles = fmax(time.cycles, least_cycles(&log->cores));
	if (time.cycles > 0)
		time.cycles = find_loads(log, time.cycles, hz);
	time.ns = fmin(round(time.cycles * 1e9 / hz), log->total.ns);
	if (report->sees_commands && (!report->commands || !report->warmup_commands) &&
	    !report->origin.excerpt)
		allow_for_first_command(log, &time);
	time.known_ns = log->total.ns;
	time.lost_ns = log->total.lost_ns;
	time.weight = log->total.weight;
	if (source == AIECTR_TIME_FROM_GAPS)
		time.doubt = doubtful_cycles(log, time.cycles, hz);
	host_ns = log->total.in_flight_ns +
		  (report->origin.excerpt ? 0 : (double)report->submit_ns);
	if (source == AIECTR_TIME_FROM_ARRAY && sees_ends(log) && !log->is_sampled &&
	    host_ns > time.ns)
		report->launch_ns = host_ns - time.ns;
	report->run.idle_share = 1 - time.ns / time.known_ns;
	report->timeline.lacks_waits = 2 * log->lagging_cycles > log->total.weight;
	aiectr_report_list_tiles(report, &log->cores, &time);
}

bool aiectr_run_log_has_computed(const struct aiectr_run_log *log, size_t core)
{
	const struct aiectr_core *item = &log->cores.items[core];

	return item->total.window + item->interval.window > 0 ||
	       item->total.unstalled + item->interval.unstalled > 0;
}
