// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds, for each layer that was measured, what the design's own files say of it. */

#include <stdlib.h>

#include "aggregate/layers/layer_plans.h"
#include "design/traffic/design_files.h"
#include "profile/layers.h"

/* A Python dump of AMD's CT file names no controller, only the number in a file's name. */
static void find_controller(struct aiectr_lane *lane, const struct aiectr_marks *marks)
{
	for (size_t i = 0; i < marks->count && lane->controller == AIECTR_NONE; i++) {
		if (aiectr_design_file_controller(marks->items[i].path) == lane->group)
			lane->controller = marks->items[i].controller;
	}
}

static bool is_at(const struct aiectr_jprobe *probe, const struct aiectr_mark *mark)
{
	return (!probe->line || probe->line == mark->line) &&
	       (probe->id == AIECTR_NONE || probe->id == mark->id);
}

/*
 * Matches each probe to a mark. Probes without lines or IDs are matched by position, so there must
 * be as many of them as there are marks.
 */
static int take_marks(struct aiectr_lane *lane, const struct aiectr_estimate *estimate)
{
	const struct aiectr_marks *marks = &estimate->marks;
	bool anonymous = !lane->probes->line && lane->probes->id == AIECTR_NONE;
	size_t next = 0, own = 0;

	for (size_t i = 0; i < marks->count; i++)
		own += marks->items[i].controller == lane->controller;
	if ((anonymous || marks->at_jobs) && own != lane->probe_count)
		return aiectr_bad_input(
			"%s does not match the dump: it has %zu %s for %s, not %zu. Give the control code of the build that ran",
			estimate->path, own, marks->at_jobs ? "ends of jobs" : "timestamp marks",
			aiectr_lane_word(lane).text, lane->probe_count);

	for (u32 i = 0; i < lane->probe_count; i++) {
		struct aiectr_jprobe *probe = &lane->probes[i];
		size_t tried = 0;

		if (probe->optional)
			continue;
		for (; tried < marks->count; tried++, next = (next + 1) % marks->count) {
			if (marks->items[next].controller == lane->controller &&
			    is_at(probe, &marks->items[next]))
				break;
		}
		if (tried == marks->count)
			return aiectr_bad_input(
				"%s does not match the dump: it has no timestamp mark where %s has its probe %u (%s). Give the control code of the build that ran",
				estimate->path, aiectr_lane_word(lane).text, i + 1,
				aiectr_jprobe_word(lane, i).text);
		probe->id = marks->items[next].id;
		probe->line = marks->items[next].line;
		next = (next + 1) % marks->count;
	}
	return 0;
}

/* Names in an estimate that aiectr wrote begin with "ucN/". The report adds that where needed. */
static const char *without_controller(const struct aiectr_layer *plan)
{
	struct aiectr_word prefix = aiectr_word_of("uc%u/", plan->controller);

	return plan->name + (aiectr_starts_with(plan->name, prefix.text) ? strlen(prefix.text) : 0);
}

/* Only a hand-written estimate names its layers; assembly does not. */
static int take_names(struct aiectr_capture *capture, struct aiectr_lane *lane,
		      const struct aiectr_estimate *estimate)
{
	const struct aiectr_layer **plans = aiectr_calloc(lane->probe_count, sizeof(void *));
	bool found = plans && aiectr_lane_find_plans(capture, lane, estimate, plans);
	int err = plans ? 0 : -1;

	for (size_t i = 0; i < lane->probe_count && found && !err; i++) {
		if (plans[i] && !lane->probes[i].name)
			err = aiectr_jprobe_set_name(&lane->probes[i], without_controller(plans[i]));
	}
	free(plans);
	return err;
}

static bool has_controller(const struct aiectr_marks *marks, u32 controller)
{
	for (size_t i = 0; i < marks->count; i++) {
		if (marks->items[i].controller == controller)
			return true;
	}
	return false;
}

int aiectr_capture_take_marks(struct aiectr_capture *capture, const struct aiectr_estimate *estimate)
{
	bool any = !capture->probe_count;

	if (capture->is_trace || !estimate->marks.count ||
	    (estimate->marks.at_jobs && !capture->at_jobs))
		return 0;
	if (capture->at_jobs && !estimate->marks.at_jobs)
		return aiectr_bad_input(
			"%s does not match the dump: it has timestamp marks, and the CT file is for code without. Give the control code of the build that ran",
			estimate->path);
	aiectr_for_each_lane(lane, capture) {
		find_controller(lane, &estimate->marks);
		if (!lane->probe_count || !has_controller(&estimate->marks, lane->controller))
			continue;
		if (take_marks(lane, estimate))
			return -1;
		any = true;
	}
	if (!any)
		return aiectr_bad_input(
			"%s does not match the dump: none of the controllers that were read has a timestamp mark there",
			estimate->path);
	return 0;
}

int aiectr_capture_take_names(struct aiectr_capture *capture, const struct aiectr_estimate *estimate)
{
	aiectr_for_each_lane(lane, capture) {
		if (!estimate->marks.from_assembly && take_names(capture, lane, estimate))
			return -1;
	}
	return 0;
}

/* A layer that names no controller belongs to the first lane. */
static bool belongs(const struct aiectr_capture *capture, const struct aiectr_lane *lane,
		    const struct aiectr_layer *layer)
{
	return layer->controller == AIECTR_NONE ? lane == capture->lanes :
						  layer->controller == lane->controller;
}

static bool match_mark(const struct aiectr_lane *lane, const struct aiectr_layer *layer,
		       const struct aiectr_layer **plans, size_t *next)
{
	for (size_t tried = 0; tried < lane->probe_count; tried++) {
		size_t probe = (*next)++ % lane->probe_count;

		if (lane->probes[probe].id == layer->mark && !plans[probe]) {
			plans[probe] = layer;
			return true;
		}
	}
	return false;
}

bool aiectr_lane_find_plans(const struct aiectr_capture *capture, const struct aiectr_lane *lane,
			    const struct aiectr_estimate *estimate,
			    const struct aiectr_layer **plans)
{
	const struct aiectr_layer *end = estimate->layers + estimate->layer_count;
	size_t all = 0, marked = 0, count, next = 0;

	if (capture->is_trace || !estimate->layer_count || !lane->order_count)
		return false;
	for (const struct aiectr_layer *layer = estimate->layers; layer < end; layer++) {
		all += belongs(capture, lane, layer);
		marked += belongs(capture, lane, layer) && layer->has_mark;
	}
	/* What follows the last mark may be listed, but is not measured. */
	count = marked ? marked : all;
	if (count != aiectr_lane_layers(lane) && (!marked || count != lane->order_count))
		return false;

	for (const struct aiectr_layer *layer = estimate->layers; layer < end; layer++) {
		if (!belongs(capture, lane, layer) || layer->has_mark != !!marked)
			continue;
		if (!marked || lane->probes[*lane->order].id == AIECTR_NONE)
			plans[lane->order[next++]] = layer;
		else if (!match_mark(lane, layer, plans, &next))
			return false;
	}
	return true;
}
