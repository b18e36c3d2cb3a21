// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Loads an estimate from whichever kind of file it is given, and adds what the caller knows. */

#include <fnmatch.h>
#include <stdlib.h>

#include "base/whole_file.h"
#include "design/control/control_code.h"
#include "design/control/estimate_file.h"
#include "design/shim/traffic.h"
#include "design/traffic/advice.h"
#include "design/traffic/boards.h"
#include "design/traffic/dma_table.h"
#include "design/traffic/estimate.h"
#include "design/traffic/intensity.h"
#include "design/traffic/kernel_json.h"
#include "design/traffic/layers.h"
#include "design/traffic/memory_time.h"

#define FIRST_OPTIONS_SIZE (offsetof(struct aiectr_estimate_options, dma_table) + sizeof(u64))

int aiectr_estimate_copy_options(const struct aiectr_estimate_options *given,
				 struct aiectr_estimate_options *options)
{
	if (aiectr_copy_options(options, sizeof(*options), FIRST_OPTIONS_SIZE, given) ||
	    aiectr_check_ddr_rate(options->ddr_gb_per_s))
		return -1;
	if (!(options->cheap_intensity >= 0))
		return aiectr_bad_input("an intensity cannot be %g", options->cheap_intensity);
	return 0;
}

/* The JSON need not be valid, because the JSON reader has the best message for a broken file. */
static bool is_meant_as_json(const struct aiectr_whole_file *file)
{
	const char *suffix = strrchr(file->path, '.');
	char first = file->bytes[strspn(file->bytes, " \t\r\n")];

	return first == '{' || first == '[' || (suffix && !strcmp(suffix, ".json"));
}

static int refuse(const struct aiectr_whole_file *file)
{
	const char *found =
		strlen(file->bytes) == file->size ?
			"text of another kind" :
			"binary data of another kind, or UTF-16 without a byte-order mark";

	if (!file->size)
		found = "nothing";
	else if (!strcmp(file->bytes, "xclbin2"))
		found = "an xclbin, which only --aie-config takes";
	return aiectr_bad_input(
		"%s: offset 0: found %s; expected aie_kernel.json, a transaction stream (binary, hex text or ELF) or VE2 assembly",
		file->path, found);
}

/* Packets have no magic number. A transaction of such a name has its generation in byte 2. */
static bool is_packet_file(const struct aiectr_whole_file *file)
{
	return file->size > 2 && !file->bytes[2] &&
	       !fnmatch("@(*_ctrl.bin|ctrl_pkt*)", basename(file->path), FNM_EXTMATCH);
}

static int read_first(struct aiectr_whole_file *file, const struct aiectr_paths *files,
		      const char *aie_config, struct aiectr_estimate *estimate)
{
	struct aiectr_geometry geometry;

	if (is_packet_file(file))
		return aiectr_bad_input(
			"%s: it holds control packets, which are read with the control code: give 'aiectr estimate' that file",
			file->path);
	if (aiectr_control_format_of(file))
		return aiectr_control_code_read(file, files, aie_config, estimate) ?:
			       aiectr_estimate_add_mlir(estimate);
	if (!is_meant_as_json(file))
		return refuse(file);
	if (aiectr_kernel_json_read(file, estimate))
		return -1;
	if (!aie_config)
		return 0;
	if (aiectr_driver_config_load(aie_config, &geometry))
		return -1;
	if (geometry.board)
		estimate->board = geometry.board;
	else
		aiectr_messages_add(&estimate->warnings,
				    "%s has no AIE_METADATA, so it names no array", aie_config);
	return 0;
}

static size_t max_mib_of(const char *path)
{
	return aiectr_file_first_sign(path) == '{' ? AIECTR_KERNEL_JSON_MAX_MIB :
						     AIECTR_CONTROL_MAX_MIB;
}

