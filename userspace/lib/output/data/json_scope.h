/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_DATA_JSON_SCOPE_H
#define AIECTR_OUTPUT_DATA_JSON_SCOPE_H

#include "base/json_writer.h"
#include "profile/report.h"

/* Writes window_share, stall_share and waits_inside_window. */
void aiectr_put_method_shares(struct aiectr_writer to, const struct aiectr_scope_core *core);
/* Writes the verdict with its figures, the top limiter, the findings and the advice. */
void aiectr_put_scope(struct aiectr_writer to, const struct aiectr_scope *scope);
void aiectr_put_regions(struct aiectr_writer root, const struct aiectr_report *report);
void aiectr_put_layers(struct aiectr_writer root, const struct aiectr_report *report);

#endif /* AIECTR_OUTPUT_DATA_JSON_SCOPE_H */
