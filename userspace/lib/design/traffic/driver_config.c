// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The array's geometry, for work without a device: aie_metadata.driver_config. */

#include <stdlib.h>

#include "base/bytes.h"
#include "base/json_file.h"
#include "base/whole_file.h"
#include "design/traffic/boards.h"
#include "design/traffic/estimate.h"

#define MAX_MIB	     256
#define MAX_JSON_MIB 64

#define XCLBIN_MAGIC	      "xclbin2"
#define XCLBIN_SECTION_COUNT  448
#define XCLBIN_SECTIONS	      456
#define SECTION_BYTES	      40
#define SECTION_OFFSET	      24
#define SECTION_SIZE	      32
#define SECTION_AIE_METADATA  25
#define SECTION_AIE_PARTITION 32
#define PARTITION_WIDTH	      32

/* An xclbin has its numbers as strings. */
static int read_number(const struct aiectr_json *config, const char *key, u64 min, u64 max,
		       unsigned int *number)
{
	struct aiectr_json node = aiectr_json_get(config, key);
	struct json_object *parsed = NULL;
	u64 value = 0;
	int err;

	if (json_object_is_type(node.value, json_type_string)) {
		const char *text = json_object_get_string(node.value);

		if (*text && !text[strspn(text, "0123456789")])
			node.value = parsed = json_object_new_uint64(strtoull(text, NULL, 10));
	}
	err = aiectr_json_whole(&node, min, max, &value);
	json_object_put(parsed);
	*number = value;
	return err;
}

static int read_config(const struct aiectr_json *root, struct aiectr_geometry *geometry)
{
	struct aiectr_json metadata = aiectr_json_get(root, "aie_metadata");
	struct aiectr_json config = aiectr_json_get(&metadata, "driver_config");
	struct aiectr_json generation_node = aiectr_json_get(&config, "hw_gen");
	unsigned int generation;

	if (aiectr_json_object(&config) || read_number(&config, "hw_gen", 0, U32_MAX, &generation))
		return -1;
	geometry->board = aiectr_known_board(generation);
	if (!geometry->board)
		return aiectr_json_blame(&generation_node);
	if (read_number(&config, "row_shift", 17, 30, &geometry->row_shift) ||
	    read_number(&config, "column_shift", geometry->row_shift + 1, 31,
			&geometry->column_shift) ||
	    read_number(&config, "num_columns", 1, AIECTR_SHIM_COLUMNS, &geometry->columns) ||
	    read_number(&config, "num_rows", 1, BIT(geometry->column_shift - geometry->row_shift),
			&geometry->rows))
		return -1;
	return read_number(&config, "shim_row", 0, geometry->rows - 1, &geometry->shim_row);
}

/* @bytes is NULL if the xclbin has no section of that @kind. */
static int find_section(const struct aiectr_whole_file *file, u32 kind, char **bytes, size_t *size)
{
	u64 count = file->size < XCLBIN_SECTIONS ? 1 :
						   aiectr_le32(file->bytes + XCLBIN_SECTION_COUNT);

	if (XCLBIN_SECTIONS + count * SECTION_BYTES > file->size)
		return aiectr_bad_input("%s: offset %zu: the file ends; expected the xclbin's section headers",
					file->path, file->size);
	for (size_t at = XCLBIN_SECTIONS; count--; at += SECTION_BYTES) {
		u64 offset = aiectr_le64(file->bytes + at + SECTION_OFFSET);
		u64 length = aiectr_le64(file->bytes + at + SECTION_SIZE);

		if (aiectr_le32(file->bytes + at) != kind)
			continue;
		if (offset > file->size || length > file->size - offset)
			return aiectr_bad_input(
				"%s: offset %zu: a section of %llu bytes at %llu; expected it within the file's %zu",
				file->path, at, length, offset, file->size);
		*bytes = file->bytes + offset;
		*size = length;
		return 0;
	}
	*bytes = NULL;
	return 0;
}

static int read_partition(const struct aiectr_whole_file *file, struct aiectr_geometry *geometry)
{
	char *partition;
	size_t size;

	*geometry = (struct aiectr_geometry){ 0 };
	if (find_section(file, SECTION_AIE_PARTITION, &partition, &size))
		return -1;
	if (!partition)
		return 0;
	if (size >= PARTITION_WIDTH + sizeof(u16))
		geometry->columns = aiectr_le16(partition + PARTITION_WIDTH);
	if (geometry->columns && geometry->columns <= AIECTR_SHIM_COLUMNS)
		return 0;
	return aiectr_bad_input("%s: offset %td: the partition has %u columns; expected 1 to %d",
				file->path, partition - file->bytes, geometry->columns,
				AIECTR_SHIM_COLUMNS);
}

static int read_file(const struct aiectr_whole_file *file, struct aiectr_geometry *geometry)
{
	struct aiectr_json root;
	char *text = file->bytes;
	size_t size = file->size;
	int err;

	if (!strcmp(text, XCLBIN_MAGIC)) {
		if (find_section(file, SECTION_AIE_METADATA, &text, &size))
			return -1;
		if (!text)
			return read_partition(file, geometry);
		size = strnlen(text, size);
		text[size] = '\0';
	}
	if (size > MAX_JSON_MIB << 20)
		return aiectr_bad_input("%s: its JSON is larger than the limit of %d MiB",
					file->path, MAX_JSON_MIB);
	if (aiectr_json_parse(file->path, text, size, &root))
		return -1;
	err = read_config(&root, geometry);
	json_object_put(root.value);
	return err;
}

int aiectr_driver_config_load(const char *path, struct aiectr_geometry *geometry)
{
	struct aiectr_whole_file file;
	bool is_json = aiectr_file_first_sign(path) == '{';
	int err = aiectr_whole_file_read(path, AIECTR_FILE_REGULAR,
					 is_json ? MAX_JSON_MIB : MAX_MIB, &file);

	if (!err)
		err = read_file(&file, geometry);
	free(file.bytes);
	return err;
}
