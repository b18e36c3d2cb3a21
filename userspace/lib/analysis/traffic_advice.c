// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What to try about DDR traffic, from the static estimate and from what the shims counted. */

#include "analysis/report.h"

/* Below this, a tensor's extra traffic is padding or halo and not worth a change of design. */
#define LEAST_REREAD_FACTOR 1.5
/* Nor are short runs that make less than this share of the traffic. */
#define LEAST_SHORT_SHARE 0.01
/* How many tensors one kind of advice names. The tables have them all. */
#define MOST_NAMED 3

/* Says how many bytes are at stake for a tensor, or 0 if it needs no advice. */
typedef u64 stake_fn(const struct aiectr_estimate *estimate, const struct aiectr_tensor *tensor);

/* Fills @worst with the tensors that have most at stake, and returns how many. */
static size_t find_worst(const struct aiectr_estimate *estimate, stake_fn *stake,
			 const struct aiectr_tensor *worst[MOST_NAMED + 1])
{
	size_t count = 0;

	for (size_t i = 0; i < estimate->tensor_count; i++) {
		const struct aiectr_tensor *tensor = &estimate->tensors[i];
		u64 bytes = stake(estimate, tensor);
		size_t place = count;

		if (!bytes)
			continue;
		for (; place && stake(estimate, worst[place - 1]) < bytes; place--)
			worst[place] = worst[place - 1];
		worst[place] = tensor;
		count += count < MOST_NAMED;
	}
	return count;
}

static u64 avoidable_bytes(const struct aiectr_estimate *estimate,
			   const struct aiectr_tensor *tensor)
{
	u64 moved = aiectr_bytes_moved(tensor->moved);
	u64 needed = tensor->role == AIECTR_ROLE_IN_PLACE ? 2 * tensor->bytes : tensor->bytes;

	if ((double)moved < LEAST_REREAD_FACTOR * (double)needed)
		return 0;
	/* Only scratch need not cross at all. */
	return tensor->role == AIECTR_ROLE_SCRATCH ? moved : moved - needed;
}

static void advise_on_reuse(struct aiectr_estimate *estimate)
{
	const struct aiectr_tensor *worst[MOST_NAMED + 1];
	size_t count = find_worst(estimate, avoidable_bytes, worst);

	for (size_t i = 0; i < count; i++)
		aiectr_messages_add(
			&estimate->advice,
			"Keep more of %s on chip: each of its bytes crosses %.1f times, so that could save up to %s of the %s moved in a run.",
			worst[i]->name, aiectr_tensor_factor(worst[i]),
			aiectr_bytes_word(avoidable_bytes(estimate, worst[i])).text,
			aiectr_bytes_word(aiectr_bytes_moved(estimate->moved)).text);
}

static u64 short_run_bytes(const struct aiectr_estimate *estimate,
			   const struct aiectr_tensor *tensor)
{
	u64 bytes = tensor->short_runs.all_bytes;

	return (double)bytes < LEAST_SHORT_SHARE * (double)aiectr_bytes_moved(estimate->moved) ?
		       0 :
		       bytes;
}

static void advise_on_runs(struct aiectr_estimate *estimate)
{
	const struct aiectr_tensor *worst[MOST_NAMED + 1];
	size_t count = find_worst(estimate, short_run_bytes, worst);

	for (size_t i = 0; i < count; i++)
		aiectr_messages_add(
			&estimate->advice,
			"Lay out %s for longer contiguous runs: %s of its traffic moves in pieces shorter than a DDR burst, such as %llu bytes where a burst is %u.",
			worst[i]->name, aiectr_bytes_word(worst[i]->short_runs.all_bytes).text,
			worst[i]->short_runs.run, worst[i]->short_runs.burst);
}

static u64 cheap_bytes(const struct aiectr_estimate *estimate, const struct aiectr_tensor *tensor)
{
	return tensor->cheap_bytes;
}

static void advise_on_cheap_loads(struct aiectr_estimate *estimate,
				  const struct aiectr_tensor *tensor)
{
	char loads[AIECTR_MESSAGE_SIZE] = "";
	size_t count = 0;

	for (size_t i = 0; i < estimate->load_count; i++) {
		const struct aiectr_load *load = &estimate->loads[i];

		if (&estimate->tensors[load->tensor] != tensor || !load->cheap ||
		    ++count > MOST_NAMED)
			continue;
		aiectr_text_append(loads, sizeof(loads), "%s%.1f for ", *loads ? ", " : "",
				   load->intensity);
		aiectr_load_spell_consumers(estimate, load, loads, sizeof(loads));
	}
	if (count > MOST_NAMED)
		aiectr_text_append(loads, sizeof(loads), " and %zu more", count - MOST_NAMED);
	aiectr_messages_add(
		&estimate->advice,
		"Where room on chip is short, load %s again for each consumer: that is cheap, at %g or more operations a byte (%s).",
		tensor->name, aiectr_estimate_cheap_intensity(estimate), loads);
}

void aiectr_estimate_advise(struct aiectr_estimate *estimate)
{
	const struct aiectr_tensor *cheapest[MOST_NAMED + 1];
	size_t count = find_worst(estimate, cheap_bytes, cheapest);

	advise_on_reuse(estimate);
	advise_on_runs(estimate);
	for (size_t i = 0; i < count; i++)
		advise_on_cheap_loads(estimate, cheapest[i]);
}

void aiectr_report_advise_on_traffic(struct aiectr_report *report)
{
	const struct aiectr_shim_check *shims = &report->shims;
	bool measured = report->load_source == AIECTR_LOAD_MEASURED;

	if (report->estimate)
		aiectr_messages_add_all(&report->advice, &report->estimate->advice);
	if (measured ? shims->ddr_load > shims->channel_load : report->memory_time.ddr_limits)
		aiectr_messages_add(
			&report->advice,
			"Move fewer bytes, with larger tiles or a narrower data type: DDR itself is the limit, so more channels will not help.");
	else if (measured)
		aiectr_messages_add(
			&report->advice,
			"Spread the traffic over more shim channels, or reuse more data on chip: %s is the limit.",
			shims->busiest_channel);
	else
		aiectr_messages_add(
			&report->advice,
			"Spread the traffic over more shim channels: %s carries %s in a run, and is the limit.",
			report->memory_time.busiest_channel,
			aiectr_bytes_word(report->memory_time.busiest_bytes).text);
}
