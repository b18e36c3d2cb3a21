/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_TOP_H
#define AIECTR_COLLECT_TOP_H

#include "profile/overview.h"

/* That of the latest interval; it lasts until the next step. */
const struct aiectr_overview *aiectr_top_overview(const struct aiectr_top *top);

#endif /* AIECTR_COLLECT_TOP_H */
