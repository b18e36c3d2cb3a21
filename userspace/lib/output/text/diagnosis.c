// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The working time, the kernels, the roofline and the findings, for people. */

#include <math.h>

#include "output/page/table.h"
#include "output/text/diagnosis.h"
#include "output/text/scopes.h"
#include "output/text/sections.h"
#include "output/words.h"

#define MAX_KERNEL_ROWS		12
#define MAX_TEXT_SCOPE_FINDINGS 5
#define MAX_SCOPE_FINDINGS	50
/* A longer list of tiles is given as their number. */
#define MAX_TILE_LIST 20

/* Formats a share of a tile's working time as a time; without a clock, as cycles. */
static struct aiectr_word time_word(const struct aiectr_report *report,
				    const struct aiectr_tile_result *tile, double share)
{
	if (report->board.info.clock_hz)
		return aiectr_time_word(share * tile->active_ns);
	return aiectr_value_word(share * tile->active_cycles, AIECTR_FIGURE_CYCLES);
}

static void part_row(struct aiectr_table *table, const struct aiectr_report *report,
		     const char *name, double share)
{
	aiectr_cell(table, "SPENT ON", "%s", name);
	aiectr_cell(table, ">TIME", "%s", time_word(report, report->busiest, share).text);
	aiectr_cell_value(table, ">SHARE", share, AIECTR_FIGURE_SHARE);
	aiectr_table_end_row(table);
}

static void write_breakdown(struct aiectr_page *page, const struct aiectr_report *report)
{
	struct aiectr_table *table = aiectr_table_on(page);
	const double *parts = report->run.diagnosis.breakdown.parts;
	bool whole = isnan(parts[AIECTR_TIME_VECTOR]) && isnan(parts[AIECTR_TIME_CONFLICTS]);

	aiectr_page_heading(page, "Where the working time of tile %s goes",
			    aiectr_tile_word(report->busiest->tile).text);
	for (int part = 0; part < AIECTR_TIME_PARTS; part++) {
		/* A part of less than half a cycle is only a rounding error. */
		if (parts[part] * report->busiest->active_cycles >= 0.5)
			part_row(table, report,
				 part == AIECTR_TIME_COMPUTE && whole ? "compute" :
									aiectr_time_part_name(part),
				 parts[part]);
	}
	part_row(table, report, "in all", 1);
}

static void kernel_row(struct aiectr_table *table, const struct aiectr_report *report,
		       const struct aiectr_kernel *kernel)
{
	const struct aiectr_tile_result *busiest = kernel->busiest;
	char tiles[AIECTR_MESSAGE_SIZE];

	if (aiectr_tile_has_pcs(report, busiest))
		aiectr_cell(table, "PC WINDOW", "0x%x-0x%x", busiest->window.start_pc,
			    busiest->window.stop_pc);
	else
		aiectr_cell(table, "PC WINDOW", "any");
	aiectr_tiles_format(&kernel->tiles, tiles, sizeof(tiles));
	if (strlen(tiles) <= MAX_TILE_LIST)
		aiectr_cell(table, "TILES", "%s", tiles);
	else
		aiectr_cell(table, "TILES", "%zu tiles", kernel->tile_count);
	aiectr_cell_value(table, ">OF ALL", kernel->part, AIECTR_FIGURE_SHARE);
	aiectr_cell(table, ">COMPUTE", "%s",
		    time_word(report, busiest, busiest->compute_share).text);
	aiectr_cell_value(table, ">SHARE", busiest->compute_share, AIECTR_FIGURE_SHARE);
	aiectr_cell(table, "VERDICT", "%s", aiectr_verdict_name(aiectr_tile_verdict(busiest)));
	aiectr_table_end_row(table);
}

static void write_kernel_rates(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_roofline *roofline = &report->roofline;
	double call = aiectr_figures_value(&report->figures, "kernel.cycles_per_call");
	double vector = aiectr_figures_value(&report->figures, "kernel.vector_rate");
	double share = report->run.kernel_peak_share;

	if (isnan(call) && isnan(vector) && isnan(share))
		return;
	aiectr_page_heading(page, "The kernel of tile %s, while it computes",
			    aiectr_tile_word(report->busiest->tile).text);
	if (!isnan(call))
		aiectr_page_field(page, "A call", "%s",
				  aiectr_value_word(call, AIECTR_FIGURE_CYCLES).text);
	if (!isnan(vector))
		aiectr_page_field(page, "Vector", "an instruction in %.1f%% of the cycles",
				  100 * vector);
	if (!isnan(share))
		aiectr_page_field(page, "Operations",
				  "%.4g a cycle%s: %.1f%% of the%s peak of %.0f",
				  roofline->core_rate,
				  roofline->cores > 1 ? ", as the mean of all cores" : "",
				  100 * share, roofline->compute.unverified ? " unverified" : "",
				  roofline->core_peak);
}

void aiectr_page_kernels(struct aiectr_page *page, const struct aiectr_report *report)
{
	struct aiectr_table *table = aiectr_table_on(page);
	const struct aiectr_kernels *kernels = &report->kernels;
	size_t rows = kernels->count;

	if (report->run.diagnosis.breakdown.detailed)
		write_breakdown(page, report);
	write_kernel_rates(page, report);
	/* Where there are layers, their table says more than one of kernels. */
	if (!rows || aiectr_scopes_are_layers(&report->scopes) ||
	    (rows == 1 && kernels->items->tile_count == 1))
		return;
	if (rows > MAX_KERNEL_ROWS && page->format != AIECTR_FORMAT_HTML)
		rows = MAX_KERNEL_ROWS;

	aiectr_page_heading(page, "Time by kernel, on the busiest tile of each");
	for (size_t i = 0; i < rows; i++)
		kernel_row(table, report, &kernels->items[i]);
	aiectr_page_rest(page, kernels->count, rows);
}

