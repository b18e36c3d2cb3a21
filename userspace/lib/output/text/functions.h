/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_FUNCTIONS_H
#define AIECTR_OUTPUT_TEXT_FUNCTIONS_H

#include "output/text/sections.h"

void aiectr_page_functions(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_page_top_functions(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_TEXT_FUNCTIONS_H */
