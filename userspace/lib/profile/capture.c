// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Builds a capture, within limits that bound its memory. */

#include <stdlib.h>

#include "profile/capture.h"

static void *too_many(const char *what, unsigned int max)
{
	aiectr_bad_input("too many %s; expected at most %u", what, max);
	return NULL;
}

struct aiectr_lane *aiectr_capture_add_lane(struct aiectr_capture *capture, u32 group)
{
	struct aiectr_lane *lane;

	if (capture->lane_count == AIECTR_MAX_LANES)
		return too_many(capture->is_trace ? "traced cores" : "groups of counters",
				AIECTR_MAX_LANES);
	lane = aiectr_append(capture->lanes, capture->lane_count);
	if (lane)
		*lane = (struct aiectr_lane){ .group = group, .controller = AIECTR_NONE };
	return lane;
}

struct aiectr_read *aiectr_lane_add_read(struct aiectr_lane *lane, const char *name)
{
	struct aiectr_read *read;

	if (lane->read_count == AIECTR_MAX_LANE_COUNTERS)
		return too_many("counters in one group", AIECTR_MAX_LANE_COUNTERS);
	read = aiectr_append(lane->reads, lane->read_count);
	if (!read)
		return NULL;
	snprintf(read->name, sizeof(read->name), "%s", name);
	aiectr_text_clean(read->name);
	read->port = AIECTR_NONE;
	return read;
}

struct aiectr_jprobe *aiectr_lane_add_probe(struct aiectr_capture *capture, struct aiectr_lane *lane)
{
	struct aiectr_jprobe *probe;

	capture->probe_reads += lane->read_count;
	if (++capture->probe_count > AIECTR_MAX_PROBES)
		return too_many("probes", AIECTR_MAX_PROBES);
	if (capture->probe_reads > AIECTR_MAX_PROBE_READS)
		return too_many("reads in one run", AIECTR_MAX_PROBE_READS);
	probe = aiectr_append(lane->probes, lane->probe_count);
	if (probe)
		probe->id = AIECTR_NONE;
	return probe;
}

int aiectr_capture_check_values(u64 count)
{
	if (count <= AIECTR_MAX_VALUES)
		return 0;
	too_many("values in all runs together", AIECTR_MAX_VALUES);
	return -1;
}

struct aiectr_firing *aiectr_lane_add_firing(struct aiectr_capture *capture,
					     struct aiectr_lane *lane)
{
	capture->value_count += aiectr_firing_size(lane) / sizeof(u64);
	if (aiectr_capture_check_values(capture->value_count))
		return NULL;
	return aiectr_append_item(&lane->firings, &lane->firing_count, aiectr_firing_size(lane));
}

int aiectr_jprobe_set_name(struct aiectr_jprobe *probe, const char *name)
{
	char text[AIECTR_LAYER_NAME_SIZE];

	snprintf(text, sizeof(text), "%s", name);
	free(probe->name);
	probe->name = aiectr_clean_copy(text);
	return probe->name ? 0 : -1;
}

struct aiectr_lane *aiectr_capture_lane(const struct aiectr_capture *capture, u32 group)
{
	aiectr_for_each_lane(lane, capture) {
		if (lane->group == group)
			return lane;
	}
	return NULL;
}

/*
 * Returns the short name of a shim's event, such as "running", and sets its @port. AMD's files give
 * the two apart, and ours together, as in "shim.dma_mm2s_0_running".
 */
static const char *channel_event(const struct aiectr_read *read, u32 *port)
{
	for (*port = 0; *port < AIECTR_DIRECTIONS * AIECTR_SHIM_CHANNELS; ++*port) {
		char prefix[24];
		int length = snprintf(prefix, sizeof(prefix), "shim.dma_%s_%u_",
				      *port / AIECTR_SHIM_CHANNELS == AIECTR_READ_DDR ? "mm2s" :
											"s2mm",
				      *port % AIECTR_SHIM_CHANNELS);

		if (aiectr_starts_with(read->name, prefix))
			return read->name + length;
	}
	*port = read->port;
	return read->name;
}

static enum aiectr_meaning shim_meaning(const struct aiectr_read *read)
{
	u32 port;
	const char *event = channel_event(read, &port);
	bool writes = port / AIECTR_SHIM_CHANNELS == AIECTR_WRITE_DDR;

	if (port == AIECTR_NONE)
		return AIECTR_MEANS_OTHER;
	if (!strcmp(event, "running"))
		return AIECTR_MEANS_RUNNING;
	if (!strcmp(event, writes ? "memory_backpressure" : "memory_starvation"))
		return AIECTR_MEANS_DDR_WAITS;
	if (!strcmp(event, "start_task") || !strcmp(event, "finished_task"))
		return AIECTR_MEANS_TASKS;
	/* A read port stalls when the array refuses data, which says nothing of DDR. */
	return writes && !strcmp(event, "stalled") ? AIECTR_MEANS_WRITE_STALLED :
						     AIECTR_MEANS_OTHER;
}

