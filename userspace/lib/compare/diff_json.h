/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COMPARE_DIFF_JSON_H
#define AIECTR_COMPARE_DIFF_JSON_H

#include "base/json_writer.h"
#include "compare/diff.h"

/* @data is a struct aiectr_diff. */
void aiectr_put_diff(struct aiectr_writer root, const void *data);

#endif /* AIECTR_COMPARE_DIFF_JSON_H */
