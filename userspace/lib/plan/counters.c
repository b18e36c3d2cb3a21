// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Builds and searches the counter table. */

#include "plan/counters.h"

struct aiectr_counter aiectr_counter_of(const struct aiectr_site *site, int request)
{
	struct aiectr_counter row = { .site = site, .request = request, .group = AIECTR_FIRST_TURN };

	for (size_t i = 0; i < site->assignment_count; i++) {
		const struct aiectr_assignment *assignment = &site->assignments[i];

		if (assignment->request == request && assignment->group < AIECTR_FIRST_TURN) {
			row.group = assignment->group;
			row.place = assignment->place;
			break;
		}
	}
	return row;
}

const struct aiectr_counter *aiectr_site_counter(const struct aiectr_layout *layout,
						 const struct aiectr_site *site,
						 enum aiectr_counter_role role, unsigned int port)
{
	const struct aiectr_counter *end = layout->counters + layout->role_begin[role + 1];

	for (const struct aiectr_counter *row = site->by_role[role];
	     row && row < end && row->site == site; row++) {
		if (aiectr_counter_port(row) == port)
			return row;
	}
	return NULL;
}

/* Fills in the site's rows for @role from @row on, and returns the next free row. */
static struct aiectr_counter *add_rows(struct aiectr_counter *row, struct aiectr_site *site,
				       enum aiectr_counter_role role)
{
	for (int request = 0; request < (int)site->request_count; request++) {
		if (site->requests[request].role != role)
			continue;
		if (!site->by_role[role])
			site->by_role[role] = row;
		*row++ = aiectr_counter_of(site, request);
	}
	return row;
}

int aiectr_counters_make_table(struct aiectr_layout *layout)
{
	struct aiectr_counter *row;
	size_t count = 0;

	aiectr_for_each_site(site, layout) {
		count += site->request_count;
		if (site->judged)
			site->core = layout->core_count++;
	}
	row = layout->counters = aiectr_calloc(count, sizeof(*row));
	if (!row)
		return -1;

	for (enum aiectr_counter_role role = 0; role < AIECTR_COUNTER_ROLES; role++) {
		aiectr_for_each_site(site, layout)
			row = add_rows(row, site, role);
		layout->role_begin[role + 1] = row - layout->counters;
	}
	return 0;
}

void aiectr_counters_pick(const struct aiectr_layout *layout, const struct aiectr_reading *reading,
			  struct aiectr_reading *pairs)
{
	const struct aiectr_metric *metric = layout->metric;

	pairs->begin_ns = reading->begin_ns;
	pairs->end_ns = reading->end_ns;
	for (int n = 0; n < AIECTR_METRIC_COUNTERS && metric; n++) {
		enum aiectr_counter_role role = aiectr_metric_role(metric, n);

		aiectr_for_each_counter(counter, layout, role) {
			if (counter->site->judged)
				pairs->values[counter->site->core * AIECTR_METRIC_COUNTERS + n] =
					reading->values[counter->place];
		}
	}
}
