/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SIM_VIOLATIONS_H
#define AIECTR_SIM_VIOLATIONS_H

#include "state.h"

/*
 * Each says what harm the driver would do on a real board, or returns NULL. In the first, @tile and
 * @reg may be NULL.
 */
const char *aiectr_sim_access_violation(const struct aiectr_sim_tile *tile,
					const struct aiectr_sim_register *reg, u32 offset);
const char *aiectr_sim_write_violation(const struct aiectr_sim_tile *tile,
				       const struct aiectr_sim_register *reg, u32 value);

#endif /* AIECTR_SIM_VIOLATIONS_H */
