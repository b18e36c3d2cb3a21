/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DATA_JSON_ROOFLINE_H
#define AIECTR_OUTPUT_DATA_JSON_ROOFLINE_H

#include "base/json_writer.h"
#include "profile/report.h"

/* Writes the keys kernels and roofline. */
void aiectr_put_roofline(struct aiectr_writer root, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_DATA_JSON_ROOFLINE_H */
