// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The metadata says which counter each read of a CT file is. It is JSON in comments, which a Python
 * dump repeats.
 */

#include <stdlib.h>

#include "engine/chip.h"
#include "import/metadata.h"

#define MAX_BYTES (16 << 20)

const char *const aiectr_module_tags[] = {
	[AIECTR_MODULE_CORE] = "core",
	[AIECTR_MODULE_MEMORY] = "mem",
	[AIECTR_MODULE_MEMTILE] = "memtile",
	[AIECTR_MODULE_SHIM] = "shim",
};
static const char *const older_tags[] = {
	[AIECTR_MODULE_CORE] = "aie",
	[AIECTR_MODULE_MEMORY] = "aie_memory",
	[AIECTR_MODULE_MEMTILE] = "memory_tile",
	[AIECTR_MODULE_SHIM] = "interface_tile",
};

bool aiectr_name_has_number(const char *name, const char *prefix, u32 *number)
{
	size_t length = strlen(prefix);

	return !strncmp(name, prefix, length) &&
	       !name[length + strspn(name + length, "0123456789")] &&
	       aiectr_scan_u32(name + length, number);
}

static bool is_comment(const char *line, const char *words)
{
	return *line == '#' && !strcmp(line + 1 + strspn(line + 1, " \t"), words);
}

bool aiectr_metadata_begins(const char *line)
{
	return is_comment(line, AIECTR_METADATA_BEGIN);
}

static int whole_member(const struct aiectr_json *object, const char *key, u64 max, u32 *value)
{
	struct aiectr_json node = aiectr_json_get(object, key);
	u64 number;

	if (aiectr_json_whole(&node, 0, max, &number))
		return -1;
	*value = number;
	return 0;
}

static u32 module_tagged(const char *tag, u32 row)
{
	for (u32 module = AIECTR_MODULE_CORE; module <= AIECTR_MODULE_SHIM; module++) {
		if (!strcmp(tag, aiectr_module_tags[module]) || !strcmp(tag, older_tags[module]))
			return module;
	}
	return row ? 0 : AIECTR_MODULE_SHIM;
}

static const char *full_event_name(const char *event)
{
	if (!strcmp(event, "r"))
		return "running";
	return strcmp(event, "s") ? event : "stalled";
}

static int read_entry(const struct aiectr_json *entry, struct aiectr_lane *lane)
{
	const char *event = "", *tag = "", *direction = "";
	struct aiectr_read *read;
	u64 channel = U64_MAX;

	if (aiectr_json_object(entry) || aiectr_json_optional_string(entry, "event", &event) ||
	    aiectr_json_optional_string(entry, "module", &tag) ||
	    aiectr_json_optional_string(entry, "mod", &tag) ||
	    aiectr_json_optional_string(entry, "dir", &direction) ||
	    aiectr_json_optional_whole(entry, "ch", 0, U32_MAX, &channel))
		return -1;
	read = aiectr_lane_add_read(lane, full_event_name(event));
	if (!read)
		return aiectr_json_blame(entry);
	if (whole_member(entry, "col", AIECTR_MAX_COLUMNS - 1, &read->column) ||
	    whole_member(entry, "row", AIECTR_MAX_ROWS - 1, &read->row) ||
	    whole_member(entry, "ctr", 255, &read->number))
		return -1;

	read->module = module_tagged(tag, read->row);
	if (channel < AIECTR_SHIM_CHANNELS && (!strcmp(direction, "i") || !strcmp(direction, "o")))
		read->port = channel +
			     AIECTR_SHIM_CHANNELS *
				     (*direction == 'i' ? AIECTR_READ_DDR : AIECTR_WRITE_DDR);
	if (!*event)
		snprintf(read->name, sizeof(read->name), "counter%u", read->number);
	return 0;
}

static bool fits_ve2(const struct aiectr_read *read)
{
	const struct aiectr_chip *chip = aiectr_chip_find(AIECTR_AIE2PS);

	if (aiectr_read_meaning(read) == AIECTR_MEANS_TOTAL && read->row < AIECTR_VE2_FIRST_CORE_ROW)
		return false;
	return !read->module || read->number < chip->modules[read->module].counters;
}

static int read_group(const struct aiectr_json *list, u32 group, struct aiectr_capture *capture)
{
	struct aiectr_lane *lane;
	size_t count;

	if (aiectr_json_array(list, &count))
		return -1;
	if (aiectr_capture_lane(capture, group))
		return aiectr_json_fail(list, "group %u stands twice; expected it once", group);
	lane = aiectr_capture_add_lane(capture, group);
	if (!lane)
		return aiectr_json_blame(list);
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json entry = aiectr_json_at(list, i);

		if (read_entry(&entry, lane))
			return -1;
		capture->foreign |= !fits_ve2(&lane->reads[i]);
	}
	return 0;
}

