// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* How much work each load feeds. */

#include <math.h>
#include <stdlib.h>

#include "design/traffic/intensity.h"

/*
 * The int8 operations that a core does while a channel brings one byte: 2 x 512 / 8 on aie2ps,
 * and 2 x 256 / 4 on aie2. Above this, a load takes less time than the work that it feeds.
 */
#define DEFAULT_CHEAP_INTENSITY 128

double aiectr_estimate_cheap_intensity(const struct aiectr_estimate *estimate)
{
	return estimate->cheap_intensity ? estimate->cheap_intensity : DEFAULT_CHEAP_INTENSITY;
}

/* The design becomes one operation, which consumes all that is read. Load n is tensor n's. */
int aiectr_estimate_set_macs(struct aiectr_estimate *estimate, u64 macs)
{
	struct aiectr_operation *operation;

	aiectr_estimate_drop_operations(estimate);
	operation = aiectr_estimate_add_operation(estimate, AIECTR_OPERATION_MAC, macs);
	if (!operation)
		return -1;
	operation->name = aiectr_strdup("kernel");

	for (size_t i = 0; i < estimate->tensor_count; i++) {
		struct aiectr_load *load = aiectr_append(estimate->loads, estimate->load_count);

		if (!load || !aiectr_append(load->consumers, load->consumer_count))
			return -1;
		load->tensor = i;
	}
	for (size_t i = 0; i < estimate->transfer_count; i++) {
		if (estimate->transfers[i].direction == AIECTR_READ_DDR)
			estimate->transfers[i].load = estimate->transfers[i].tensor;
	}
	return operation->name ? 0 : -1;
}

int aiectr_operand_compare(const void *left, const void *right)
{
	const struct aiectr_operand *a = left, *b = right;

	return aiectr_compare(a->tensor, b->tensor);
}

static bool reads_superset(const struct aiectr_operation *operation, const struct aiectr_load *load)
{
	const struct aiectr_operand key = { .tensor = load->tensor }, *operand;

	if (!operation->read_count)
		return false;
	operand = bsearch(&key, operation->reads, operation->read_count, sizeof(key),
			  aiectr_operand_compare);
	return operand && operand->bytes > load->bytes;
}

static double intensity_of(const struct aiectr_estimate *estimate, const struct aiectr_load *load)
{
	u64 work = 0;

	if (!load->bytes || estimate->tensors[load->tensor].role == AIECTR_ROLE_WEIGHT)
		return NAN;
	for (size_t i = 0; i < load->consumer_count; i++) {
		const struct aiectr_operation *consumer =
			&estimate->operation_list[load->consumers[i]];

		/* A consumer that reads more of the tensor owes its work to other loads too. */
		if (reads_superset(consumer, load))
			return NAN;
		work += aiectr_operation_work(consumer);
	}
	return (double)work / (double)load->bytes;
}

void aiectr_estimate_rate_loads(struct aiectr_estimate *estimate)
{
	for (size_t i = 0; i < estimate->transfer_count; i++) {
		const struct aiectr_transfer *transfer = &estimate->transfers[i];

		if (transfer->load != AIECTR_NONE)
			estimate->loads[transfer->load].bytes += transfer->bytes * transfer->repeat;
	}
	for (size_t i = 0; i < estimate->load_count; i++) {
		struct aiectr_load *load = &estimate->loads[i];

		load->intensity = intensity_of(estimate, load);
		load->cheap = load->intensity >= aiectr_estimate_cheap_intensity(estimate);
		if (load->cheap)
			estimate->tensors[load->tensor].cheap_bytes += load->bytes;
	}
}

void aiectr_load_format_consumers(const struct aiectr_estimate *estimate,
				  const struct aiectr_load *load, char *buffer, size_t size)
{
	for (size_t i = 0; i < load->consumer_count; i++)
		aiectr_text_append(buffer, size, "%s%s", i ? " + " : "",
				   estimate->operation_list[load->consumers[i]].name);
	aiectr_text_clean(buffer);
}
