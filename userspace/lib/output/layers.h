/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* An import's layers. Each is safe on a report that is none, and then writes nothing. */
#ifndef AIECTR_OUTPUT_LAYERS_H
#define AIECTR_OUTPUT_LAYERS_H

#include "base/json_writer.h"
#include "output/data/trace.h"
#include "output/text/page.h"
#include "profile/report.h"

void aiectr_put_layers(struct aiectr_writer root, const struct aiectr_report *report);

/* page_layers.c. These two are sections with their own headings. */
void aiectr_page_layers(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_counters(struct aiectr_page *page, const struct aiectr_report *report);
/* Fields for the evidence. */
void aiectr_page_import_extent(struct aiectr_page *page, const struct aiectr_report *report);
/* A table for the roofline's section. */
void aiectr_page_layer_points(struct aiectr_page *page, const struct aiectr_report *report);

/* trace_layers.c. Without a clock, a cycle is shown as a nanosecond. */
void aiectr_trace_layers(struct aiectr_trace *trace, const struct aiectr_report *report, u32 thread);
u64 aiectr_trace_length(const struct aiectr_report *report);

/* Its controller; of a trace, its tile. */
static inline struct aiectr_word aiectr_lane_title(const struct aiectr_layer_results *results,
						   const struct aiectr_lane_result *result)
{
	return results->capture->is_trace && result->core_count ?
		       aiectr_tile_word(result->cores->tile) :
		       aiectr_lane_word(result->lane);
}

/* The verdict, or "none". */
static inline const char *aiectr_layer_label(const struct aiectr_report *report,
					     const struct aiectr_layer_result *layer)
{
	const char *name = aiectr_verdict_name(layer->scope.diagnosis.verdict);

	return name ? name : "none";
}

#endif /* AIECTR_OUTPUT_LAYERS_H */
