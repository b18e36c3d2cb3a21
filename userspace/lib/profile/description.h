/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The words for people that depend on where a profile came from. Renderers print them, and so need
 * not know the sources. This header has types only.
 */
#ifndef AIECTR_PROFILE_DESCRIPTION_H
#define AIECTR_PROFILE_DESCRIPTION_H

#include "base/text.h"

/* The @count counters of one name and module, and what they gained together in one run. */
struct aiectr_other_counter {
	char name[128];
	const char *module;
	size_t count;
	double sum;
	double mean_share;
};

/**
 * struct aiectr_description - a profile's source in words; what does not apply is NULL or empty
 * @subject: the recording or the command, for a title
 * @just_measured: the reader has just set the measurement up, so text may leave the set-up out
 * @imported_from: the files that the counts were read from
 * @made: the label for the version and the date: "Taken" or "Imported"
 * @array: the array's size and its bus
 * @no_verdict: a sentence that stands in for the verdict, where no counter gives one
 * @sampled: a sentence that says so, with the error, where samples stand in for counters
 * @has_only_times: the layers are from timer records
 * @idle_rule: which time was taken for idle, as words that follow "left out"
 * @counted: what was counted, for how long and with which gaps; empty if there were no counters
 * @scopes_title: the heading above the regions or layers; empty if there is no such section
 * @events: how many calls of regions were emitted and dropped
 * @warmup: how many calls of regions were left out as warm-up
 * @layer_noun: the heading of the column that names the layers
 * @verdict_cycles: how long each verdict holds over the busiest tile's layers
 * @points_hint: how to give layers their own points on the roofline
 * @counters: what was counted at the marks of layers, besides the verdict's counters
 * @counter_count: the length of @counters
 */
struct aiectr_description {
	const char *subject;
	bool just_measured;
	const char *imported_from;
	const char *made;
	char array[128];
	char no_verdict[128];
	char sampled[256];
	bool has_only_times;
	const char *idle_rule;
	char counted[AIECTR_MESSAGE_SIZE];
	char scopes_title[128];
	char events[128];
	char warmup[64];
	const char *layer_noun;
	char verdict_cycles[256];
	const char *points_hint;
	struct aiectr_other_counter *counters;
	size_t counter_count;
};

#endif /* AIECTR_PROFILE_DESCRIPTION_H */
