// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What to try about DDR traffic, from the static estimate. */

#include "analysis/report.h"

/* Below this, a tensor's extra traffic is padding or halo and not worth a change of design. */
#define LEAST_REREAD_FACTOR 1.5

static void advise_on_reuse(struct aiectr_report *report)
{
	const struct aiectr_estimate *estimate = report->estimate;
	const struct aiectr_tensor *worst = NULL;
	u64 most_saved = 0;

	for (size_t i = 0; i < estimate->tensor_count; i++) {
		const struct aiectr_tensor *tensor = &estimate->tensors[i];
		u64 saved = aiectr_bytes_moved(tensor->moved);

		if (aiectr_tensor_factor(tensor) < LEAST_REREAD_FACTOR)
			continue;
		/* Any other tensor has to cross once. */
		if (tensor->role != AIECTR_ROLE_SCRATCH)
			saved -= tensor->bytes;
		if (saved > most_saved) {
			most_saved = saved;
			worst = tensor;
		}
	}
	if (worst)
		aiectr_messages_add(
			&report->advice,
			"Keep more of %s on chip: each of its bytes crosses %.1f times, so that could save up to %s of the %s moved in a run.",
			worst->name, aiectr_tensor_factor(worst),
			aiectr_bytes_word(most_saved).text,
			aiectr_bytes_word(aiectr_bytes_moved(estimate->moved)).text);
}

void aiectr_report_advise_on_traffic(struct aiectr_report *report)
{
	advise_on_reuse(report);
	if (report->memory_time.ddr_limits)
		aiectr_messages_add(
			&report->advice,
			"Move fewer bytes, with larger tiles or a narrower data type: DDR itself is the limit, so more channels will not help.");
	else
		aiectr_messages_add(
			&report->advice,
			"Spread the traffic over more shim channels: %s carries %s in a run, and is the limit.",
			report->memory_time.busiest_channel,
			aiectr_bytes_word(report->memory_time.busiest_bytes).text);
}
