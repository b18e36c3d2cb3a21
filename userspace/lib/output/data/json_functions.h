/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DATA_JSON_FUNCTIONS_H
#define AIECTR_OUTPUT_DATA_JSON_FUNCTIONS_H

#include "base/json_writer.h"
#include "profile/report.h"

void aiectr_put_functions(struct aiectr_writer root, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_DATA_JSON_FUNCTIONS_H */
