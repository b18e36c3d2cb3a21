/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_H
#define AIECTR_SIM_H

#include <linux/sysfs.h>

#include "model.h"

/* Returns the model, locked and brought to the present. */
struct aiectr_model *aiectr_sim_lock(unsigned long *flags);
void aiectr_sim_unlock(unsigned long flags);

extern const struct attribute_group aiectr_sim_stimuli;

#endif /* AIECTR_SIM_H */
