/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_ANALYSIS_TRENDS_H
#define AIECTR_ANALYSIS_TRENDS_H

#include "analysis/counts.h"
#include "analysis/history.h"

struct aiectr_report;

/* A counter that adds to a label of a topic, and its sum when the interval began. */
struct aiectr_trend_seat {
	const struct aiectr_sum *sum;
	u64 count;
	u64 ns;
	/* It is the last of those that count one event in one tile, in their different turns. */
	bool closes_term;
	bool closes_label;
	bool closes_site;
	u8 label;
	u8 kind;
};

struct aiectr_trend {
	/* By tile, label and term. */
	struct aiectr_trend_seat *seats;
	size_t seat_count;
	/* As aiectr_topic_item_count(). */
	struct aiectr_history *histories;
	size_t history_count;
};

/* The figures of sets and events for the array, interval by interval. */
struct aiectr_trends {
	struct aiectr_trend *topics;
	size_t count;
	/* Where the present interval began, in the report's time. */
	u64 begin_ns;
};

int aiectr_trends_init(struct aiectr_report *report);
void aiectr_trends_free(struct aiectr_trends *trends);
/* Follows aiectr_counts_clear(). */
void aiectr_trends_clear(struct aiectr_trends *trends);
/* Ends the present interval, if the report's time has left it or if it is the @last. */
void aiectr_trends_advance(struct aiectr_report *report, bool last);
const struct aiectr_history *aiectr_trend_history(const struct aiectr_trends *trends, size_t topic,
						  size_t item);

#endif /* AIECTR_ANALYSIS_TRENDS_H */
