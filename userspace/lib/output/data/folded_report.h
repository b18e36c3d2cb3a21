/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DATA_FOLDED_REPORT_H
#define AIECTR_OUTPUT_DATA_FOLDED_REPORT_H

#include "profile/report.h"

int aiectr_folded_write_report(const struct aiectr_report *report, FILE *stream);

#endif /* AIECTR_OUTPUT_DATA_FOLDED_REPORT_H */
