/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A metric set: events to count, and figures to work out from them. docs/metrics.md has the file. */
#ifndef AIECTR_METRICS_METRIC_SET_H
#define AIECTR_METRICS_METRIC_SET_H

#include "base/units.h"
#include "metrics/event_spec.h"
#include "metrics/formula.h"

#define AIECTR_SET_NAME_SIZE 64

/* How a set gives a verdict. Such a set has two core counters: the part, then the whole. */
enum aiectr_set_method {
	AIECTR_METHOD_NONE,
	AIECTR_METHOD_PC_WINDOW,
	AIECTR_METHOD_STALLS,
};

struct aiectr_set_event {
	char label[AIECTR_LABEL_SIZE];
	/* The start and stop events differ only in a set that has a method. */
	struct aiectr_event_spec start;
	struct aiectr_event_spec stop;
};

struct aiectr_set_figure {
	char name[AIECTR_LABEL_SIZE];
	char *formula_text;
	/* The formula's labels are the set's events, in order. It uses at least one. */
	struct aiectr_formula *formula;
	enum aiectr_figure_unit unit;
	char *meaning;
	/* The kind of tile that its events are in, as aiectr_kind_of_module() gives it. */
	unsigned int kind;
};

/**
 * struct aiectr_metric_set - a set, for one channel; all of its texts are clean
 * @name: the file's name, such as "stalls" or "shim.input_throughputs", by whichever alias it was found
 * @title: @name, and ":N" for a channel other than 0; it tells the sets of a run apart
 * @path: the path of a user's file; NULL if the set is shipped
 * @source: the settings of its file, from which it can be read again
 * @summary: one line
 * @aliases: its other names
 * @module: the module of all its events, or 0 if they have several
 * @generations: bit n is set if it can be used on vendor generation n
 * @channels: how many DMA channels it can be given; 0 if it takes none
 * @channel: the channel that its events have been given
 * @method: for compute_io_bound and compute_io_stalls, whose figure only explains the method
 * @verdict: the set to measure as well if the run names none that has a method; or NULL
 * @events: in the order of AMD's counters
 * @event_count: from 1 to AIECTR_MAX_LABELS
 * @figures: in the order in which to show them
 * @figure_count: may be 0
 * @caveats: where its figures stop being trustworthy
 */
struct aiectr_metric_set {
	char name[AIECTR_SET_NAME_SIZE];
	char title[AIECTR_SET_NAME_SIZE + 16];
	char *path;
	char *source;
	char *summary;
	struct aiectr_messages aliases;
	unsigned int module;
	u32 generations;
	unsigned int channels;
	unsigned int channel;
	enum aiectr_set_method method;
	char *verdict;
	struct aiectr_set_event *events;
	size_t event_count;
	struct aiectr_set_figure *figures;
	size_t figure_count;
	struct aiectr_messages caveats;
};

void aiectr_metric_set_free(struct aiectr_metric_set *set);
/* Fails at the first event that @generation lacks. */
int aiectr_metric_set_resolves(const struct aiectr_metric_set *set, unsigned int generation);
/* Refuses, by name, a set that @generation cannot count. Otherwise all its events resolve. */
int aiectr_metric_set_check(const struct aiectr_metric_set *set, unsigned int generation);

/* The method's name in files and JSON, such as "pc_window"; NULL past the last. */
const char *aiectr_set_method_name(enum aiectr_set_method method);

/* The core module and the memory module share a tile. */
static inline unsigned int aiectr_kind_of_module(unsigned int module)
{
	return module == AIECTR_MODULE_MEMORY ? AIECTR_MODULE_CORE : module;
}

#endif /* AIECTR_METRICS_METRIC_SET_H */
