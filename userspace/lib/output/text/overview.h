/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_TEXT_OVERVIEW_H
#define AIECTR_OUTPUT_TEXT_OVERVIEW_H

#include "profile/overview.h"

/* As aiectr_top_draw(). */
void aiectr_overview_draw(const struct aiectr_overview *overview, unsigned int width,
			  aiectr_draw_fn *draw, void *data);

#endif /* AIECTR_OUTPUT_TEXT_OVERVIEW_H */
