// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes the event requests of one tile. An event is counted once, however many sets ask for it. */

#include "engine/events.h"
#include "plan/requests.h"

/* The lowest members of the stall group are the events that follow it, in the same order. */
#define SINGLE_STALLS (BIT(AIECTR_MAX_TERMS) - 1)

static int append(struct aiectr_site *site, const struct aiectr_event_request *request)
{
	if (!aiectr_append(site->requests, site->request_count))
		return -1;
	site->requests[site->request_count - 1] = *request;
	return (int)site->request_count - 1;
}

int aiectr_site_add_request(struct aiectr_site *site, const struct aiectr_event_request *request)
{
	int number = aiectr_site_find_request(site, request);

	return number == AIECTR_NO_REQUEST ? append(site, request) : number;
}

int aiectr_site_request_metric(struct aiectr_site *site, const struct aiectr_metric *metric, int n,
			       const char *asker)
{
	unsigned int start = metric->counters[n].start_event, stop = metric->counters[n].stop_event;
	const struct aiectr_event_request request = {
		.event = { .module = AIECTR_MODULE_CORE,
			   .number = start,
			   .group_mask = metric->counters[n].group_mask },
		.stop_event = stop == start ? 0 : stop,
		.label = metric->counters[n].label,
		.name = metric->counters[n].label,
		.asker = asker,
		.group = AIECTR_GROUP_VERDICT,
		.pinned = true,
	};

	/* The verdict's two requests each get a counter, even if they are for the same event. */
	return site->judged && site->request_count < AIECTR_METRIC_COUNTERS ?
		       append(site, &request) :
		       aiectr_site_add_request(site, &request);
}

static bool is_stall_group(const struct aiectr_event *event)
{
	return event->module == AIECTR_MODULE_CORE && event->number == AIECTR_EVENT_GROUP_STALL;
}

static int verdict_stall_group(const struct aiectr_site *site)
{
	for (int n = 0; n < AIECTR_METRIC_COUNTERS && site->judged; n++) {
		if (is_stall_group(&site->requests[n].event) && !site->requests[n].stop_event)
			return n;
	}
	return AIECTR_NO_REQUEST;
}

static int add_term(struct aiectr_use *use, int request)
{
	use->terms[use->term_count++] = request;
	return request < 0 ? -1 : 0;
}

/*
 * A tile has only one stall mask. If the verdict uses it and @request wants another mask, the count
 * is made a sum: the verdict's group, if that is a subset, plus each remaining stall.
 */
static int add_terms(const struct aiectr_layout *layout, struct aiectr_site *site,
		     struct aiectr_event_request request, struct aiectr_use *use)
{
	int group = is_stall_group(&request.event) ? verdict_stall_group(site) : AIECTR_NO_REQUEST;
	u32 held = group < 0 ? 0 : site->requests[group].event.group_mask;
	u32 members = request.event.group_mask;

	if (!held || ((held | members) & ~SINGLE_STALLS))
		return add_term(use, aiectr_site_add_request(site, &request));
	if (!(held & ~members)) {
		add_term(use, group);
		members &= ~held;
	}

	request.event.group_mask = 0;
	for (unsigned int member = 0; member < AIECTR_MAX_TERMS; member++) {
		request.event.number = AIECTR_EVENT_GROUP_STALL + 1 + member;
		request.label = aiectr_event_name(layout->chip->vendor_generation,
						  AIECTR_MODULE_CORE, request.event.number);
		request.name = request.label;
		if ((members & BIT(member)) &&
		    add_term(use, aiectr_site_add_request(site, &request)))
			return -1;
	}
	return 0;
}

int aiectr_site_request_label(struct aiectr_layout *layout, struct aiectr_site *site,
			      size_t selection, size_t label, const struct aiectr_event *event)
{
	const struct aiectr_set_event *source = &layout->selections[selection]->set->events[label];
	struct aiectr_use use = { .selection = selection, .label = label };
	struct aiectr_event_request request = {
		.event = *event,
		.label = source->label,
		.name = source->start.text,
		.asker = aiectr_selection_title(layout->selections[selection]),
		.group = AIECTR_GROUP_FIXED,
		.pinned = aiectr_is_pc_event(event),
	};

	/* A counter must be in the session that has its PC events. */
	if (request.pinned && site->judged && layout->metric->has_window)
		request.group = AIECTR_GROUP_VERDICT;
	if (add_terms(layout, site, request, &use))
		return -1;
	if (use.term_count > 1)
		aiectr_messages_add(
			&layout->warnings,
			"%s: %s holds the stall mask, so %s is added up from its members, and is overstated where those overlap",
			request.asker, layout->metric->name, source->label);

	if (!aiectr_append(site->uses, site->use_count))
		return -1;
	site->uses[site->use_count - 1] = use;
	return use.terms[0];
}

