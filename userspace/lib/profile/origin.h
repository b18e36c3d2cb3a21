/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_ORIGIN_H
#define AIECTR_PROFILE_ORIGIN_H

#include "base/text.h"

/**
 * struct aiectr_origin - where a report's samples came from; its texts are clean, and its own
 * @version: of the aiectr that took them
 * @command: what was measured, as a shell would read it; or NULL
 * @started_s: when the run began, in seconds since 1970
 * @recording: the file that they were read from; NULL for a live run
 * @unfinished: that file ends before its run did
 * @excerpt: only a part of its time is reported
 * @ends_early: more of its time was asked for than it has
 * @from_ns: where that part begins. The report's own times count from here
 * @tiles: the choice of its tiles that is reported; NULL for all
 * @busy_tiles_left_out: that choice lacks some that ran
 * @clock_source: a recording's source of the clock rate, which the report points to
 * @absence_advice: a recording's advice on a missing partition, which the report points to
 */
struct aiectr_origin {
	char version[32];
	char *command;
	u64 started_s;
	char *recording;
	bool unfinished;
	bool excerpt;
	bool ends_early;
	u64 from_ns;
	char *tiles;
	bool busy_tiles_left_out;
	char clock_source[32];
	char absence_advice[256];
};

/* For samples that are taken from now on. @command ends with NULL, or is NULL. */
int aiectr_origin_begin(struct aiectr_origin *origin, const char *const *command);
void aiectr_origin_free(struct aiectr_origin *origin);

#endif /* AIECTR_PROFILE_ORIGIN_H */
