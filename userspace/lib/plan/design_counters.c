// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "plan/design_counters.h"

/* The members of the port group for slot 0 that are high while data is offered. */
#define RUNNING_OR_STALLED 0x6

/* An event as --event has it, and its counter's name in sysfs. */
struct names {
	const char *event;
	const char *label;
};

#define PORT(module, state, port, label)                                 \
	{                                                                \
#module ".port_" #state ":port=" #port, #port "_" #label \
	}
#define DMA(way, n, event, label)                                      \
	{                                                              \
		"shim.dma_" #way "_" #n "_" #event, #way #n "_" #label \
	}
#define SHIM_PORTS(state)                                                                \
	{                                                                                \
		PORT(shim, state, mm2s0, state), PORT(shim, state, mm2s1, state),        \
			PORT(shim, state, s2mm0, state), PORT(shim, state, s2mm1, state) \
	}
#define MEMTILE(port) PORT(memtile, running, port, running)

static const struct names names[AIECTR_COUNTER_ROLES][AIECTR_MEMTILE_PORTS] = {
	[AIECTR_ROLE_RUNNING] = SHIM_PORTS(running),
	[AIECTR_ROLE_HAS_TASK] = { [2] = DMA(s2mm, 0, stream_starvation, task_cycles),
				   [3] = DMA(s2mm, 1, stream_starvation, task_cycles) },
	[AIECTR_ROLE_STALLED] = SHIM_PORTS(stalled),
	[AIECTR_ROLE_STARVED] = { DMA(mm2s, 0, memory_starvation, starved),
				  DMA(mm2s, 1, memory_starvation, starved),
				  DMA(s2mm, 0, stream_starvation, starved),
				  DMA(s2mm, 1, stream_starvation, starved) },
	[AIECTR_ROLE_TRANSFER] = { DMA(mm2s, 0, finished_task, transfer_cycles),
				   DMA(mm2s, 1, finished_task, transfer_cycles) },
	[AIECTR_ROLE_TASKS] = { DMA(mm2s, 0, finished_task, tasks),
				DMA(mm2s, 1, finished_task, tasks),
				DMA(s2mm, 0, finished_task, tasks),
				DMA(s2mm, 1, finished_task, tasks) },
	[AIECTR_ROLE_MEMTILE_RUNNING] = { MEMTILE(mm2s0), MEMTILE(mm2s1), MEMTILE(mm2s2),
					  MEMTILE(mm2s3), MEMTILE(mm2s4), MEMTILE(mm2s5),
					  MEMTILE(s2mm0), MEMTILE(s2mm1), MEMTILE(s2mm2),
					  MEMTILE(s2mm3), MEMTILE(s2mm4), MEMTILE(s2mm5) },
};

bool aiectr_port_has_role(unsigned int kind, unsigned int port, enum aiectr_counter_role role)
{
	return names[role][port].event &&
	       kind == (role == AIECTR_ROLE_MEMTILE_RUNNING ? AIECTR_MODULE_MEMTILE :
							      AIECTR_MODULE_SHIM);
}

static int resolve(const struct aiectr_layout *layout, const char *name, struct aiectr_event *event)
{
	struct aiectr_event_spec spec;

	if (aiectr_event_spec_parse(name, &spec))
		return -1;
	return aiectr_event_spec_resolve(&spec, layout->chip->vendor_generation, event);
}

int aiectr_design_request(const struct aiectr_layout *layout, unsigned int port,
			  enum aiectr_counter_role role, struct aiectr_event_request *request)
{
	unsigned int port_idle = layout->chip->modules[AIECTR_MODULE_SHIM].first_port_event, named;

	*request = (struct aiectr_event_request){
		.label = names[role][port].label,
		.name = names[role][port].event,
		.asker = AIECTR_DESIGN_ASKER,
	};
	if (resolve(layout, request->name, &request->event))
		return -1;
	if (role != AIECTR_ROLE_HAS_TASK && role != AIECTR_ROLE_TRANSFER)
		return 0;

	/* These two join the event that the table names with an event of the channel's port. */
	named = request->event.number;
	request->name = request->label;
	if (resolve(layout, names[AIECTR_ROLE_RUNNING][port].event, &request->event))
		return -1;
	if (role == AIECTR_ROLE_HAS_TASK) {
		request->event.number = port_idle;
		request->or_not_of = named;
		return 0;
	}
	/*
	 * A queued task can start before the last has finished, and a turn can begin within a task.
	 * So any data starts the count, where start_task would miss both.
	 */
	request->event.number = port_idle - 1; /* The port group comes just before its members. */
	request->event.stride = 0;
	request->event.group_mask = RUNNING_OR_STALLED;
	request->stop_event = named;
	return 0;
}
