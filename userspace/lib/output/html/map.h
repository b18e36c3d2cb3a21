/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_HTML_MAP_H
#define AIECTR_OUTPUT_HTML_MAP_H

#include "output/page/page.h"
#include "profile/set_values.h"

/* Returns the width that the map takes, which is zero if no tile was in use. */
int aiectr_html_share_map(struct aiectr_page *page, const struct aiectr_report *report);
void aiectr_html_selection_maps(struct aiectr_page *page, struct aiectr_site_range array);

#endif /* AIECTR_OUTPUT_HTML_MAP_H */