/* The members of the port group for slot 0 that are high while data is offered. */
#define RUNNING_OR_STALLED 0x6

/* An event as --event has it, and its counter's name in sysfs. */
struct channel_event {
	const char *event;
	const char *label;
};

static const struct channel_event channel_events[AIECTR_COUNTER_ROLES][AIECTR_MEMTILE_PORTS] = {
	[AIECTR_ROLE_RUNNING] = { { "shim.port_running:port=mm2s0", "mm2s0_running" },
				  { "shim.port_running:port=mm2s1", "mm2s1_running" },
				  { "shim.port_running:port=s2mm0", "s2mm0_running" },
				  { "shim.port_running:port=s2mm1", "s2mm1_running" } },
	[AIECTR_ROLE_HAS_TASK] = { [2] = { "shim.dma_s2mm_0_stream_starvation",
					   "s2mm0_task_cycles" },
				   [3] = { "shim.dma_s2mm_1_stream_starvation",
					   "s2mm1_task_cycles" } },
	[AIECTR_ROLE_STALLED] = { { "shim.port_stalled:port=mm2s0", "mm2s0_stalled" },
				  { "shim.port_stalled:port=mm2s1", "mm2s1_stalled" },
				  { "shim.port_stalled:port=s2mm0", "s2mm0_stalled" },
				  { "shim.port_stalled:port=s2mm1", "s2mm1_stalled" } },
	[AIECTR_ROLE_STARVED] = { { "shim.dma_mm2s_0_memory_starvation", "mm2s0_starved" },
				  { "shim.dma_mm2s_1_memory_starvation", "mm2s1_starved" },
				  { "shim.dma_s2mm_0_stream_starvation", "s2mm0_starved" },
				  { "shim.dma_s2mm_1_stream_starvation", "s2mm1_starved" } },
	[AIECTR_ROLE_TRANSFER] = { { "shim.dma_mm2s_0_finished_task", "mm2s0_transfer_cycles" },
				   { "shim.dma_mm2s_1_finished_task", "mm2s1_transfer_cycles" } },
	[AIECTR_ROLE_TASKS] = { { "shim.dma_mm2s_0_finished_task", "mm2s0_tasks" },
				{ "shim.dma_mm2s_1_finished_task", "mm2s1_tasks" },
				{ "shim.dma_s2mm_0_finished_task", "s2mm0_tasks" },
				{ "shim.dma_s2mm_1_finished_task", "s2mm1_tasks" } },
	[AIECTR_ROLE_MEMTILE_RUNNING] = { { "memtile.port_running:port=mm2s0", "mm2s0_running" },
					  { "memtile.port_running:port=mm2s1", "mm2s1_running" },
					  { "memtile.port_running:port=mm2s2", "mm2s2_running" },
					  { "memtile.port_running:port=mm2s3", "mm2s3_running" },
					  { "memtile.port_running:port=mm2s4", "mm2s4_running" },
					  { "memtile.port_running:port=mm2s5", "mm2s5_running" },
					  { "memtile.port_running:port=s2mm0", "s2mm0_running" },
					  { "memtile.port_running:port=s2mm1", "s2mm1_running" },
					  { "memtile.port_running:port=s2mm2", "s2mm2_running" },
					  { "memtile.port_running:port=s2mm3", "s2mm3_running" },
					  { "memtile.port_running:port=s2mm4", "s2mm4_running" },
					  { "memtile.port_running:port=s2mm5", "s2mm5_running" } },
};

bool aiectr_port_has_role(unsigned int kind, unsigned int port, enum aiectr_counter_role role)
{
	return channel_events[role][port].event &&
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
		.label = channel_events[role][port].label,
		.name = channel_events[role][port].event,
		.asker = AIECTR_DESIGN_ASKER,
	};
	if (resolve(layout, request->name, &request->event))
		return -1;
	if (role != AIECTR_ROLE_HAS_TASK && role != AIECTR_ROLE_TRANSFER)
		return 0;

	/* These two roles combine the event in the table with an event of the channel's port. */
	named = request->event.number;
	request->name = request->label;
	if (resolve(layout, channel_events[AIECTR_ROLE_RUNNING][port].event, &request->event))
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
