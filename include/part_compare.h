/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* To be folded into aiectr.h. */

struct aiectr_diff;
struct aiectr_gate;
struct aiectr_ranking;

enum aiectr_order {
	/* The better end of the figure; the highest, if neither is. */
	AIECTR_ORDER_BEST_FIRST,
	AIECTR_ORDER_HIGHEST_FIRST,
	AIECTR_ORDER_LOWEST_FIRST,
};

/* What changed from @a to @b, which must outlive it. This and the next two write Markdown too. */
struct aiectr_diff *aiectr_diff_new(const struct aiectr_report *a, const struct aiectr_report *b);
void aiectr_diff_free(struct aiectr_diff *diff);
/* Names the differences in set-up. NULL past the last. */
const char *aiectr_diff_warning(const struct aiectr_diff *diff, size_t index);
int aiectr_diff_write(const struct aiectr_diff *diff, enum aiectr_format format, FILE *stream);

/* A list of conditions, empty at first. None of them holds for want of data. */
struct aiectr_gate *aiectr_gate_new(void);
void aiectr_gate_free(struct aiectr_gate *gate);
/* @condition is such as "compute_share>=80%", "verdict==baseline" or "power<=baseline*1.05". */
int aiectr_gate_require(struct aiectr_gate *gate, const char *condition);
/* The share of a run that a figure must rest on; 0.9 by default. */
int aiectr_gate_set_min_coverage(struct aiectr_gate *gate, double share);
/*
 * Returns how many conditions fail. @baseline may be NULL. The functions below tell of the latest
 * check, and need its reports.
 */
int aiectr_gate_check(struct aiectr_gate *gate, const struct aiectr_report *report,
		      const struct aiectr_report *baseline);
/* A condition that failed, and why. NULL past the last. */
const char *aiectr_gate_failure(const struct aiectr_gate *gate, size_t index);
const char *aiectr_gate_warning(const struct aiectr_gate *gate, size_t index);
int aiectr_gate_write(const struct aiectr_gate *gate, enum aiectr_format format, FILE *stream);

/* With no @figure it goes by time_per_run if all have that, else by compute_share. */
struct aiectr_ranking *aiectr_ranking_new(const char *figure, enum aiectr_order order);
void aiectr_ranking_free(struct aiectr_ranking *ranking);
/* Fails if it is plain that a run of @plan will not have the figure. */
int aiectr_ranking_check_plan(const struct aiectr_ranking *ranking, const struct aiectr_plan *plan);
/* Adds a combination, and returns its number. @settings are "NAME=VALUE"; the last is NULL. */
int aiectr_ranking_add(struct aiectr_ranking *ranking, const char *const *settings);
/* Takes one repeat, and keeps nothing of @report. If that cannot be ranked, the combination fails. */
int aiectr_ranking_take(struct aiectr_ranking *ranking, size_t number,
			const struct aiectr_report *report);
/* For a repeat that gave no report. A combination that has failed gets no rank. */
void aiectr_ranking_fail(struct aiectr_ranking *ranking, size_t number, const char *reason);
/* Says that not all repeats were taken. */
void aiectr_ranking_cut_short(struct aiectr_ranking *ranking);
int aiectr_ranking_write(const struct aiectr_ranking *ranking, enum aiectr_format format,
			 FILE *stream);
