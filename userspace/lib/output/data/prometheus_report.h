/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DATA_PROMETHEUS_REPORT_H
#define AIECTR_OUTPUT_DATA_PROMETHEUS_REPORT_H

#include "profile/overview.h"

int aiectr_prometheus_write_report(const struct aiectr_report *report, FILE *stream);
int aiectr_prometheus_write_overview(const struct aiectr_overview *overview, FILE *stream);

#endif /* AIECTR_OUTPUT_DATA_PROMETHEUS_REPORT_H */
