/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_RESOURCES_H
#define AIECTR_OUTPUT_TEXT_RESOURCES_H

#include "output/text/sections.h"

/* Writes where the run's time goes, its busiest resources, and what each change would gain. */
void aiectr_page_resources(struct aiectr_page *page, const struct aiectr_report *report);
/* The few busiest resources, as bars. */
void aiectr_page_busiest(struct aiectr_page *page, const struct aiectr_scope *run);

#endif /* AIECTR_OUTPUT_TEXT_RESOURCES_H */
