// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The static estimate as text, alone or as part of a report. */

#include <math.h>

#include "renderers/layout.h"
#include "renderers/render.h"

static void write_traffic(const struct aiectr_estimate *estimate, FILE *stream)
{
	u64 moved = aiectr_bytes_moved(estimate->moved);
	const u64 *scratch = estimate->scratch_transfers;

	if (estimate->tensor_bytes)
		aiectr_field(stream, "MemEffcy", "%.2f = %s moved / %s of tensors",
			     aiectr_estimate_mem_effcy(estimate), aiectr_bytes_word(moved).text,
			     aiectr_bytes_word(estimate->tensor_bytes).text);
	else
		aiectr_field(stream, "MemEffcy", "unknown: there are no tensors");
	aiectr_field(stream, "DDR traffic", "%s read, %s written; %llu spill%s, %llu reload%s",
		     aiectr_bytes_word(estimate->moved[AIECTR_READ_DDR]).text,
		     aiectr_bytes_word(estimate->moved[AIECTR_WRITE_DDR]).text,
		     scratch[AIECTR_WRITE_DDR], aiectr_plural(scratch[AIECTR_WRITE_DDR]),
		     scratch[AIECTR_READ_DDR], aiectr_plural(scratch[AIECTR_READ_DDR]));
	if (estimate->operations && moved)
		aiectr_field(stream, "Operations", "%llu, or %.1f for each DDR byte",
			     estimate->operations, (double)estimate->operations / (double)moved);
}

static void write_time(const struct aiectr_estimate *estimate,
		       const struct aiectr_memory_time *time, FILE *stream)
{
	if (!time->cycles)
		return;
	aiectr_field(stream, "Memory time", "%.0f cycles (%s at %g MHz), set by %s", time->cycles,
		     aiectr_time_word(time->cycles * 1e9 / time->clock_hz).text,
		     time->clock_hz / 1e6, time->ddr_limits ? "DDR" : time->busiest_channel);
	aiectr_field(stream, "Rates", "%g B/cycle a channel (%s); %g GB/s of DDR (%s%s)",
		     time->channel_bytes_per_cycle,
		     estimate->channel_bytes_per_cycle ? "from the file" : time->board,
		     time->ddr_gb_per_s, estimate->ddr_gb_per_s ? "from the file" : time->board,
		     estimate->ddr_gb_per_s ? "" : ", unverified");
}

static int write_tensors(const struct aiectr_estimate *estimate, FILE *stream)
{
	static const char *const headings[] = {
		"TENSOR", "ROLE", ">SIZE", ">READ", ">WRITTEN", ">CROSSINGS", NULL,
	};
	struct aiectr_table table;

	aiectr_table_begin(&table, headings);
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		const struct aiectr_tensor *tensor = &estimate->tensors[i];

		aiectr_table_cell(&table, "%s", tensor->name);
		aiectr_table_cell(&table, "%s", aiectr_role_names[tensor->role]);
		aiectr_table_cell(&table, "%s", aiectr_bytes_word(tensor->bytes).text);
		for (int direction = 0; direction < AIECTR_DIRECTIONS; direction++)
			aiectr_table_cell(&table, "%s",
					  aiectr_bytes_word(tensor->moved[direction]).text);
		aiectr_table_cell(&table, "%.2f", aiectr_tensor_factor(tensor));
	}
	fputc('\n', stream);
	return aiectr_table_print(&table, stream);
}

int aiectr_text_write_estimate(const struct aiectr_estimate *estimate,
			       const struct aiectr_memory_time *time, FILE *stream)
{
	fputs("Static estimate of one run (calculated, not measured)\n", stream);
	aiectr_field(stream, "From", "%s%s%s", estimate->path, estimate->name ? ": " : "",
		     estimate->name ? estimate->name : "");
	if (estimate->incomplete_reason) {
		aiectr_field(stream, "Incomplete", "%s; so there are no totals",
			     estimate->incomplete_reason);
		return 0;
	}
	write_traffic(estimate, stream);
	write_time(estimate, time, stream);
	return estimate->tensor_count ? write_tensors(estimate, stream) : 0;
}
