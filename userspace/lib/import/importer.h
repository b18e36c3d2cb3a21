/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a reader of one format provides. Nothing that it reads is ever run. */
#ifndef AIECTR_IMPORT_IMPORTER_H
#define AIECTR_IMPORT_IMPORTER_H

#include "base/whole_file.h"
#include "profile/capture.h"

/* One file that is being imported. */
struct aiectr_input {
	/* It is decoded, not empty, and ready for aiectr_whole_file_line(). */
	struct aiectr_whole_file file;
	/* It holds what the CT file and the earlier files gave. */
	struct aiectr_capture *capture;
	/* NULL if no CT file was given. */
	const char *ct_path;
	/* How many runs a trace holds, by --runs; else zero. */
	u64 runs;
	/* No other file and no CT file was given. */
	bool is_alone;
};

struct aiectr_importer {
	/* The format as messages name it, such as "an mlir-aie trace". */
	const char *name;
	size_t max_mib;
	/* @text is the file from its first byte that is no blank, or just that byte. NULL in the last importer. */
	bool (*recognises)(const char *text);
	/* Adds the file's samples to the capture. */
	int (*read)(struct aiectr_input *input);
};

#endif /* AIECTR_IMPORT_IMPORTER_H */
