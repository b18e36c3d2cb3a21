/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What was counted where, as a recording's set-up has it. */
#ifndef AIECTR_RECORDING_PLAN_JSON_H
#define AIECTR_RECORDING_PLAN_JSON_H

#include "plan/layout.h"
#include "recording/members.h"

extern const struct aiectr_member aiectr_info_members[];

void aiectr_plan_json_put(struct aiectr_writer to, const struct aiectr_layout *layout);
/* The layout is fit for analysis only: its groups have sizes, but no requests. */
struct aiectr_layout *aiectr_plan_json_get(const struct aiectr_json *plan);

#endif /* AIECTR_RECORDING_PLAN_JSON_H */
