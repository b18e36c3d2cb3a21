/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_PAGE_TEXT_H
#define AIECTR_OUTPUT_PAGE_TEXT_H

#include "output/page/page.h"

extern const struct aiectr_page_ops aiectr_text_ops;

#endif /* AIECTR_OUTPUT_PAGE_TEXT_H */
