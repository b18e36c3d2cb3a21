/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_RUN_READER_H
#define AIECTR_RUN_READER_H

#include "analysis/report.h"

/* Takes the readings of a run, and keeps in its report how long a sweep should take. */
struct aiectr_reader {
	struct aiectr_session *session;
	struct aiectr_report *report;
	struct aiectr_reading reading;
	/* Reading every tile is too slow, so those that have not run are left to a survey. */
	bool sparse;
	u64 survey_due_ns;
	size_t swept_tiles;
};

int aiectr_reader_open(struct aiectr_reader *reader, struct aiectr_session *session,
		       struct aiectr_report *report);
void aiectr_reader_close(struct aiectr_reader *reader);
int aiectr_reader_take(struct aiectr_reader *reader);
int aiectr_reader_take_once(struct aiectr_reader *reader, bool sparse);
/* Whether the latest reading found any counter in @state. */
bool aiectr_reader_any(const struct aiectr_reader *reader, enum aiectr_ioc_state state);

#endif
