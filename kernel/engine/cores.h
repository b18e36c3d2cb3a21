/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_ENGINE_CORES_H
#define AIECTR_ENGINE_CORES_H

#include "engine.h"

/* AMD's drivers log each access that they refuse, so sampling pauses ever longer after one. */
struct aiectr_backoff {
	u64 pause_ns;
	u64 retry_ns;
};

/*
 * Does what AIECTR_SAMPLE_CORES does with its list. Returns -EINVAL, before any access, unless the
 * entries are cores of the array, and no more than it has. @backoff starts zeroed.
 */
int aiectr_engine_sample_cores(const struct aiectr_engine *engine, struct aiectr_backoff *backoff,
			       struct aiectr_ioc_core *cores, u32 count);

#endif /* AIECTR_ENGINE_CORES_H */
