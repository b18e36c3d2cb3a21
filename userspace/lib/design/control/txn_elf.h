/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_TXN_ELF_H
#define AIECTR_DESIGN_CONTROL_TXN_ELF_H

#include "design/control/txn.h"

int aiectr_txn_play_elf(struct aiectr_whole_file *file, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_TXN_ELF_H */
