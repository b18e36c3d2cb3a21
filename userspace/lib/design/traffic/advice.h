/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What can be said of a design's DDR traffic without a measurement. */
#ifndef AIECTR_DESIGN_TRAFFIC_ADVICE_H
#define AIECTR_DESIGN_TRAFFIC_ADVICE_H

#include "design/traffic/estimate.h"

/* How many tensors one kind of advice names. The tables have them all. */
#define AIECTR_MAX_NAMED 3
/* With less traffic than this many times the need, a tensor's excess is padding or halo. */
#define AIECTR_REREAD_EXCESS 1.5
/* A tensor's short runs matter if they are this share of all traffic. */
#define AIECTR_SHORT_RUN_SHARE 0.01

/* Returns how many bytes of traffic a piece of advice concerns, or 0 if it does not apply. */
typedef u64 aiectr_stake_fn(const struct aiectr_estimate *estimate,
			    const struct aiectr_tensor *tensor);
aiectr_stake_fn aiectr_avoidable_bytes, aiectr_short_run_bytes;

/* Fills @worst with the tensors for which @stake is highest, and returns their number. */
size_t aiectr_worst_tensors(const struct aiectr_estimate *estimate, aiectr_stake_fn *stake,
			    const struct aiectr_tensor *worst[AIECTR_MAX_NAMED + 1]);
/* A tensor's traffic divided by the minimum: its size, or twice that if it is used in place. */
double aiectr_tensor_excess(const struct aiectr_tensor *tensor);

/* Advises which tensors are cheap to load again, for up to AIECTR_MAX_NAMED of them. */
void aiectr_advise_on_cheap_loads(const struct aiectr_estimate *estimate,
				  struct aiectr_messages *list);
/* Gives the estimate its advice on reuse, on short runs and on cheap loads. */
void aiectr_estimate_advise(struct aiectr_estimate *estimate);

#endif /* AIECTR_DESIGN_TRAFFIC_ADVICE_H */
