// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The user's list of what the layers are called. */

#include <stdlib.h>
#include <strings.h>

#include "base/whole_file.h"
#include "import/names.h"

#define MAX_MIB	  16
#define MAX_MACS  (1ULL << 52)
#define MACS_WORD "macs="

struct entry {
	const char *name;
	/* The mark is AIECTR_NONE for an entry that goes by its position. */
	u64 mark;
	u64 macs;
	bool used;
};

struct list {
	const char *path;
	struct entry *entries;
	size_t count;
	size_t by_mark;
};

static int add_entry(struct list *list, struct entry entry)
{
	struct entry *added = aiectr_append(list->entries, list->count);

	if (!added)
		return -1;
	*added = entry;
	list->by_mark += entry.mark != AIECTR_NONE;
	return 0;
}

/* A number, or a product such as 64x64x9. */
static bool scan_macs(const char *text, u64 *macs)
{
	for (*macs = 1;; text++) {
		char *end;
		u64 factor = *text >= '1' && *text <= '9' ? strtoull(text, &end, 10) : 0;

		if (!factor || factor > MAX_MACS / *macs)
			return false;
		*macs *= factor;
		text = end;
		if (*text != 'x' && *text != 'X')
			return !*text;
	}
}

/* [MARK =] NAME [macs=N] */
static int read_line(struct aiectr_whole_file *file, char *line, struct list *list)
{
	struct entry entry = { .name = line, .mark = AIECTR_NONE };
	char *last = line + strlen(line);
	u32 mark;
	const char *rest = aiectr_scan_u32(line, &mark);

	while (last > line && !strchr(AIECTR_BLANKS, last[-1]))
		last--;
	if (!strncasecmp(last, MACS_WORD, strlen(MACS_WORD))) {
		if (!scan_macs(last + strlen(MACS_WORD), &entry.macs))
			return aiectr_line_fail(
				file,
				"found '%.40s'; expected 1 to 2^52, such as macs=4096 or macs=64x64",
				last);
		while (last > line && strchr(AIECTR_BLANKS, last[-1]))
			last--;
		*last = '\0';
	}
	if (rest && rest[strspn(rest, AIECTR_BLANKS)] == '=') {
		rest = strchr(rest, '=') + 1;
		entry.name = rest + strspn(rest, AIECTR_BLANKS);
		entry.mark = mark;
	}
	return *entry.name ?
		       add_entry(list, entry) :
		       aiectr_line_fail(file, "the name is missing; expected NAME or MARK = NAME");
}

static int read_text(struct aiectr_whole_file *file, struct list *list)
{
	char *line;

	while ((line = aiectr_whole_file_line(file))) {
		if (*line && *line != '#' && read_line(file, line, list))
			return -1;
	}
	return 0;
}

/* An event of dpu_timestamp_info.json. One that ends a layer names nothing. */
static int read_event(const struct aiectr_json *event, struct list *list)
{
	struct aiectr_json name = aiectr_json_get(event, "name"), id = aiectr_json_get(event, "id");
	struct entry entry = { 0 };
	bool starts = true;

	if (aiectr_json_object(event) || aiectr_json_optional_bool(event, "start", &starts) ||
	    aiectr_json_string(&name, &entry.name) ||
	    aiectr_json_whole(&id, 0, AIECTR_NONE - 1, &entry.mark))
		return -1;
	return starts && *entry.name ? add_entry(list, entry) : 0;
}

