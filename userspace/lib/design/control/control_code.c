// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* From control code in any of its forms, and the files beside it, to an estimate. */

#include <elf.h>
#include <limits.h>
#include <stdlib.h>

#include "design/control/asm.h"
#include "design/control/control_code.h"
#include "design/control/elf_sections.h"
#include "design/control/txn.h"
#include "design/traffic/boards.h"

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

/* Looks for @name near @path, unless @found is already set. @estimate owns the result. */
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

/* DynamicDispatch keeps X_ctrl.bin and X_ctrl_meta.json beside X.bin. */
static int find_by_suffix(struct aiectr_estimate *estimate, const char *path, const char *suffix,
			  const char **found)
{
	const char *own = basename(path), *dot = strrchr(own, '.');
	char name[PATH_MAX];

	snprintf(name, sizeof(name), "%.*s%s", (int)(dot ? (size_t)(dot - own) : strlen(own)), own,
		 suffix);
	return find_companion(estimate, path, name, found);
}

/* Leaves @found alone if there is no file of control packets under any of its usual names. */
static int find_packet_file(struct aiectr_estimate *estimate, const char *path,
			    const char *from_json, const char *from_assembly, const char **found)
{
	const char *names[] = { from_json, from_assembly ?: "", "ctrl_pkt0.bin", "ctrl_pkt0" };
	char in_folder[PATH_MAX];

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		snprintf(in_folder, sizeof(in_folder), "ctrl_pkt/%s", names[i]);
		if (find_companion(estimate, path, names[i], found) ||
		    find_companion(estimate, path, in_folder, found))
			return -1;
	}
	return 0;
}

/* @pad_file is the name that assembly gives the packets' file, or NULL. */
static int read_packets(const char *path, const char *pad_file, struct aiectr_shims *shims)
{
	struct aiectr_estimate *estimate = shims->traffic.estimate;
	const struct aiectr_buffers *buffers = &shims->packets.buffers;
	const struct aiectr_buffer *buffer = NULL;
	const char *found = NULL;

	for (size_t i = 0; i < buffers->count && !buffer; i++)
		buffer = buffers->items[i].holds_control_packets ? &buffers->items[i] : NULL;
	if (find_by_suffix(estimate, path, "_ctrl.bin", &found))
		return -1;
	if (!buffer && found)
		return aiectr_traffic_incomplete(
			&shims->traffic,
			"%s holds its control packets, but their _ctrl_meta.json is missing",
			found);
	if (!buffer)
		return 0;
	if (find_packet_file(estimate, path, buffer->file, pad_file, &found))
		return -1;
	if (!found && buffers->from_dynamic_dispatch && buffers->patch_count)
		return aiectr_traffic_incomplete(
			&shims->traffic,
			"%s describes its control packets, but their _ctrl.bin is missing",
			buffers->path);
	shims->packets.argument = buffer->argument;
	return found ? aiectr_packets_load(&shims->packets, found) : 0;
}

static int play_assembly(struct aiectr_whole_file *first, const struct aiectr_paths *files,
			 struct aiectr_shims *shims)
{
	struct aiectr_asm program = { .estimate = shims->traffic.estimate };
	int err = aiectr_asm_read(&program, first, files) ||
		  read_packets(first->path, program.pad_file, shims) ||
		  aiectr_asm_play(&program, shims);

	aiectr_asm_free(&program);
	return err ? -1 : 0;
}

static int play(struct aiectr_whole_file *first, const struct aiectr_paths *files,
		struct aiectr_shims *shims)
{
	enum aiectr_control_format format = aiectr_control_format_of(first);
	struct aiectr_txn txn = { .path = first->path,
				  .bytes = (u8 *)first->bytes,
				  .size = first->size };

	if (format == AIECTR_CONTROL_ASM)
		return play_assembly(first, files, shims);
	if (read_packets(first->path, NULL, shims))
		return -1;
	if (format == AIECTR_CONTROL_ELF)
		return aiectr_control_elf_play(first, shims);
	if (format == AIECTR_CONTROL_HEX)
		return aiectr_txn_play_text(first, shims);
	return aiectr_txn_play(&txn, shims);
}

static int read_companions(const char *path, struct aiectr_shims *shims)
{
	struct aiectr_estimate *estimate = shims->traffic.estimate;
	struct aiectr_buffers *buffers = &shims->packets.buffers;

	if (find_companion(estimate, path, "aie_control_config.json", &shims->geometry_path) ||
	    find_companion(estimate, path, "aie_trace_config.json", &shims->geometry_path) ||
	    find_by_suffix(estimate, path, "_ctrl_meta.json", &buffers->path) ||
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
	int err;

	if (!shims)
		return -1;
	aiectr_traffic_init(&shims->traffic, estimate);
	shims->geometry_path = aie_config;
	err = read_companions(first->path, shims) || play(first, files, shims) ||
	      aiectr_shims_finish(shims);

	/* The code is freed first, because measuring the tensors needs the memory. */
	free(first->bytes);
	first->bytes = NULL;
	if (!err)
		err = aiectr_traffic_finish(&shims->traffic, &shims->packets);
	free(shims->packets.file.bytes);
	aiectr_buffers_free(&shims->packets.buffers);
	aiectr_traffic_free(&shims->traffic);
	free(shims);
	return err ? -1 : 0;
}
