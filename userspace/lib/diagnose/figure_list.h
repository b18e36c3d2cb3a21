/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_FIGURE_LIST_H
#define AIECTR_DIAGNOSE_FIGURE_LIST_H

#include "profile/report.h"

/*
 * Makes a scope of each tile, and works out the figures of all scopes. The others must have been
 * diagnosed. A figure or a tile for which memory is lacking is left out.
 */
void aiectr_report_list_figures(struct aiectr_report *report);

#endif /* AIECTR_DIAGNOSE_FIGURE_LIST_H */