static int read_design(const char *path, const char *aie_config, struct aiectr_estimate *estimate)
{
	struct aiectr_paths files = { 0 };
	struct aiectr_whole_file file = { 0 };
	int err = aiectr_design_files_find(path, &files);

	if (!err) {
		estimate->path = aiectr_clean_copy(files.count == 1 ? *files.items : path);
		err = !estimate->path || aiectr_paths_add(&estimate->sources, *files.items) ||
		      (aie_config && aiectr_paths_add(&estimate->sources, aie_config)) ||
		      aiectr_whole_file_read(*files.items, AIECTR_FILE_OR_PIPE,
					     max_mib_of(*files.items), &file) ||
		      read_first(&file, &files, aie_config, estimate);
	}
	free(file.bytes);
	aiectr_paths_free(&files);
	return err ? -1 : 0;
}

static int read_sequence(const char *path, const struct aiectr_estimate_options *options,
			 struct aiectr_estimate *estimate)
{
	estimate->sequence = options->sequence;
	if (read_design(path, options->aie_config, estimate))
		return -1;
	estimate->sequence = NULL;
	if (options->sequence && (!estimate->name || strcmp(estimate->name, options->sequence) != 0))
		return aiectr_bad_input("%s: has no named sequences; expected a full ELF file with --sequence",
					estimate->path);
	return 0;
}

static int complete(struct aiectr_estimate *estimate, const struct aiectr_estimate_options *options)
{
	estimate->ddr_rate_from_caller = options->ddr_gb_per_s > 0;
	if (options->ddr_gb_per_s)
		estimate->ddr_gb_per_s = options->ddr_gb_per_s;
	estimate->cheap_intensity = options->cheap_intensity;
	/* Code that cannot be followed has no tensors, and the roofline needs one to take the type. */
	if (estimate->incomplete_reason && !estimate->tensor_count &&
	    (options->dtypes || options->macs) &&
	    !aiectr_estimate_add_tensor(estimate, AIECTR_ALL_INPUTS, AIECTR_ROLE_INPUT, 1))
		return -1;
	if ((options->dtypes && aiectr_estimate_set_dtypes(estimate, options->dtypes)) ||
	    (options->macs && aiectr_estimate_set_macs(estimate, options->macs)))
		return -1;
	if (estimate->incomplete_reason)
		return 0;

	if (aiectr_estimate_sum_layers(estimate) ||
	    (options->dma_table && aiectr_estimate_make_dma_table(estimate)))
		return -1;
	aiectr_estimate_rate_loads(estimate);
	aiectr_estimate_advise(estimate);
	return 0;
}

struct aiectr_estimate *aiectr_estimate_load_with(const char *path,
						  const struct aiectr_estimate_options *options)
{
	char no_design[] =
		"{\"complete\": false, \"reason\": \"there is no control code\", \"transfers\": [],"
		"\"tensors\": []}";
	struct aiectr_estimate_options copy;
	struct aiectr_estimate *estimate;

	if (aiectr_estimate_copy_options(options, &copy))
		return NULL;
	if (!path && copy.aie_config &&
	    aiectr_driver_config_load(copy.aie_config, &(struct aiectr_geometry){ 0 }))
		return NULL;
	if (!path)
		return aiectr_estimate_parse(AIECTR_OPERATIONS_ONLY, no_design, &copy);
	estimate = aiectr_calloc(1, sizeof(*estimate));
	if (estimate && (read_sequence(path, &copy, estimate) || complete(estimate, &copy))) {
		aiectr_estimate_free(estimate);
		if (!aiectr_error_is_input() && errno == ENOMEM)
			aiectr_fail(ENOMEM, "%s: out of memory", path);
		return NULL;
	}
	return estimate;
}

struct aiectr_estimate *aiectr_estimate_parse(const char *path, char *text,
					      const struct aiectr_estimate_options *options)
{
	const struct aiectr_whole_file file = { .path = path, .bytes = text, .size = strlen(text) };
	struct aiectr_estimate *estimate = aiectr_calloc(1, sizeof(*estimate));

	if (!estimate)
		return NULL;
	estimate->path = aiectr_clean_copy(path);
	if (estimate->path && !aiectr_kernel_json_read(&file, estimate) &&
	    !complete(estimate, options))
		return estimate;
	aiectr_estimate_free(estimate);
	return NULL;
}

struct aiectr_estimate *aiectr_estimate_load(const char *path)
{
	return aiectr_estimate_load_with(path, NULL);
}
