/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RENDERERS_REGIONS_H
#define AIECTR_RENDERERS_REGIONS_H

#include "analysis/report.h"
#include "renderers/json_writer.h"

static inline void aiectr_put_regions(struct aiectr_writer root, const struct aiectr_report *report)
{
}

#endif /* AIECTR_RENDERERS_REGIONS_H */
