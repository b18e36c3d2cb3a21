// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From the names in a workload to the model's signals, which are the same on every generation. */

#include <stdio.h>
#include <strings.h>

#include "aiectr_ioctl.h"
#include "base/text.h"
#include "device/workload/workload_events.h"
#include "engine/events.h"
#include "metrics/words.h"

/* This is longer than any event's name. */
#define NAME_SIZE 64

const char *const aiectr_workload_event_names[] = {
	"memory_stall", "stream_stall", "cascade_stall", "lock_stall",	  "disabled",
	"instr_vector", "instr_load",	"instr_store",	 "instr_event_0", "instr_event_1",
	NULL,
};

const u8 aiectr_workload_events[] = {
	AIECTR_MODEL_MEMORY_STALL,  AIECTR_MODEL_STREAM_STALL, AIECTR_MODEL_CASCADE_STALL,
	AIECTR_MODEL_LOCK_STALL,    AIECTR_MODEL_DISABLED,     AIECTR_MODEL_INSTR_VECTOR,
	AIECTR_MODEL_INSTR_LOAD,    AIECTR_MODEL_INSTR_STORE,  AIECTR_MODEL_INSTR_EVENT_0,
	AIECTR_MODEL_INSTR_EVENT_1,
};

static bool is_derived(const char *name)
{
	static const char *const prefixes[] = { "pc_", "port_", "broadcast_", "dma_s2mm_sel",
						"dma_mm2s_sel" };

	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++) {
		if (aiectr_starts_with(name, prefixes[i]))
			return true;
	}
	return strstr(name, "group_") || strcmp(name, "none") == 0 || strcmp(name, "true") == 0 ||
	       strcmp(name, "active") == 0;
}

/* Takes MODULE. off the front of *@name, if that is a module of the tile. */
static unsigned int take_module(enum aiectr_model_tile_kind kind, const char **name)
{
	static const unsigned int modules[][2] = {
		[AIECTR_MODEL_CORE_TILE] = { AIECTR_MODULE_CORE, AIECTR_MODULE_MEMORY },
		[AIECTR_MODEL_MEMTILE] = { AIECTR_MODULE_MEMTILE, AIECTR_MODULE_MEMTILE },
		[AIECTR_MODEL_SHIM] = { AIECTR_MODULE_SHIM, AIECTR_MODULE_SHIM },
	};

	for (int i = 0; i < 2; i++) {
		const char *prefix = aiectr_module_name(modules[kind][i]);

		if (aiectr_starts_with(*name, prefix) && (*name)[strlen(prefix)] == '.') {
			*name += strlen(prefix) + 1;
			return modules[kind][i];
		}
	}
	return modules[kind][0];
}

/* dma_s2mm_3_stalled_lock is what dma_s2mm_sel0_stalled_lock shows while channel 3 is selected. */
static bool find_channel_signal(const char *name, u32 *signal)
{
	const int at = sizeof("dma_s2mm_") - 1;
	char selected[NAME_SIZE + sizeof("sel")];
	int event;

	if (strlen(name) <= (size_t)at || name[at] < '0' ||
	    name[at] >= '0' + AIECTR_MODEL_CHANNELS || !aiectr_starts_with(name, "dma_"))
		return false;
	snprintf(selected, sizeof(selected), "%.*ssel0%s", at, name, name + at + 1);
	event = aiectr_event_number(aiectr_model_ve2.vendor_generation, AIECTR_MODULE_MEMTILE,
				    selected);
	if (event >= 0)
		*signal = aiectr_model_channel_signal(event, name[at] - '0');
	return event >= 0;
}

static int newest_number(unsigned int module, const char *name)
{
	if (module == AIECTR_MODULE_CORE && strcmp(name, "decompression_underflow") == 0)
		return AIECTR_MODEL_DECOMPRESSION_UNDERFLOW;
	return aiectr_event_number(aiectr_model_ve2.vendor_generation, module, name);
}

/* A long workload names these events very often, so they skip the search of all events. */
static bool find_common_signal(const char *name, u32 *signal)
{
	for (int i = 0; aiectr_workload_event_names[i]; i++) {
		if (strcasecmp(name, aiectr_workload_event_names[i]) == 0) {
			*signal = aiectr_workload_events[i];
			return true;
		}
	}
	return false;
}

enum aiectr_raising aiectr_workload_signal(const struct aiectr_model_shape *board,
					   enum aiectr_model_tile_kind kind, const char *name,
					   u32 *signal)
{
	char lowered[NAME_SIZE] = "";
	unsigned int module;
	int number;

	if (kind == AIECTR_MODEL_CORE_TILE && find_common_signal(name, signal))
		return AIECTR_RAISES;
	if (strlen(name) >= sizeof(lowered))
		return AIECTR_IS_NO_EVENT;
	snprintf(lowered, sizeof(lowered), "%s", name);
	aiectr_to_lower(lowered);
	name = lowered;

	module = take_module(kind, &name);
	if (module == AIECTR_MODULE_MEMTILE && find_channel_signal(name, signal))
		return AIECTR_RAISES;
	number = newest_number(module, name);
	if (number < 0)
		return AIECTR_IS_NO_EVENT;
	if (is_derived(name))
		return AIECTR_IS_DERIVED;
	*signal = number + (module == AIECTR_MODULE_MEMORY ? AIECTR_MODEL_MEMORY_SIGNALS : 0);
	return aiectr_event_number(board->vendor_generation, module, name) < 0 ?
		       AIECTR_RAISES_ELSEWHERE :
		       AIECTR_RAISES;
}

int aiectr_workload_port(enum aiectr_model_tile_kind kind, const char *name)
{
	static const struct {
		const char *prefix;
		int first;
		int count[AIECTR_MODEL_TILE_KINDS];
	} runs[] = {
		{ "mm2s", AIECTR_MODEL_MM2S, { 2, AIECTR_MODEL_CHANNELS, 2 } },
		{ "s2mm", AIECTR_MODEL_S2MM, { 2, AIECTR_MODEL_CHANNELS, 2 } },
		{ "trace", AIECTR_MODEL_TRACE, { 2, 1, 1 } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(runs); i++) {
		size_t at = strlen(runs[i].prefix);

		if (strncasecmp(name, runs[i].prefix, at) == 0 && name[at] >= '0' &&
		    name[at] < '0' + runs[i].count[kind] && !name[at + 1])
			return runs[i].first + name[at] - '0';
	}
	return -1;
}
