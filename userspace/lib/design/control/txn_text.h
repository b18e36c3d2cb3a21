/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_TXN_TEXT_H
#define AIECTR_DESIGN_CONTROL_TXN_TEXT_H

#include "design/control/txn.h"

bool aiectr_txn_is_text(const char *text);
/* Overwrites the text of @file with the binary stream. */
int aiectr_txn_play_text(struct aiectr_whole_file *file, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_TXN_TEXT_H */