static void write_ceiling(struct aiectr_page *page, const char *label, struct aiectr_word rate,
			  const struct aiectr_ceiling *ceiling, double share)
{
	if (!isnan(ceiling->rate))
		aiectr_page_field(page, label,
				  isnan(share) ? "%s (%s%s)" : "%s (%s%s); %.1f%% reached",
				  rate.text, ceiling->label,
				  ceiling->unverified ? "; unverified" : "", 100 * share);
}

static void write_point(struct aiectr_page *page, const struct aiectr_roofline *roofline)
{
	char share[128] = "";

	if (!isnan(roofline->share))
		snprintf(share, sizeof(share), ": %.1f%% of the %s that %s at this intensity",
			 100 * roofline->share,
			 aiectr_rate_word(roofline, roofline->ceiling, AIECTR_FIGURE_OPS_PER_S).text,
			 roofline->bandwidth_limits ? "the bandwidth allows" : "the cores allow");
	if (!isnan(roofline->achieved))
		aiectr_page_field(page, "Achieved", "%s%s",
				  aiectr_rate_word(roofline, roofline->achieved,
						   AIECTR_FIGURE_OPS_PER_S)
					  .text,
				  share);
	if (!isnan(roofline->intensity))
		aiectr_page_field(page, "Intensity",
				  "%s: the estimate's operations over %s a run, %s",
				  aiectr_value_word(roofline->intensity, AIECTR_FIGURE_OPS_PER_BYTE)
					  .text,
				  aiectr_bytes_word(aiectr_whole(round(roofline->bytes))).text,
				  roofline->bytes_measured ? "measured at the shims" :
							     "also estimated");
}

void aiectr_page_roofline(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_roofline *roofline = &report->roofline;
	double per_joule = aiectr_figures_value(&report->figures, "ops_per_joule");

	if (!roofline->exists)
		return;
	aiectr_page_heading(page, "Roofline");
	write_point(page, roofline);
	write_ceiling(page, "Compute",
		      aiectr_rate_word(roofline, roofline->compute.rate, AIECTR_FIGURE_OPS_PER_S),
		      &roofline->compute, aiectr_roofline_compute_share(roofline));
	write_ceiling(page, "Bandwidth",
		      aiectr_rate_word(roofline, roofline->bandwidth.rate,
				       AIECTR_FIGURE_BYTES_PER_S),
		      &roofline->bandwidth, aiectr_roofline_bandwidth_share(roofline));
	if (!isnan(roofline->ridge))
		aiectr_page_field(page, "Ridge", "%s, above which the cores are the lower ceiling",
				  aiectr_value_word(roofline->ridge, AIECTR_FIGURE_OPS_PER_BYTE)
					  .text);
	if (!isnan(per_joule))
		aiectr_page_field(page, "Efficiency",
				  "%s, with idle time and all else that the sensor sees",
				  aiectr_value_word(per_joule, AIECTR_FIGURE_OPS_PER_JOULE).text);
	for (size_t i = 0; i < roofline->notes.count; i++)
		aiectr_page_field(page, i ? "" : "Note", "%s", roofline->notes.texts[i]);
	aiectr_page_scope_points(page, report);
}

/* Lists the findings of the costliest regions or layers. Text has only the first of each. */
static void write_scope_findings(struct aiectr_page *page, const struct aiectr_scopes *scopes)
{
	bool text = page->format == AIECTR_FORMAT_TEXT;
	size_t count = 0, shown = 0;

	for (size_t i = 0; i < scopes->count; i++) {
		const struct aiectr_scope *scope = scopes->items[i];
		const struct aiectr_findings *findings = &scope->diagnosis.findings;

		for (size_t n = 0; n < findings->count; n++) {
			const struct aiectr_finding *finding = &findings->items[n];

			if (!count++)
				aiectr_page_heading(page,
						    scope->kind == AIECTR_SCOPE_LAYER ?
							    "Findings by %s, in the order of their table" :
							    "Findings by %s, the costliest first",
						    aiectr_scope_kind_name(scope->kind));
			if (text ? n || shown == MAX_TEXT_SCOPE_FINDINGS :
				   shown == MAX_SCOPE_FINDINGS)
				continue;
			aiectr_page_item(page, "%s: %s (%s)%s. %s", scope->name, finding->title,
					 finding->id,
					 isnan(finding->gain) ?
						 "" :
						 aiectr_word_of(", about %.2f times as fast",
								finding->gain)
							 .text,
					 finding->remedy);
			shown++;
		}
	}
	aiectr_page_rest(page, count, shown);
}

void aiectr_page_findings(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_findings *findings = &report->run.diagnosis.findings;

	if (findings->count)
		aiectr_page_heading(page, "Findings, by what each would gain");
	for (size_t i = 0; i < findings->count; i++) {
		const struct aiectr_finding *finding = &findings->items[i];

		aiectr_page_subheading(page, "%zu. %s (%s)", i + 1, finding->title, finding->id);
		aiectr_page_field(page, "Symptom", "%s", finding->symptom);
		aiectr_page_field(page, "Impact", "%s", finding->impact);
		aiectr_page_field(page, "Remedy", "%s", finding->remedy);
		aiectr_page_field(page, "Rule", "%s", finding->rule);
	}
	/* A single layer is the whole run. */
	if (report->ranking.count > 1 || !aiectr_scopes_are_layers(&report->ranking))
		write_scope_findings(page, &report->ranking);
}
