/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DOCTOR_CHECKUP_H
#define AIECTR_DOCTOR_CHECKUP_H

#include "device/device.h"

struct aiectr_check {
	char name[32];
	enum aiectr_outcome outcome;
	char finding[AIECTR_MESSAGE_SIZE];
	/* Empty if there is nothing to do. */
	char fix[AIECTR_MESSAGE_SIZE];
};

struct aiectr_checkup {
	/* Its info is filled in by the self-test alone. */
	struct aiectr_board board;
	char kernel[80];
	struct aiectr_check *checks;
	size_t count;
	/* A check was dropped for lack of memory, so the rest must not pass for all. */
	bool incomplete;
	/* What a sweep of one tile takes for each register; NAN until the self-test. */
	double read_ns;
};

const char *aiectr_outcome_name(enum aiectr_outcome outcome);

#endif
