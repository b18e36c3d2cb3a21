// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Folded stacks, as flame-graph tools read them: "TILES;FUNCTION[;STALL] CYCLES". */

#include <math.h>

#include "output/data/formats.h"
#include "output/render.h"

static void write_stack(const struct aiectr_report *report,
			const struct aiectr_function_result *function, const char *stall,
			double share, FILE *stream)
{
	u64 cycles = aiectr_whole(round(share * function->program->cycles));

	if (!cycles)
		return;
	fprintf(stream, "%s%s;", report->board.modelled ? "modelled:" : "", function->program->text);
	for (const char *next = function->name; *next; next++)
		fputc(*next == ';' ? '?' : *next, stream);
	if (stall)
		fprintf(stream, ";[%s_stall]", stall);
	fprintf(stream, " %llu\n", cycles);
}

int aiectr_folded_write_report(const struct aiectr_report *report, FILE *stream)
{
	if (!report->functions.seen)
		return aiectr_bad_input("folded stacks need time by function, but %s",
					aiectr_report_why_no_functions(report));
	for (size_t i = 0; i < report->functions.seen; i++) {
		const struct aiectr_function_result *function = &report->functions.items[i];
		const struct aiectr_function_time *time = &function->time;

		write_stack(report, function, NULL, time->share - aiectr_stalled_share(time),
			    stream);
		for (int kind = 0; kind < AIECTR_STALL_KINDS; kind++)
			write_stack(report, function, aiectr_stall_name(kind), time->stalls[kind],
				    stream);
	}
	return aiectr_flush(stream);
}
