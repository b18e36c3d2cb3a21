/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What every format calls the controllers and verdicts of layers. */
#ifndef AIECTR_OUTPUT_LAYERS_H
#define AIECTR_OUTPUT_LAYERS_H

#include "profile/report.h"

/* A lane is named after its controller; in a trace, after its tile. */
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
