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
	/* Only the self-test fills in the board's info. */
	struct aiectr_board board;
	char kernel[80];
	struct aiectr_check *checks;
	size_t count;
	/* A check was dropped for lack of memory, so the checkup must not pass. */
	bool incomplete;
	/* The time that one register read takes; NAN until the self-test has run. */
	double read_ns;
};

#endif
