/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Adds up what each core computes, by its PC window and by its stalls. */
#ifndef AIECTR_AGGREGATE_WORKING_CORES_H
#define AIECTR_AGGREGATE_WORKING_CORES_H

#include "aggregate/groups.h"
#include "aggregate/working/step.h"
#include "profile/report.h"

/* Two counters are never read in the same cycle, so over a short time @unstalled can be negative. */
struct aiectr_core_cycles {
	double window;
	double unstalled;
	double enabled;
};

/**
 * struct aiectr_core - one core that is counted
 * @site: its tile
 * @waits: the place of its waits in the waits' group; AIECTR_NONE if they are not there
 * @active: the place of its enabled cycles in that group
 * @values: the latest reading of the verdict's two counters; or, if it has none, of its waits
 * @judged: it has the verdict's counters
 * @had_clock: they have been armed
 * @has_run: it has been enabled, if only before the run began
 * @displaced: another program has taken them
 * @was_enabled: its total moved at the latest reading
 * @waits_are_whole: the waits that came in the present step can be trusted
 * @step: its cycles in the present step
 * @interval: in the present interval, without that step
 * @total: in the earlier intervals
 * @seen: the array's working cycles while @values could be trusted
 * @checked: the same for the waits beside its PC window
 */
struct aiectr_core {
	const struct aiectr_site *site;
	u32 waits;
	u32 active;
	struct aiectr_ioc_value values[AIECTR_METRIC_COUNTERS];
	bool judged;
	bool had_clock;
	bool has_run;
	bool displaced;
	bool was_enabled;
	bool waits_are_whole;
	struct aiectr_core_cycles step;
	struct aiectr_core_cycles interval;
	struct aiectr_core_cycles total;
	double seen;
	double checked;
};

/**
 * struct aiectr_cores - all cores that are counted
 * @items: the judged ones in their order, then the others
 * @count: the length of @items
 * @sweeps_ns: how long the latest two readings took that count waits
 * @waits_age: how many steps have begun since the waits were last read
 * @waits_came: they have been read in the present step
 * @waits_lag: they have not always been read at each step in the present interval
 * @unchecked: the array's working cycles since they were last read
 */
struct aiectr_cores {
	struct aiectr_core *items;
	size_t count;
	double sweeps_ns[2];
	unsigned int waits_age;
	bool waits_came;
	bool waits_lag;
	double unchecked;
};

int aiectr_cores_init(struct aiectr_cores *cores, const struct aiectr_layout *layout);
/* Forgets all sums. @reading has the part and the whole of each judged core in turn. */
void aiectr_cores_begin(struct aiectr_cores *cores, const struct aiectr_layout *layout,
			const struct aiectr_reading *reading);
/* Takes the next such reading, and returns whether it says that an interval was lost. */
bool aiectr_cores_read(struct aiectr_cores *cores, const struct aiectr_layout *layout,
		       const struct aiectr_reading *reading, struct aiectr_step *step);
/* Takes a reading of the waits' group, which follows @before. */
void aiectr_cores_read_waits(struct aiectr_cores *cores, const struct aiectr_ioc_value *before,
			     const struct aiectr_reading *reading, struct aiectr_step *step,
			     bool is_disrupted);
/* Gives @step its cycles and its work. */
void aiectr_cores_sum_step(const struct aiectr_cores *cores, const struct aiectr_layout *layout,
			   struct aiectr_step *step);
/* Adds the present step, in which the array worked for @working_cycles, to the interval. */
void aiectr_cores_end_step(struct aiectr_cores *cores, bool lost, double working_cycles);
/* Returns the cycles in which the busiest of the shown cores computed, of @working_cycles. */
struct aiectr_cycles aiectr_cores_end_interval(struct aiectr_cores *cores,
					       const struct aiectr_report *report,
					       double working_cycles);
/* Returns the most cycles that skew between two reads may add to a core's compute. */
double aiectr_cores_skew(const struct aiectr_cores *cores, double hz);

#endif /* AIECTR_AGGREGATE_WORKING_CORES_H */
