// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The static estimate for people and as JSON, alone or as part of a report. */

#include "design/traffic/memory_time.h"
#include "output/estimate/estimate.h"
#include "output/estimate/tables.h"
#include "output/page/document.h"

static void write_traffic(struct aiectr_page *page, const struct aiectr_estimate *estimate)
{
	u64 moved = aiectr_bytes_moved(estimate->moved);
	const u64 *scratch = estimate->scratch_transfers;

	if (estimate->tensor_bytes)
		aiectr_page_field(page, "MemEffcy", "%.2f = %s moved / %s of tensors",
				  aiectr_estimate_mem_effcy(estimate),
				  aiectr_bytes_word(moved).text,
				  aiectr_bytes_word(estimate->tensor_bytes).text);
	else
		aiectr_page_field(page, "MemEffcy", "unknown: there are no tensors");
	aiectr_page_field(page, "DDR traffic", "%s read, %s written; %llu spill%s, %llu reload%s",
			  aiectr_bytes_word(estimate->moved[AIECTR_READ_DDR]).text,
			  aiectr_bytes_word(estimate->moved[AIECTR_WRITE_DDR]).text,
			  scratch[AIECTR_WRITE_DDR], aiectr_plural(scratch[AIECTR_WRITE_DDR]),
			  scratch[AIECTR_READ_DDR], aiectr_plural(scratch[AIECTR_READ_DDR]));
	if (estimate->operations && moved)
		aiectr_page_field(page, "Operations", "%llu, or %.1f for each DDR byte",
				  estimate->operations,
				  (double)estimate->operations / (double)moved);
}

static void write_rates(struct aiectr_page *page, const struct aiectr_estimate *estimate,
			const struct aiectr_memory_time *time)
{
	const char *width_from = time->board->name, *ddr_from = time->board->name;
	const char *width_doubt = time->board->width_unverified ? ", unverified" : "";

	if (estimate->channel_bytes_per_cycle) {
		width_from = "from the file";
		width_doubt = "";
	}
	if (estimate->ddr_gb_per_s)
		ddr_from = estimate->ddr_rate_from_caller ? "as given" : "from the file";
	aiectr_page_field(page, "Rates", "%g B/cycle a channel (%s%s); %g GB/s of DDR (%s%s)",
			  time->channel_bytes_per_cycle, width_from, width_doubt,
			  time->ddr_gb_per_s, ddr_from,
			  estimate->ddr_gb_per_s ? "" : ", unverified");
}

static void write_time(struct aiectr_page *page, const struct aiectr_estimate *estimate,
		       const struct aiectr_memory_time *time, bool clock_known)
{
	char at[96] = "";

	if (!time->cycles)
		return;
	if (clock_known)
		snprintf(at, sizeof(at), " (%s at %g MHz)",
			 aiectr_time_word(time->cycles * 1e9 / time->clock_hz).text,
			 time->clock_hz / 1e6);
	else if (time->ddr_limits)
		snprintf(at, sizeof(at), " (if the clock is %g MHz)", time->clock_hz / 1e6);
	aiectr_page_field(page, "Memory time", "%.0f cycles%s, set by %s", time->cycles, at,
			  time->ddr_limits ? "DDR" : time->busiest_channel);
	write_rates(page, estimate, time);
}

void aiectr_page_estimate(struct aiectr_page *page, const struct aiectr_estimate *estimate,
			  const struct aiectr_memory_time *time, bool clock_known)
{
	aiectr_page_heading(page, "Static estimate of one run (calculated, not measured)");
	aiectr_page_field(page, "From", "%s%s%s", estimate->path, estimate->name ? ": " : "",
			  estimate->name ? estimate->name : "");
	if (estimate->incomplete_reason) {
		aiectr_page_field(page, "Incomplete", "%s; so there are no totals",
				  estimate->incomplete_reason);
		return;
	}
	write_traffic(page, estimate);
	write_time(page, estimate, time, clock_known);
	aiectr_page_estimate_tables(page, estimate, time);
}

void aiectr_page_advice(struct aiectr_page *page, const struct aiectr_messages *advice)
{
	if (advice->count)
		aiectr_page_heading(page, "What to try");
	for (size_t i = 0; i < advice->count; i++)
		aiectr_page_step(page, "%s", advice->texts[i]);
}

void aiectr_put_estimate(struct aiectr_writer root, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time)
{
	struct aiectr_writer to = aiectr_put_object(root, "estimate");
	bool complete = !estimate->incomplete_reason;

	aiectr_put_text(to, "name", estimate->name);
	aiectr_put_bool(to, "complete", complete);
	aiectr_put_text(to, "reason", estimate->incomplete_reason);
	aiectr_put_count_if(complete, to, "ddr_transfer_bytes", aiectr_bytes_moved(estimate->moved));
	aiectr_put_count_if(complete, to, "io_tensor_bytes", estimate->tensor_bytes);
	aiectr_put_real(to, "mem_effcy", aiectr_estimate_mem_effcy(estimate));
	aiectr_put_count_if(complete, to, "read_bytes", estimate->moved[AIECTR_READ_DDR]);
	aiectr_put_count_if(complete, to, "written_bytes", estimate->moved[AIECTR_WRITE_DDR]);
	aiectr_put_count_if(complete, to, "spills", estimate->scratch_transfers[AIECTR_WRITE_DDR]);
	aiectr_put_count_if(complete, to, "reloads", estimate->scratch_transfers[AIECTR_READ_DDR]);
	aiectr_put_count_if(complete && estimate->operations, to, "operations",
			    estimate->operations);
	aiectr_put_count_if(complete, to, "memory_cycles", complete ? (u64)time->cycles : 0);
	aiectr_put_text(to, "memory_limit",
			!complete	 ? NULL :
			time->ddr_limits ? "ddr" :
					   "channel");
	aiectr_put_real(to, "ddr_gb_per_s", time->ddr_gb_per_s);
	aiectr_put_real(to, "channel_bytes_per_cycle", time->channel_bytes_per_cycle);
	aiectr_put_estimate_tables(to, estimate, time);
	aiectr_put_messages(to, "advice", &estimate->advice);
}

static int write_text(struct aiectr_page *page, const void *data)
{
	const struct aiectr_estimate *estimate = data;
	struct aiectr_memory_time time = aiectr_estimate_time(estimate, NULL);

	aiectr_page_estimate(page, estimate, &time, true);
	aiectr_page_advice(page, &estimate->advice);
	return 0;
}

static void put_json(struct aiectr_writer root, const void *data)
{
	const struct aiectr_estimate *estimate = data;
	struct aiectr_memory_time time = aiectr_estimate_time(estimate, NULL);

	aiectr_put_estimate(root, estimate, &time);
	aiectr_put_messages(root, "warnings", &estimate->warnings);
}

int aiectr_estimate_write(const struct aiectr_estimate *estimate, enum aiectr_format format,
			  FILE *stream)
{
	if (aiectr_require(estimate && stream))
		return -1;
	return aiectr_document_write(estimate, format, NULL, write_text, put_json, stream);
}
