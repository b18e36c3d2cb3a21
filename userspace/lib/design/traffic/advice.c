// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds the tensors whose traffic could be cut, and words advice on them. */

#include "design/traffic/advice.h"
#include "design/traffic/intensity.h"

size_t aiectr_worst_tensors(const struct aiectr_estimate *estimate, aiectr_stake_fn *stake,
			    const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1])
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
		count += count < AIECTR_MAX_NAMED;
	}
	return count;
}

static u64 needed_bytes(const struct aiectr_tensor *tensor)
{
	return tensor->role == AIECTR_ROLE_IN_PLACE ? 2 * tensor->bytes : tensor->bytes;
}

double aiectr_tensor_excess(const struct aiectr_tensor *tensor)
{
	return (double)aiectr_bytes_moved(tensor->moved) / (double)needed_bytes(tensor);
}

u64 aiectr_avoidable_bytes(const struct aiectr_estimate *estimate,
			   const struct aiectr_tensor *tensor)
{
	u64 moved = aiectr_bytes_moved(tensor->moved);

	if (!moved || tensor->is_control || aiectr_tensor_excess(tensor) < AIECTR_REREAD_EXCESS)
		return 0;
	/* Scratch could stay on chip altogether. Other tensors must cross at least once. */
	return tensor->role == AIECTR_ROLE_SCRATCH ? moved : moved - needed_bytes(tensor);
}

static void advise_on_reuse(const struct aiectr_estimate *estimate, struct aiectr_messages *list)
{
	const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1];
	size_t count = aiectr_worst_tensors(estimate, aiectr_avoidable_bytes, worst);

	for (size_t i = 0; i < count; i++)
		aiectr_messages_add(
			list,
			"Keep more of %s on chip: each of its bytes crosses %.1f times, so that could save up to %s of the %s moved in a run.",
			worst[i]->name, aiectr_tensor_factor(worst[i]),
			aiectr_bytes_word(aiectr_avoidable_bytes(estimate, worst[i])).text,
			aiectr_bytes_word(aiectr_bytes_moved(estimate->moved)).text);
}

u64 aiectr_short_run_bytes(const struct aiectr_estimate *estimate,
			   const struct aiectr_tensor *tensor)
{
	u64 bytes = tensor->is_control ? 0 : tensor->short_runs.all_bytes;

	if ((double)bytes < AIECTR_SHORT_RUN_SHARE * (double)aiectr_bytes_moved(estimate->moved))
		return 0;
	return bytes;
}

static void advise_on_runs(const struct aiectr_estimate *estimate, struct aiectr_messages *list)
{
	const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1];
	size_t count = aiectr_worst_tensors(estimate, aiectr_short_run_bytes, worst);

	for (size_t i = 0; i < count; i++)
		aiectr_messages_add(
			list,
			"Lay out %s for longer contiguous runs: %s of its traffic moves in pieces shorter than a DDR burst, such as %llu bytes where a burst is %u.",
			worst[i]->name, aiectr_bytes_word(worst[i]->short_runs.all_bytes).text,
			worst[i]->short_runs.run, worst[i]->short_runs.burst);
}

static u64 cheap_bytes(const struct aiectr_estimate *estimate, const struct aiectr_tensor *tensor)
{
	return tensor->is_control ? 0 : tensor->cheap_bytes;
}

static void advise_on_cheap_load(const struct aiectr_estimate *estimate,
				 const struct aiectr_tensor *tensor, struct aiectr_messages *list)
{
	char loads[AIECTR_MESSAGE_SIZE] = "";
	size_t count = 0;

	for (size_t i = 0; i < estimate->load_count; i++) {
		const struct aiectr_load *load = &estimate->loads[i];

		if (&estimate->tensors[load->tensor] != tensor || !load->cheap ||
		    ++count > AIECTR_MAX_NAMED)
			continue;
		aiectr_text_append(loads, sizeof(loads), "%s%.1f for ", *loads ? ", " : "",
				   load->intensity);
		aiectr_load_format_consumers(estimate, load, loads, sizeof(loads));
	}
	if (count > AIECTR_MAX_NAMED)
		aiectr_text_append(loads, sizeof(loads), " and %zu more", count - AIECTR_MAX_NAMED);
	aiectr_messages_add(
		list,
		"Where room on chip is short, load %s again for each consumer: that is cheap, at %g or more operations a byte (%s).",
		tensor->name, aiectr_estimate_cheap_intensity(estimate), loads);
}

void aiectr_advise_on_cheap_loads(const struct aiectr_estimate *estimate,
				  struct aiectr_messages *list)
{
	const struct aiectr_tensor *cheapest[AIECTR_MAX_NAMED + 1];
	size_t count = aiectr_worst_tensors(estimate, cheap_bytes, cheapest);

	for (size_t i = 0; i < count; i++)
		advise_on_cheap_load(estimate, cheapest[i], list);
}

void aiectr_estimate_advise(struct aiectr_estimate *estimate)
{
	advise_on_reuse(estimate, &estimate->advice);
	advise_on_runs(estimate, &estimate->advice);
	aiectr_advise_on_cheap_loads(estimate, &estimate->advice);
}
