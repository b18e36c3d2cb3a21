/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_KERNELS_H
#define AIECTR_DIAGNOSE_KERNELS_H

#include "profile/report.h"

/* Groups the tiles by kernel. Tiles for which memory is lacking are left out. */
void aiectr_kernels_conclude(struct aiectr_report *report);

#endif /* AIECTR_DIAGNOSE_KERNELS_H */
