/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_XRT_PROFILERS_H
#define AIECTR_PLAN_XRT_PROFILERS_H

#include "plan/xrt/settings.h"

#define AIECTR_XRT_PROFILERS 4

/* A setting with which XRT takes the counters. */
struct aiectr_xrt_profiler {
	/* The setting's name, Section.key. NULL ends a list. */
	const char *setting;
	bool from_environment;
};

/* Lists the profilers that are on, and warns of settings that XRT ignores although they look on. */
void aiectr_xrt_find_profilers(struct aiectr_xrt_settings *settings,
			       struct aiectr_xrt_profiler found[AIECTR_XRT_PROFILERS + 1]);

#endif /* AIECTR_PLAN_XRT_PROFILERS_H */
