/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_ORIGIN_H
#define AIECTR_PROFILE_ORIGIN_H

#include "base/text.h"

/**
 * struct aiectr_origin - where a report's samples came from; it owns its texts, which are clean
 * @version: of the aiectr that took the samples
 * @command: what was measured, as a shell would read it; or NULL
 * @started_s: when the run began, in seconds since 1970
 * @recording: the file that the samples were read from; NULL for a live run
 * @unfinished: @recording ends before its run did
 * @excerpt: only the time between --from and --to is reported
 * @ends_early: the recording ends before --to
 * @from_ns: where the reported time begins. The report's own times count from here
 * @tiles: the tiles selected with --tiles; NULL for all
 * @busy_tiles_left_out: @tiles leaves out some tiles that ran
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

#endif /* AIECTR_PROFILE_ORIGIN_H */
