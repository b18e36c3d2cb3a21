/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The readers of dtrace's files. None of what they read is ever run. */
#ifndef AIECTR_IMPORT_READERS_H
#define AIECTR_IMPORT_READERS_H

#include "aggregate/layers/capture.h"
#include "base/whole_file.h"
#include "design/control/traffic.h"

#define AIECTR_METADATA_BEGIN "COUNTER_METADATA_BEGIN"
#define AIECTR_METADATA_END   "COUNTER_METADATA_END"
/* Our own key among the metadata's groups, and the version of what it holds. */
#define AIECTR_METADATA_KEY	"aiectr"
#define AIECTR_METADATA_VERSION 1
#define AIECTR_SEAL_PREFIX	"aiectr_ct_"
#define AIECTR_DUMP_MAX_MIB	512
/* The assembler's name for its top-level file, whatever that file is called. */
#define AIECTR_TOP_FILE	 "default"
#define AIECTR_TOP_PROBE "jprobe:" AIECTR_TOP_FILE ":"

/* By enum aiectr_ioc_module, as the metadata spells them. */
extern const char *const aiectr_module_tags[AIECTR_MODULE_SHIM + 1];

/* metadata.c */
bool aiectr_metadata_begins(const char *line);
/*
 * Reads from the line after that, and gives the empty @capture its lanes and their reads. Our own
 * metadata names the marks, and so gives it the probes too.
 */
int aiectr_metadata_read(struct aiectr_whole_file *file, struct aiectr_capture *capture);

/* ct_file.c: fills an empty capture with all but the samples. */
int aiectr_ct_read(const char *path, struct aiectr_capture *capture);

/* One dump on its way into @capture. @ct_path is NULL if no CT file was read. */
struct aiectr_dump {
	struct aiectr_whole_file file;
	struct aiectr_capture *capture;
	const char *ct_path;
};

/* dump.c */
/* Whether @name is @prefix and a decimal number. */
bool aiectr_name_has_number(const char *name, const char *prefix, u32 *number);
/* Fails, saying that the dump and its CT file do not belong together. */
AIECTR_PRINTF(2) int aiectr_dump_error(const struct aiectr_dump *dump, const char *format, ...);
#define aiectr_dump_mismatch(...) aiectr_failure(aiectr_dump_error(__VA_ARGS__))
/* Takes a variable that is neither a timestamp nor a counter. */
int aiectr_dump_note_variable(struct aiectr_dump *dump, const char *name);
/* Takes the samples of @run out again. They must be the last. */
void aiectr_lane_drop_run(struct aiectr_lane *lane, u32 run);
void aiectr_capture_drop_fillers(struct aiectr_capture *capture);

/* survey.c: refuses dumps that have too many values together. A NULL ends @paths. */
int aiectr_dumps_survey(const char *const *paths);

/* json_dump.c, python_dump.c */
int aiectr_json_dump_read(struct aiectr_dump *dump);
int aiectr_python_dump_read(struct aiectr_dump *dump);

/* trace_cores.c: fills an empty capture with a lane for each traced core. */
int aiectr_trace_capture(const struct aiectr_json *root, struct aiectr_capture *capture);

/* names.c: names the layers of a settled capture. */
int aiectr_layer_names_read(const char *path, struct aiectr_capture *capture);

#endif /* AIECTR_IMPORT_READERS_H */
