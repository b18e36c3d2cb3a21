/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_WAKEUP_H
#define AIECTR_COLLECT_WAKEUP_H

#include "collect/run_state.h"

/* Makes the descriptor of aiectr_run_fd(), if there is one, readable when the next sample is due. */
void aiectr_wakeup_renew(struct aiectr_run *run);
void aiectr_wakeup_close(struct aiectr_run *run);

#endif /* AIECTR_COLLECT_WAKEUP_H */
