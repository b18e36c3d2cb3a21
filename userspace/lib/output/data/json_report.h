/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DATA_JSON_REPORT_H
#define AIECTR_OUTPUT_DATA_JSON_REPORT_H

#include "base/json_writer.h"
#include "profile/report.h"

void aiectr_put_report(struct aiectr_writer to, const struct aiectr_report *report);
int aiectr_json_write_report(const struct aiectr_report *report, FILE *stream);
/* The report as a tree, which the caller frees with json_object_put(). NULL if memory is lacking. */
struct json_object *aiectr_json_of_report(const struct aiectr_report *report);
/* The tree of a blank report that has one tile and every optional object. Only its keys matter. */
struct json_object *aiectr_json_outline(void);

#endif /* AIECTR_OUTPUT_DATA_JSON_REPORT_H */
