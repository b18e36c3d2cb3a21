/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_LAYERS_H
#define AIECTR_OUTPUT_TEXT_LAYERS_H

#include "output/page/page.h"
#include "profile/report.h"

void aiectr_page_layers(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_counters(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_import_extent(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_layer_points(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_TEXT_LAYERS_H */
