/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_VERDICT_H
#define AIECTR_PROFILE_VERDICT_H

#include "profile/scope.h"

/* All are shares of the working time. docs/report.md has the table that they make. */
struct aiectr_thresholds {
	double core_full;
	double memory_full;
	double memory_busy;
	double core_busy;
	/* A static load above this cannot describe the run. */
	double plausible_load;
	/* The PC window's share is set aside if the unstalled share differs from it by more than this. */
	double disagreement;
};

extern const struct aiectr_thresholds aiectr_thresholds;

/*
 * Returns the verdict that names the change which gains most. With NULL or no @channels, thresholds
 * on the share of waiting decide. @compute_share is what aiectr_core_busy() gives.
 */
struct aiectr_judgement aiectr_judge(double compute_share, const struct aiectr_channels *channels);
/* The same where only the busiest channel's traffic is known; or not even that, with NAN. */
struct aiectr_judgement aiectr_judge_load(double compute_share, double memory_load);
/* Returns the verdict that holds for the most @time. */
enum aiectr_verdict aiectr_prevailing_verdict(const double time[AIECTR_VERDICTS]);
/* Sets the compute share: the window's, unless that is unknown or far from the unstalled share. */
void aiectr_choose_share(struct aiectr_scope_core *core);
/* Whether the core runs for much more of the time than its PC window is open. */
bool aiectr_window_misses_code(const struct aiectr_scope_core *core);
/* Returns the first source whose channels can decide the verdict. */
enum aiectr_load_source aiectr_choose_load(const struct aiectr_scope *scope);
/* Returns the channels of that source; NULL if only the core's waits are known. */
const struct aiectr_channels *aiectr_scope_channels(const struct aiectr_scope *scope);
/* Returns those channels; or else the measured ones, which may be too few for a verdict, or none. */
const struct aiectr_channels *aiectr_known_channels(const struct aiectr_scope *scope);
/* Fills @changes with those whose speed-up is known, the best first, and returns how many. */
size_t aiectr_rank_changes(const struct aiectr_scope *scope,
			   enum aiectr_what_if changes[AIECTR_CHANGES]);
/* Writes out what decided the verdict of @scope. */
void aiectr_format_rule(const struct aiectr_scope *scope, char *buffer, size_t size);

#endif /* AIECTR_PROFILE_VERDICT_H */
