/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_ESTIMATE_ESTIMATE_H
#define AIECTR_OUTPUT_ESTIMATE_ESTIMATE_H

#include "base/json_writer.h"
#include "design/traffic/estimate.h"
#include "design/traffic/memory_time.h"
#include "output/page/page.h"

/* Unless @clock_known is set, the clock rate in @time is only the board's usual one. */
void aiectr_page_estimate(struct aiectr_page *page, const struct aiectr_estimate *estimate,
			  const struct aiectr_memory_time *time, bool clock_known);
/* Writes the checklist "What to try", unless it is empty. */
void aiectr_page_advice(struct aiectr_page *page, const struct aiectr_messages *advice);
void aiectr_put_estimate(struct aiectr_writer root, const struct aiectr_estimate *estimate,
			 const struct aiectr_memory_time *time);

#endif /* AIECTR_OUTPUT_ESTIMATE_ESTIMATE_H */
