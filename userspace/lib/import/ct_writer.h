/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What a CT file of ours is to hold. */
#ifndef AIECTR_IMPORT_CT_WRITER_H
#define AIECTR_IMPORT_CT_WRITER_H

#include "design/traffic/estimate.h"
#include "plan/layout.h"

/*
 * A controller that has marks. As in AMD's files, it reads the columns from its own up to the next
 * such controller's.
 */
struct aiectr_controller {
	u32 number;
	u32 group;
	u32 first_column;
	u32 end_column;
	size_t mark_count;
};

struct aiectr_script {
	const struct aiectr_marks *marks;
	/* The file whose marks get probes under AIECTR_TOP_FILE too, or NULL. */
	const char *top_file;
	struct aiectr_controller controllers[AIECTR_MAX_COLUMNS];
	size_t controller_count;
	struct aiectr_layout *layout;
};

#define aiectr_for_each_controller(controller, script)                           \
	for (const struct aiectr_controller *controller = (script)->controllers; \
	     controller < (script)->controllers + (script)->controller_count; controller++)

/* All that AMD's parser takes in a probe's file name. */
#define AIECTR_PROBE_FILE_CHARS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

/* The name by which a probe refers to the file of @mark. */
const char *aiectr_mark_file(const struct aiectr_mark *mark);

/* The caller frees the text. */
char *aiectr_script_text(const struct aiectr_script *script);

#endif /* AIECTR_IMPORT_CT_WRITER_H */
