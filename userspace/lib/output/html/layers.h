/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_HTML_LAYERS_H
#define AIECTR_OUTPUT_HTML_LAYERS_H

#include "output/page/page.h"
#include "profile/report.h"

void aiectr_html_layers(struct aiectr_page *page, const struct aiectr_report *report, int width);

#endif /* AIECTR_OUTPUT_HTML_LAYERS_H */
