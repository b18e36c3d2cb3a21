// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the events mean. The first pattern that matches a name gives its family. */

#include <fnmatch.h>
#include <stdlib.h>

#include "base/text.h"
#include "engine/events.h"
#include "metrics/event_meanings.h"

struct family {
	const char *pattern;
	const char *text;
};

static const struct family meanings[] = {
	{ "noc1_*", "of the second, unused NoC module" },
	{ "uc_*group_*", "any of a microcontroller group" },
	{ "uc_*error*", "an error in the microcontroller" },
	{ "uc_dma_*", "of the microcontroller's DMA" },
	{ "uc_core_axis_*", "of the microcontroller's stream port" },
	{ "uc_*", "of the microcontroller's core" },
	{ "none", "never" },
	{ "true", "every cycle" },
	{ "group_0", "any timer, counter or combo event" },
	{ "group_stall", "any stall that the mask has" },
	{ "group_program_flow", "any instruction that the mask has" },
	{ "group_pc_event", "any PC event that the mask has" },
	{ "group_dma_activity", "any DMA event that the mask has" },
	{ "group_lock", "any lock event that the mask has" },
	{ "group_memory_conflict", "a conflict on any bank of the mask" },
	{ "group_stream_switch", "any port event that the mask has" },
	{ "group_errors*", "any error of the group" },
	{ "group_*", "any of the events that follow it" },
	{ "timer_sync", "the timer is synchronised" },
	{ "timer_value_reached", "the timer reaches its trigger value" },
	{ "perf_cnt_*", "that counter reaches its event value" },
	{ "combo_event_*", "a combination set up by another tool" },
	{ "edge_detection_*", "an edge set up by another tool" },
	{ "watchpoint_*", "a watchpoint set up by another tool" },
	{ "pc_range_*", "the PC is between those PC events" },
	{ "pc_?", "the PC is that of this PC event" },
	{ "memory_stall", "the core waits for a memory bank" },
	{ "stream_stall", "the core waits for a stream" },
	{ "cascade_stall", "the core waits for the cascade" },
	{ "lock_stall", "the core waits for a lock" },
	{ "debug_halted", "a debugger has halted the core" },
	{ "active", "the core is enabled, stalled or not" },
	{ "disabled", "the core is not enabled" },
	{ "ecc_*_stall", "the core waits for ECC" },
	{ "instr_event_?", "the program runs event0() or event1()" },
	{ "instr_call", "a call instruction" },
	{ "instr_return", "a return instruction" },
	{ "instr_vector", "a vector instruction" },
	{ "instr_load", "a load instruction" },
	{ "instr_store", "a store instruction" },
	{ "instr_stream_get", "a read from a stream" },
	{ "instr_stream_put", "a write to a stream" },
	{ "instr_cascade_get", "a read from the cascade" },
	{ "instr_cascade_put", "a write to the cascade" },
	{ "instr_lock_acquire_req", "the program asks for a lock" },
	{ "instr_lock_release_req", "the program releases a lock" },
	{ "instr_warning", "a warning that the program raises" },
	{ "?[rp]s_overflow", "a fixed-point conversion overflows" },
	{ "*fp_*", "a floating-point exception" },
	{ "port_idle_?", "the port has nothing to move" },
	{ "port_running_?", "the port moves one beat" },
	{ "port_stalled_?", "the port has data, but must wait" },
	{ "port_tlast_?", "the port moves a packet's last beat" },
	{ "dma_*_start_task", "the channel starts a task" },
	{ "dma_*_finished_bd", "the channel finishes a descriptor" },
	{ "dma_*_finished_task", "the channel finishes a task" },
	{ "dma_*_stalled_lock", "the channel waits for a lock" },
	{ "dma_*_stream_starvation", "the channel waits for stream data" },
	{ "dma_*_stream_backpressure", "the stream takes no more data" },
	{ "dma_*_memory_backpressure", "the memory takes no more data" },
	{ "dma_*_memory_starvation", "the channel waits for memory data" },
	{ "dma_task_token_stall", "a task's completion token must wait" },
	{ "lock_*_acq_eq", "the lock is acquired, on equal" },
	{ "lock_*_acq_ge", "the lock is acquired, on at least" },
	{ "lock_*_rel", "the lock is released" },
	{ "lock_*_equal_to_value", "the lock has the watched value" },
	{ "conflict_dm_bank_*", "two accesses want that memory bank" },
	{ "broadcast_*", "that broadcast channel is high" },
	{ "user_event_?", "software raises this event" },
	{ "*ecc_error*", "a memory error that ECC found" },
	{ "*parity_error*", "a parity error" },
	{ "axi_mm_*", "a failed access on the AXI bus" },
	{ "*_out_of_range", "an access outside the memory" },
	{ "*_to_unavailable", "an access to a missing neighbour" },
	{ "*flow", "an error in unpacking data" },
	{ "*_error", "an error" },
	{ "*_failure", "an error" },
};

static const struct family group_bits[] = {
	{ "group_stall",
	  "0 memory, 1 stream, 2 cascade, 3 lock, 4 debug, 5 active, 6 disabled, 7-8 ECC; 0xf by default" },
	{ "group_program_flow",
	  "0-1 event0 and event1, 2 call, 3 return, 4 vector, 5 load, 6 store, 7-8 stream get and put, 9-10 cascade get and put, 11-12 lock acquire and release" },
	{ "group_pc_event", "0-3 the PC events, 4-5 the ranges" },
	{ "group_dma_activity",
	  "0-3 task start, 4-7 descriptor done, 8-11 task done, 12-15 lock stall (each for S2MM 0, 1 and MM2S 0, 1), 16-17 stream starvation, 18-21 backpressure, 22-23 memory starvation" },
	{ "group_lock",
	  "four for each lock: acquire on equal, acquire on at least, release, has the value" },
	{ "group_memory_conflict", "one for each bank" },
	{ "group_stream_switch", "four for each port slot: idle, running, stalled, tlast" },
};

static const char *look_up(const struct family *families, size_t count, const char *name)
{
	for (size_t i = 0; i < count; i++) {
		if (!fnmatch(families[i].pattern, name, 0))
			return families[i].text;
	}
	return NULL;
}

const char *aiectr_event_meaning(const char *name)
{
	return look_up(meanings, ARRAY_SIZE(meanings), name);
}

const char *aiectr_group_bits(const char *name)
{
	return look_up(group_bits, ARRAY_SIZE(group_bits), name);
}

const char *aiectr_event_doubt(const struct aiectr_chip *chip, unsigned int module, const char *name)
{
	static const char bank[] = "conflict_dm_bank_";

	if (aiectr_starts_with(name, "noc1_"))
		return "the shim's second NoC module is unused, so its events probably never fire";
	if (aiectr_starts_with(name, bank)) {
		int event = aiectr_event_number(chip->vendor_generation, module,
						"group_memory_conflict");

		if (!(aiectr_group_find(&chip->modules[module], event)->members &
		      BIT(strtoul(name + strlen(bank), NULL, 10))))
			return "this generation has no such bank, so the event probably never fires";
	}
	return NULL;
}
