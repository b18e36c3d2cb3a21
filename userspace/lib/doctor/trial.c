// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Counts chosen events for a while, through the same engine and under the same rules as a run. */

#include "device/session.h"
#include "doctor/trial.h"

#define PAUSE_NS (50 * NSEC_PER_MSEC)

struct trial_state {
	struct aiectr_device *device;
	struct aiectr_session *session;
	size_t counters;
	struct aiectr_ioc_pc *pcs;
	struct aiectr_ioc_route *routes;
	struct aiectr_ioc_counter *requested;
	struct aiectr_reading first;
	struct aiectr_reading last;
	u64 sweep_ns;
};

static int start(struct trial_state *state, const struct aiectr_trial *trial,
		 struct aiectr_tile first)
{
	struct aiectr_request request = { .pcs = state->pcs,
					  .counters = state->requested,
					  .counter_count = state->counters,
					  .routes = state->routes };
	const struct aiectr_ioc_info *info = &state->device->board.info;
	const struct aiectr_chip *chip = aiectr_chip_named(info->generation);
	unsigned int module = trial->in_shims ? AIECTR_MODULE_SHIM : AIECTR_MODULE_CORE;
	unsigned int rows = trial->in_shims ? 1 : info->core_rows;

	if (!chip)
		return aiectr_fail(EOPNOTSUPP, "the registers of %.*s are unknown to this aiectr",
				   AIECTR_NAME_SIZE, info->generation);
	for (size_t n = 0; n < AIECTR_TRIAL_COUNTERS && !trial->in_shims; n++) {
		if (trial->events[n][0] >= AIECTR_EVENT_PC_0 &&
		    trial->events[n][0] <= AIECTR_EVENT_PC_RANGE_0_1)
			request.pc_count = state->counters;
	}

	/* There are no more PC events or routes than counters, so one index serves for all. */
	for (size_t i = 0; i < state->counters; i++) {
		size_t n = i % AIECTR_TRIAL_COUNTERS;
		size_t tile = first.column * rows + first.row + i / AIECTR_TRIAL_COUNTERS;
		struct aiectr_ioc_unit unit = { module, tile / rows, tile % rows, n };
		bool is_group = aiectr_group_find(&chip->modules[module], trial->events[n][0]);

		state->pcs[i] = (struct aiectr_ioc_pc){ unit, .pc = trial->pcs[n] };
		if (n < trial->route_count) {
			unit.index = trial->routes[n].unit.index;
			state->routes[request.route_count] = trial->routes[n];
			state->routes[request.route_count++].unit = unit;
		}
		unit.index = chip->modules[module].counters - AIECTR_TRIAL_COUNTERS + n;
		state->requested[i] = (struct aiectr_ioc_counter){
			.unit = unit,
			.start_event = trial->events[n][0],
			.stop_event = trial->events[n][1],
			.group_mask = is_group ? trial->group_mask : 0,
			.label = "self_test",
		};
	}
	state->session = aiectr_session_start(state->device, &request, 0);
	return state->session ? 0 : -1;
}

static int count_for(struct trial_state *state, const struct aiectr_trial *trial)
{
	struct aiectr_device *device = state->device;
	struct aiectr_reading *last = &state->last;

	if (aiectr_session_read(state->session, &state->first))
		return -1;
	last->end_ns = state->first.end_ns;
	do {
		/* A model's time passes only in sleep. */
		if (!trial->read_nonstop || device->board.is_model)
			device->ops->sleep_until(device, last->end_ns + PAUSE_NS);
		if (aiectr_session_read(state->session, last))
			return -1;
		if (last->values->state == AIECTR_STATE_WAITING)
			return aiectr_fail(ESRCH, "the tiles have no clock: no application runs");
		if (last->end_ns - last->begin_ns < state->sweep_ns)
			state->sweep_ns = last->end_ns - last->begin_ns;
	} while (last->begin_ns - state->first.begin_ns < trial->ns);
	return 0;
}

static void collect(const struct trial_state *state, struct aiectr_trial_result *results)
{
	for (size_t i = 0; i < state->counters; i++) {
		struct aiectr_trial_result *result = &results[i / AIECTR_TRIAL_COUNTERS];
		const struct aiectr_ioc_value *value = &state->last.values[i];

		result->counts[i % AIECTR_TRIAL_COUNTERS] =
			(double)(value->total - state->first.values[i].total);
		result->ns = (double)(state->last.begin_ns - state->first.begin_ns);
		result->sweep_ns = state->sweep_ns;
		result->lost_intervals = value->lost_intervals;
		result->displaced = value->state == AIECTR_STATE_DISPLACED;
	}
}

int aiectr_trial_run(struct aiectr_device *device, const struct aiectr_trial *trial,
		     struct aiectr_tile first, size_t count, struct aiectr_trial_result *results)
{
	size_t counters = count * AIECTR_TRIAL_COUNTERS;
	struct trial_state state = {
		.device = device,
		.counters = counters,
		.pcs = aiectr_calloc(counters, sizeof(*state.pcs)),
		.routes = aiectr_calloc(counters, sizeof(*state.routes)),
		.requested = aiectr_calloc(counters, sizeof(*state.requested)),
		.first.values = aiectr_calloc(counters, sizeof(*state.first.values)),
		.last.values = aiectr_calloc(counters, sizeof(*state.last.values)),
		.sweep_ns = U64_MAX,
	};
	int err = -1;

	if (state.pcs && state.routes && state.requested && state.first.values &&
	    state.last.values && !start(&state, trial, first)) {
		err = count_for(&state, trial);
		collect(&state, results);
		aiectr_session_close(state.session);
	}
	free(state.pcs);
	free(state.routes);
	free(state.requested);
	free(state.first.values);
	free(state.last.values);
	return err;
}
