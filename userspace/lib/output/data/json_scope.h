/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The keys that the run, regions and layers have in common. */
#ifndef AIECTR_OUTPUT_DATA_JSON_SCOPE_H
#define AIECTR_OUTPUT_DATA_JSON_SCOPE_H

#include "base/json_writer.h"
#include "profile/scope.h"

/* Writes the value of the scope's figure under its @name; null if the scope lacks it. */
void aiectr_put_figure(struct aiectr_writer to, const struct aiectr_scope *scope, const char *name);
/* Writes window_share, stall_share and waits_inside_window. */
void aiectr_put_method_shares(struct aiectr_writer to, const struct aiectr_scope_core *core);
/* Writes the verdict with its figures, the top limiter, the findings and the advice. */
void aiectr_put_scope(struct aiectr_writer to, const struct aiectr_scope *scope);

#endif /* AIECTR_OUTPUT_DATA_JSON_SCOPE_H */
