/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the files of this folder offer each other. A lane is one controller's samples, a probe is a
 * place where it reads its counters, and a layer lasts from one probe to the next.
 */
#ifndef AIECTR_AGGREGATE_LAYERS_INTERNAL_H
#define AIECTR_AGGREGATE_LAYERS_INTERNAL_H

#include "diagnose/setup.h"
#include "profile/report.h"

/* lane_cores.c */
int aiectr_lane_find_cores(struct aiectr_lane_result *result, unsigned int first_core_row);
/* Returns one core's shares and counts in a layer. */
struct aiectr_scope_core aiectr_layer_core(const struct aiectr_layer_result *layer,
					   const struct aiectr_lane_core *core);

/* In all of these, @gains holds what each of the lane's counters gained over some time. */
double aiectr_core_waits(const struct aiectr_lane_core *core, const u64 *gains);
double aiectr_core_compute(const struct aiectr_lane_core *core, const u64 *gains);
/* The shares are of @cycles; or, if that is zero, of the core's own total. */
struct aiectr_scope_core aiectr_core_shares(const struct aiectr_lane_core *core, const u64 *gains,
					    double cycles);
/* Returns the compute share by AMD's stall recipe, which takes the memory stalls away too. */
double aiectr_core_amd_share(const struct aiectr_lane_core *core, const u64 *gains);
/* Returns the chosen core that computes longest; NULL if none ran. */
const struct aiectr_lane_core *aiectr_busiest_core(const struct aiectr_lane_result *result,
						   const u64 *gains);

/* layer_steps.c: a step lasts from sample @index of a lane to the next of the same run */
void aiectr_layers_add_steps(struct aiectr_report *report);
/* Whether no counter was reset within the step. */
bool aiectr_step_is_sound(const struct aiectr_layer_results *results,
			  const struct aiectr_lane_result *result, size_t index);
/* Returns NULL if the step spans a mark that did not fire. */
struct aiectr_layer_result *aiectr_step_layer(const struct aiectr_lane_result *result, size_t index);

/* timer_layers.c */
/* For timer records: gives each layer its times and its beginning, and @results the frames' figures. */
int aiectr_layers_add_timer(struct aiectr_layer_results *results);

/* layer_times.c */

/* Where one run's samples are among those of a lane. */
struct aiectr_lane_run {
	size_t first;
	size_t end;
};

/* Returns whether @run has two or more samples. */
bool aiectr_lane_find_run(const struct aiectr_lane *lane, u32 run, struct aiectr_lane_run *found);
/* Finds what to add to the times of @b for those of @a; false if they seem not to share a clock. */
bool aiectr_lanes_align(const struct aiectr_lane *a, struct aiectr_lane_run run_a,
			const struct aiectr_lane *b, struct aiectr_lane_run run_b, int64_t *shift);
int aiectr_layers_place(struct aiectr_report *report);
/* Fills @results->ranked, once the layers are diagnosed. */
void aiectr_layers_rank(struct aiectr_layer_results *results);

/* layer_names.c */
int aiectr_layers_name(struct aiectr_layer_results *results);

/* layer_traffic.c */
void aiectr_layers_add_traffic(struct aiectr_report *report);

/* layer_channels.c */
/* Gives the layer's scope its measured and planned traffic. The scope must have its core. */
void aiectr_layer_fill_traffic(const struct aiectr_report *report,
			       struct aiectr_layer_result *layer);
/* Gives a trace's busiest core the other cores' links too, since any of them can hold it up. */
void aiectr_layers_join_links(struct aiectr_layer_results *results);
/* Lists the channels that were measured over all the chosen layers of a lane. */
void aiectr_lane_list_channels(const struct aiectr_lane_result *result,
			       struct aiectr_channels *list);

/* layer_scopes.c */
void aiectr_layers_fill_scopes(struct aiectr_report *report);
/* The run's scope must have been filled. This gives it the layers as its phases. */
int aiectr_layers_diagnose(struct aiectr_report *report, const struct aiectr_diagnosis_setup *setup);

/* lane_tiles.c */
/* Gives the report its tiles, their verdicts and its shims. The layers must have their scopes. */
int aiectr_layers_judge_tiles(struct aiectr_report *report);

/* layer_warnings.c */
/* Adds the warnings of an import, and the reason if it has no verdict. */
void aiectr_layers_warn(struct aiectr_report *report);

#endif /* AIECTR_AGGREGATE_LAYERS_INTERNAL_H */