static int read_marks(const struct aiectr_json *entry, struct aiectr_capture *capture)
{
	struct aiectr_json marks = aiectr_json_get(entry, "marks");
	struct aiectr_lane *lane;
	size_t count;
	u32 group;

	if (aiectr_json_object(entry) || whole_member(entry, "group", U32_MAX, &group) ||
	    aiectr_json_array(&marks, &count))
		return -1;
	lane = aiectr_capture_lane(capture, group);
	if (!lane || lane->probe_count)
		return aiectr_json_fail(entry, "expected each group of the metadata, once");
	if (whole_member(entry, "uc", AIECTR_NONE - 1, &lane->controller))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json mark = aiectr_json_at(&marks, i);
		struct aiectr_jprobe *probe = aiectr_lane_add_probe(capture, lane);
		u64 id;

		if (!probe)
			return aiectr_json_blame(&mark);
		if (aiectr_json_whole(&mark, 0, U32_MAX, &id))
			return -1;
		probe->id = id;
	}
	return 0;
}

static int read_aiectr_key(const struct aiectr_json *ours, struct aiectr_capture *capture)
{
	struct aiectr_json controllers = aiectr_json_get(ours, "controllers");
	const char *seal = "", *top_file = "";
	size_t count;

	if (aiectr_json_object(ours) || aiectr_json_version(ours, AIECTR_METADATA_VERSION) ||
	    aiectr_json_optional_string(ours, "seal", &seal) ||
	    aiectr_json_optional_string(ours, "top_file", &top_file) ||
	    aiectr_json_optional_bool(ours, "at_jobs", &capture->at_jobs) ||
	    aiectr_json_array(&controllers, &count))
		return -1;
	snprintf(capture->seal, sizeof(capture->seal), "%s", seal);
	snprintf(capture->top_file, sizeof(capture->top_file), "%s", top_file);
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json entry = aiectr_json_at(&controllers, i);

		if (read_marks(&entry, capture))
			return -1;
	}
	return 0;
}

static int read_root(const struct aiectr_json *root, struct aiectr_capture *capture)
{
	struct aiectr_json ours = aiectr_json_get(root, AIECTR_METADATA_KEY);
	struct json_object_iter member;

	if (aiectr_json_object(root))
		return -1;
	json_object_object_foreachC(root->value, member) {
		struct aiectr_json list = aiectr_json_get(root, member.key);
		u32 group;

		if (aiectr_name_has_number(member.key, "", &group) &&
		    read_group(&list, group, capture))
			return -1;
	}
	if (!capture->lane_count)
		return aiectr_json_fail(root, "it has no group; expected keys such as \"0\"");
	return ours.given ? read_aiectr_key(&ours, capture) : 0;
}

/* The earlier lines become empty ones, so that an error in the JSON has the file's line number. */
static int copy_comments(struct aiectr_whole_file *file, FILE *text)
{
	const char *line;

	for (size_t i = 0; i < file->line; i++)
		fputc('\n', text);
	while ((line = aiectr_whole_file_line(file)) && !is_comment(line, AIECTR_METADATA_END)) {
		if (*line && *line != '#')
			break;
		if (fprintf(text, "%s\n", line + !!*line) < 0 || ftell(text) > MAX_BYTES)
			return aiectr_line_fail(file, "the metadata passes the limit of %d MiB",
						MAX_BYTES >> 20);
	}
	if (!line || *line != '#')
		return aiectr_line_fail(file,
					"the metadata stops; expected comments up to " AIECTR_METADATA_END
					". Is the file truncated?");
	return 0;
}

int aiectr_metadata_read(struct aiectr_whole_file *file, struct aiectr_capture *capture)
{
	struct aiectr_json root = { 0 };
	char *text = NULL;
	size_t size = 0;
	FILE *memory = open_memstream(&text, &size);
	int err;

	if (!memory)
		return aiectr_fail(ENOMEM, "%s: out of memory", file->path);
	err = copy_comments(file, memory);
	if (fclose(memory) && !err)
		err = aiectr_fail(ENOMEM, "%s: out of memory", file->path);
	if (!err)
		err = aiectr_json_parse(file->path, text, size, &root);
	strcpy(root.path, "metadata");
	if (!err)
		err = read_root(&root, capture);
	json_object_put(root.value);
	free(text);
	return err;
}
