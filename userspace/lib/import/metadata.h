/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_METADATA_H
#define AIECTR_IMPORT_METADATA_H

#include "base/whole_file.h"
#include "profile/capture.h"

#define AIECTR_METADATA_BEGIN "COUNTER_METADATA_BEGIN"
#define AIECTR_METADATA_END   "COUNTER_METADATA_END"
/* aiectr's own key among the metadata's groups, and the version of what it holds. */
#define AIECTR_METADATA_KEY	"aiectr"
#define AIECTR_METADATA_VERSION 1
/* A CT file's seal is a variable, named by this prefix and the file's hash, that its dumps repeat. */
#define AIECTR_SEAL_PREFIX "aiectr_ct_"
/* The assembler's name for its top-level file, whatever that file is called. */
#define AIECTR_TOP_FILE	 "default"
#define AIECTR_TOP_PROBE "jprobe:" AIECTR_TOP_FILE ":"

/* The metadata's names for the modules, by enum aiectr_ioc_module. */
extern const char *const aiectr_module_tags[AIECTR_MODULE_SHIM + 1];

bool aiectr_metadata_begins(const char *line);
/*
 * Reads the metadata whose first line has just been read, and gives the empty @capture its lanes
 * and their counters. aiectr's own metadata names the marks, and so gives the probes too.
 */
int aiectr_metadata_read(struct aiectr_whole_file *file, struct aiectr_capture *capture);
/* Whether @name is @prefix and a decimal number, as in the variables ts_0 and _3. */
bool aiectr_name_has_number(const char *name, const char *prefix, u32 *number);

#endif /* AIECTR_IMPORT_METADATA_H */
