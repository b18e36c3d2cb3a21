/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DOCTOR_SHIM_TEST_H
#define AIECTR_DOCTOR_SHIM_TEST_H

#include "doctor/checkup.h"

/* Adds a check for each thing that the method assumes of a shim's events. */
void aiectr_test_shims(struct aiectr_checkup *checkup, struct aiectr_device *device);

#endif
