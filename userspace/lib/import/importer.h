/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a reader of one format provides. Nothing that it reads is ever run. */
#ifndef AIECTR_IMPORT_IMPORTER_H
#define AIECTR_IMPORT_IMPORTER_H

#include "base/whole_file.h"
#include "profile/capture.h"

/* One file that is being imported. */
struct aiectr_input {
	/*
	 * The file is decoded and not empty. Unless streamed, it is ready for
	 * aiectr_whole_file_line().
	 */
	struct aiectr_whole_file file;
	/* The capture already holds the CT file's lanes, and the samples of earlier files. */
	struct aiectr_capture *capture;
	/* NULL if no CT file was given. */
	const char *ct_path;
	const struct aiectr_import_options *options;
	/* No other file and no CT file was given. */
	bool is_alone;
};

struct aiectr_importer {
	/* The format as messages name it, such as "an mlir-aie trace". */
	const char *name;
	size_t max_mib;
	/* The reader may get only the first part, and calls aiectr_whole_file_next_part(). */
	bool streams;
	/* @text is the file or its first part, from the first byte that is no blank. NULL in the last importer. */
	bool (*recognises)(const char *text);
	/* Adds the file's samples to the capture. */
	int (*read)(struct aiectr_input *input);
};

extern const struct aiectr_importer aiectr_mlir_aie_trace_importer;
extern const struct aiectr_importer aiectr_timer_records_importer;
extern const struct aiectr_importer aiectr_json_dump_importer;
extern const struct aiectr_importer aiectr_python_dump_importer;

/* Fills an empty @capture with all but the samples. */
int aiectr_ct_read(const char *path, struct aiectr_capture *capture);

/* Fills an empty @capture from @paths, at least one and then NULL. */
int aiectr_import_files(const char *const *paths, const struct aiectr_import_options *options,
			struct aiectr_capture *capture);

/* Names the layers of @capture, after aiectr_capture_settle(). */
int aiectr_layer_names_read(const char *path, struct aiectr_capture *capture);

#endif /* AIECTR_IMPORT_IMPORTER_H */
