// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From control code in any of its forms, and the files beside it, to an estimate. */

#include <elf.h>
#include <stdlib.h>

#include "design/control/asm_files.h"
#include "design/control/asm_play.h"
#include "design/control/control_code.h"
#include "design/control/tensors.h"
#include "design/control/txn_elf.h"
#include "design/control/txn_text.h"
#include "design/traffic/driver_config.h"

enum aiectr_control_format aiectr_control_format_of(const struct aiectr_whole_file *file)
{
	const char *text = file->bytes;

	if (!strncmp(text, ELFMAG, SELFMAG))
		return AIECTR_CONTROL_ELF;
	/* A transaction stream begins with its major version, 0 or 1. */
	if (file->size && (u8)*text <= 1)
		return AIECTR_CONTROL_BINARY;
	text += strspn(text, " \t\r\n");
	if (*text == '{' || *text == '[')
		return AIECTR_NOT_CONTROL_CODE;
	if (aiectr_txn_is_text(text))
		return AIECTR_CONTROL_HEX;
	if (strcasestr(text, "START_JOB") || strcasestr(text, ".include"))
		return AIECTR_CONTROL_ASM;
	return AIECTR_NOT_CONTROL_CODE;
}

static int play_assembly(struct aiectr_whole_file *first, const struct aiectr_paths *files,
			 struct aiectr_shims *shims)
{
	struct aiectr_asm program = { .estimate = shims->traffic.estimate };
	int err = aiectr_asm_read(&program, first, files) ? -1 : aiectr_asm_play(&program, shims);

	aiectr_asm_free(&program);
	return err;
}

static int play(struct aiectr_whole_file *first, const struct aiectr_paths *files,
		struct aiectr_shims *shims)
{
	switch (aiectr_control_format_of(first)) {
	case AIECTR_CONTROL_ASM:
		return play_assembly(first, files, shims);
	case AIECTR_CONTROL_ELF:
		return aiectr_txn_play_elf(first, shims);
	case AIECTR_CONTROL_HEX:
		if (aiectr_whole_file_as_text(first, "hex words"))
			return -1;
		return aiectr_txn_play_text(first, shims);
	default:
		return aiectr_txn_play(&(struct aiectr_txn){ .path = first->path,
							     .bytes = (const u8 *)first->bytes,
							     .size = first->size },
				       shims);
	}
}

/* Leaves @found alone if there is no such file. The path lasts as long as @estimate. */
static int find_companion(struct aiectr_estimate *estimate, const char *path, const char *name,
			  const char **found)
{
	char *companion = *found ? NULL : aiectr_design_file_companion(path, name);
	int err = companion ? aiectr_paths_add(&estimate->sources, companion) : 0;

	if (companion && !err)
		*found = estimate->sources.items[estimate->sources.count - 1];
	free(companion);
	return err;
}

static int read_companions(const char *path, struct aiectr_shims *shims,
			   struct aiectr_buffers *buffers)
{
	struct aiectr_estimate *estimate = shims->traffic.estimate;

	if (find_companion(estimate, path, "aie_control_config.json", &shims->geometry_path) ||
	    find_companion(estimate, path, "aie_trace_config.json", &shims->geometry_path) ||
	    find_companion(estimate, path, "external_buffer_id.json", &buffers->path) ||
	    (shims->geometry_path &&
	     aiectr_driver_config_load(shims->geometry_path, &shims->geometry)))
		return -1;
	return buffers->path ? aiectr_buffers_load(buffers->path, buffers) : 0;
}

int aiectr_control_code_read(struct aiectr_whole_file *first, const struct aiectr_paths *files,
			     const char *aie_config, struct aiectr_estimate *estimate)
{
	struct aiectr_shims *shims = aiectr_calloc(1, sizeof(*shims));
	struct aiectr_buffers buffers = { .path = NULL };
	int err;

	if (!shims)
		return -1;
	aiectr_traffic_init(&shims->traffic, estimate);
	shims->geometry_path = aie_config;
	err = read_companions(first->path, shims, &buffers) || play(first, files, shims) ?
		      -1 :
		      aiectr_shims_flush(shims);

	/* The code is freed first, because measuring the tensors needs the memory. */
	free(first->bytes);
	first->bytes = NULL;
	if (!err)
		err = aiectr_traffic_finish(&shims->traffic, &buffers);
	aiectr_buffers_free(&buffers);
	aiectr_traffic_free(&shims->traffic);
	free(shims);
	return err;
}
