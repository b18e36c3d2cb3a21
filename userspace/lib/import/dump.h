/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_DUMP_H
#define AIECTR_IMPORT_DUMP_H

#include "import/importer.h"

#define AIECTR_DUMP_NAME    "a dtrace dump"
#define AIECTR_DUMP_MAX_MIB 512

/* Fails, saying that the dump and its CT file do not belong together. */
AIECTR_PRINTF(2) int aiectr_dump_error(const struct aiectr_input *dump, const char *format, ...);
#define aiectr_dump_mismatch(...) aiectr_failure(aiectr_dump_error(__VA_ARGS__))
/* Takes a variable that is neither a timestamp nor a counter. */
int aiectr_dump_note_variable(struct aiectr_input *dump, const char *name);
/* Removes the samples of @run, which must be the lane's last. */
void aiectr_lane_drop_run(struct aiectr_lane *lane, u32 run);
/* Removes the samples that hold a filler word and no measurement. */
void aiectr_capture_drop_fillers(struct aiectr_capture *capture);

/* Refuses dumps that have too many values together. A NULL ends @paths. */
int aiectr_dumps_check_size(const char *const *paths);

#endif /* AIECTR_IMPORT_DUMP_H */
