/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_SETS_H
#define AIECTR_OUTPUT_TEXT_SETS_H

#include "output/page/page.h"
#include "profile/report.h"

int aiectr_page_selections(struct aiectr_page *page, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_TEXT_SETS_H */