enum aiectr_meaning aiectr_read_meaning(const struct aiectr_read *read)
{
	/* Our names come first, then AMD's. AMD's unmerged draft of the PC window calls the total "io_compute". */
	static const struct {
		const char *name;
		enum aiectr_meaning meaning;
	} names[] = {
		{ "total_cycles", AIECTR_MEANS_TOTAL },
		{ "compute_cycles", AIECTR_MEANS_COMPUTE },
		{ "active_cycles", AIECTR_MEANS_ACTIVE },
		{ "wait_cycles", AIECTR_MEANS_WAITS },
		{ "total", AIECTR_MEANS_TOTAL },
		{ "io_compute", AIECTR_MEANS_TOTAL },
		{ "compute", AIECTR_MEANS_COMPUTE },
		{ "group_stall", AIECTR_MEANS_ANY_STALL },
		{ "memory_stall", AIECTR_MEANS_MEMORY_STALL },
		{ "stream_stall", AIECTR_MEANS_STREAM_STALL },
		{ "cascade_stall", AIECTR_MEANS_CASCADE_STALL },
		{ "lock_stall", AIECTR_MEANS_LOCK_STALL },
	};

	if (!read->row)
		return shim_meaning(read);
	if (aiectr_starts_with(read->name, AIECTR_LINK_PREFIX))
		return AIECTR_MEANS_LINK;
	for (size_t i = 0; i < ARRAY_SIZE(names) && read->module <= AIECTR_MODULE_MEMORY; i++) {
		if (!strcmp(read->name, names[i].name))
			return names[i].meaning;
	}
	return AIECTR_MEANS_OTHER;
}

static const struct aiectr_read *find_on_same_channel(const struct aiectr_lane *lane,
						      const struct aiectr_read *running,
						      enum aiectr_meaning meaning)
{
	for (const struct aiectr_read *read = lane->reads; read < lane->reads + lane->read_count;
	     read++) {
		if (read->meaning == meaning && read->column == running->column &&
		    read->port == running->port)
			return read;
	}
	return NULL;
}

void aiectr_lane_find_meanings(struct aiectr_lane *lane)
{
	for (size_t i = 0; i < lane->read_count; i++) {
		struct aiectr_read *read = &lane->reads[i];
		u32 port = read->port;

		if (!read->row)
			channel_event(read, &port);
		read->port = port;
		read->meaning = aiectr_read_meaning(read);
	}
	for (size_t i = 0; i < lane->read_count; i++) {
		struct aiectr_read *read = &lane->reads[i];

		if (read->meaning != AIECTR_MEANS_RUNNING)
			continue;
		read->tasks = find_on_same_channel(lane, read, AIECTR_MEANS_TASKS);
		read->waits = find_on_same_channel(lane, read, AIECTR_MEANS_DDR_WAITS);
		if (!read->waits)
			read->waits = find_on_same_channel(lane, read, AIECTR_MEANS_WRITE_STALLED);
	}
}

/* Our own CT files put "core." before an event's name, as --event does. */
bool aiectr_read_is_event(const struct aiectr_read *read, const char *event)
{
	return !strcmp(read->name + (aiectr_starts_with(read->name, "core.") ? 5 : 0), event);
}

struct aiectr_word aiectr_channel_word(u32 column, u32 port)
{
	return aiectr_word_of("%s channel %u of column %u",
			      aiectr_direction_names[port / AIECTR_SHIM_CHANNELS],
			      port % AIECTR_SHIM_CHANNELS, column);
}

struct aiectr_word aiectr_lane_word(const struct aiectr_lane *lane)
{
	if (lane->controller == AIECTR_NONE)
		return aiectr_word_of("group%u", lane->group);
	return aiectr_word_of("uc%u", lane->controller);
}

struct aiectr_word aiectr_jprobe_word(const struct aiectr_lane *lane, u32 probe)
{
	if (lane->probes[probe].id != AIECTR_NONE)
		return aiectr_word_of("mark %u", lane->probes[probe].id);
	if (lane->probes[probe].line)
		return aiectr_word_of("line %u", lane->probes[probe].line);
	return aiectr_word_of("probe %u", probe + 1);
}

void aiectr_capture_clear(struct aiectr_capture *capture)
{
	aiectr_for_each_lane(lane, capture) {
		for (size_t i = 0; i < lane->probe_count; i++) {
			free(lane->probes[i].key);
			free(lane->probes[i].name);
		}
		free(lane->reads);
		free(lane->probes);
		free(lane->firings);
		free(lane->order);
	}
	free(capture->lanes);
	aiectr_messages_free(&capture->warnings);
	*capture = (struct aiectr_capture){ 0 };
}
