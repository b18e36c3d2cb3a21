/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PLAN_XRT_INI_H
#define AIECTR_PLAN_XRT_INI_H

#include "plan/xrt/profilers.h"

/* The profilers that @ini switches on. aiectr_ini_profiler() gives only the first. */
const struct aiectr_xrt_profiler *aiectr_ini_profilers(const struct aiectr_ini *ini);

#endif /* AIECTR_PLAN_XRT_INI_H */
