/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_ANALYSIS_LIMITER_H
#define AIECTR_ANALYSIS_LIMITER_H

#include "common/text.h"

/**
 * struct aiectr_limiter - what holds a run back most
 * @id: such as "shim_channel"; NULL without a verdict
 * @name: for people, such as "read channel 0 of column 0"
 * @evidence: the figures that say so
 */
struct aiectr_limiter {
	const char *id;
	char name[128];
	char evidence[AIECTR_MESSAGE_SIZE];
};

#endif /* AIECTR_ANALYSIS_LIMITER_H */