static int read_json(const struct aiectr_json *root, struct list *list)
{
	bool has_events = json_object_is_type(root->value, json_type_object);
	struct aiectr_json array = has_events ? aiectr_json_get(root, "events") : *root;
	size_t count;

	if (aiectr_json_array(&array, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json item = aiectr_json_at(&array, i);
		struct entry entry = { .mark = AIECTR_NONE };

		if (has_events ? read_event(&item, list) :
				 aiectr_json_string(&item, &entry.name) || add_entry(list, entry))
			return -1;
	}
	return 0;
}

static int give(struct aiectr_jprobe *probe, struct entry *entry)
{
	entry->used = true;
	probe->macs = entry->macs;
	return *entry->name ? aiectr_jprobe_set_name(probe, entry->name) : 0;
}

static int give_in_order(struct list *list, struct aiectr_lane *lane)
{
	for (size_t i = 0; i < list->count && i < aiectr_lane_layers(lane); i++) {
		if (give(&lane->probes[lane->order[i]], &list->entries[i]))
			return -1;
	}
	return 0;
}

/* Controllers have their own marks, so a list fits only those with as many layers as it has names. */
static int name_by_position(struct list *list, struct aiectr_capture *capture)
{
	struct aiectr_lane *first = capture->lanes;

	if (capture->is_trace) {
		for (size_t i = 0; i < list->count && i < capture->lane_count; i++) {
			if (give(capture->lanes[i].probes, &list->entries[i]))
				return -1;
		}
		return 0;
	}
	aiectr_for_each_lane(lane, capture) {
		if (aiectr_lane_layers(lane) == list->count && give_in_order(list, lane))
			return -1;
	}
	if (aiectr_lane_layers(first) == list->count || list->entries->used)
		return 0;
	aiectr_messages_add(
		&capture->warnings,
		"%s has %zu name%s, but %s has %zu layer%s; they are taken in order, and may be out of step",
		list->path, list->count, aiectr_plural(list->count), aiectr_lane_word(first).text,
		aiectr_lane_layers(first), aiectr_plural(aiectr_lane_layers(first)));
	return give_in_order(list, first);
}

static int by_mark(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	return aiectr_compare(a->mark, b->mark);
}

static int name_by_mark(struct list *list, struct aiectr_capture *capture)
{
	size_t unused = 0;
	bool known = false;

	qsort(list->entries, list->count, sizeof(*list->entries), by_mark);
	aiectr_for_each_lane(lane, capture) {
		for (size_t i = 0; i < lane->probe_count; i++) {
			struct entry *entry = bsearch(&(struct entry){ .mark = lane->probes[i].id },
						      list->entries, list->count, sizeof(*entry),
						      by_mark);

			known |= lane->probes[i].id != AIECTR_NONE;
			if (entry && give(&lane->probes[i], entry))
				return -1;
		}
	}
	if (!known)
		return aiectr_bad_input(
			"%s names layers by their marks, which these files do not have; give the control code with --static, or list the names in order",
			list->path);
	for (size_t i = 0; i < list->count; i++) {
		if (i && !by_mark(&list->entries[i - 1], &list->entries[i]))
			return aiectr_bad_input("%s names mark %llu twice; expected it once",
						list->path, list->entries[i].mark);
		unused += !list->entries[i].used;
	}
	if (unused)
		aiectr_messages_add(&capture->warnings,
				    "%s: %zu of its %zu marks have no probe; is it of the same build?",
				    list->path, unused, list->count);
	return 0;
}

static int apply(struct list *list, struct aiectr_capture *capture)
{
	if (!list->count)
		return aiectr_bad_input("%s has no names; expected one on each line", list->path);
	if (list->by_mark && list->by_mark < list->count)
		return aiectr_bad_input(
			"%s: only some names have a mark; expected MARK = NAME on all lines, or on none",
			list->path);
	return list->by_mark ? name_by_mark(list, capture) : name_by_position(list, capture);
}

/* A name in a plain list may begin with a bracket too. */
static bool is_json(const struct aiectr_whole_file *file)
{
	const char *suffix = strrchr(file->path, '.');
	const char *first = file->rest + strspn(file->rest, AIECTR_SPACE);

	if (suffix && !strcasecmp(suffix, ".json"))
		return true;
	return (*first == '[' || *first == '{') &&
	       first[1 + strspn(first + 1, AIECTR_SPACE)] == '"';
}

int aiectr_layer_names_read(const char *path, struct aiectr_capture *capture)
{
	struct aiectr_json root = { 0 };
	struct aiectr_whole_file file;
	struct list list = { .path = path };
	int err = aiectr_whole_file_read(path, AIECTR_FILE_OR_PIPE, MAX_MIB, &file) ||
		  aiectr_whole_file_as_text(&file, "layer names");

	if (!err && is_json(&file))
		err = aiectr_json_parse(path, file.bytes, file.size, &root) ||
		      read_json(&root, &list);
	else if (!err)
		err = read_text(&file, &list);
	err = err || apply(&list, capture);
	json_object_put(root.value);
	free(list.entries);
	free(file.bytes);
	return err ? -1 : 0;
}
