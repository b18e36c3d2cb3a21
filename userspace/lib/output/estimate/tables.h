/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_ESTIMATE_TABLES_H
#define AIECTR_OUTPUT_ESTIMATE_TABLES_H

#include "base/json_writer.h"
#include "design/traffic/estimate.h"
#include "design/traffic/memory_time.h"
#include "output/page/page.h"

/* The estimate must be complete. */
void aiectr_page_estimate_tables(struct aiectr_page *page, const struct aiectr_estimate *estimate,
				 const struct aiectr_memory_time *time);
void aiectr_put_estimate_tables(struct aiectr_writer to, const struct aiectr_estimate *estimate,
				const struct aiectr_memory_time *time);

#endif /* AIECTR_OUTPUT_ESTIMATE_TABLES_H */
