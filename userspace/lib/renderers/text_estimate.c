// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The static estimate as text, alone or as part of a report. */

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

static void write_rates(const struct aiectr_estimate *estimate,
			const struct aiectr_memory_time *time, FILE *stream)
{
	const char *width_from = time->board->name, *ddr_from = time->board->name;
	const char *width_doubt = time->board->width_unverified ? ", unverified" : "";

	if (estimate->channel_bytes_per_cycle) {
		width_from = "from the file";
		width_doubt = "";
	}
	if (estimate->ddr_gb_per_s)
		ddr_from = estimate->ddr_rate_from_caller ? "as given" : "from the file";
	aiectr_field(stream, "Rates", "%g B/cycle a channel (%s%s); %g GB/s of DDR (%s%s)",
		     time->channel_bytes_per_cycle, width_from, width_doubt, time->ddr_gb_per_s,
		     ddr_from, estimate->ddr_gb_per_s ? "" : ", unverified");
}

static void write_time(const struct aiectr_estimate *estimate,
		       const struct aiectr_memory_time *time, FILE *stream)
{
	if (!time->cycles)
		return;
	aiectr_field(stream, "Memory time", "%.0f cycles (%s at %g MHz), set by %s", time->cycles,
		     aiectr_time_word(time->cycles * 1e9 / time->clock_hz).text,
		     time->clock_hz / 1e6, time->ddr_limits ? "DDR" : time->busiest_channel);
	write_rates(estimate, time, stream);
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
	return aiectr_text_write_estimate_tables(estimate, time, stream);
}

void aiectr_text_write_estimate_advice(const struct aiectr_estimate *estimate, FILE *stream)
{
	if (estimate->advice.count)
		fputs("\nWhat to try\n", stream);
	for (size_t i = 0; i < estimate->advice.count; i++)
		aiectr_paragraph(stream, "  - ", "%s", estimate->advice.texts[i]);
}
