// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The user's list of what the layers are called. */

#include <fnmatch.h>
#include <stdlib.h>
#include <strings.h>

#include "base/whole_file.h"
#include "import/importer.h"
#include "import/layer_events.h"

#define MAX_CELLS 256
#define MAX_MACS  (1ULL << 52)
#define MACS_WORD "macs="
/* A title may stand above the header of a CSV file, which is within this many bytes. */
#define HEAD_BYTES 4096

struct entry {
	const char *name;
	/* The mark is AIECTR_NONE for an entry that goes by its position. */
	u64 mark;
	/* The layer's position, from 1; or 0 to use the entry's position in the list. */
	u32 number;
	u64 macs;
	bool used;
};

struct list {
	const char *path;
	struct entry *entries;
	size_t count;
	size_t by_mark;
	size_t by_number;
	/* The compiler gives all the layers that it has removed one mark. */
	bool from_compiler;
};

static int add_entry(struct list *list, struct entry entry)
{
	list->by_mark += entry.mark != AIECTR_NONE;
	list->by_number += entry.number > 0;
	return aiectr_push(list->entries, list->count, entry);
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
	if (!*entry.name)
		return aiectr_line_fail(file, "the name is missing; expected NAME or MARK = NAME");
	return add_entry(list, entry);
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

struct csv_row {
	char *cells[MAX_CELLS];
	size_t count;
};

/* Moves a quoted cell's text to @to. Returns the end of that, or NULL if the quote is not closed. */
static char *unquote(struct aiectr_whole_file *file, char *to)
{
	for (char *from = file->rest + 1; *from; from++) {
		if (*from == '"' && *++from != '"') {
			file->rest = from;
			return to;
		}
		file->line += *from == '\n';
		*to++ = *from;
	}
	return NULL;
}

/* Splits the next row into cells, in place, as in RFC 4180. Cells lose the blanks around them. */
static int split_row(struct aiectr_whole_file *file, char separator, struct csv_row *row)
{
	const char ends[] = { separator, '\r', '\n', '\0' };
	size_t line = ++file->line;
	char delimiter;

	row->count = 0;
	do {
		char *cell = file->rest += strspn(file->rest, " "), *end = cell;

		if (row->count == MAX_CELLS)
			return aiectr_line_fail(file, "too many columns; expected at most %d",
						MAX_CELLS);
		if (*cell == '"')
			end = unquote(file, cell);
		if (!end) {
			file->line = line;
			return aiectr_line_fail(file, "a quoted cell has no end; expected \"");
		}
		while (!strchr(ends, *file->rest))
			*end++ = *file->rest++;
		delimiter = *file->rest;
		file->rest += delimiter == '\r' && file->rest[1] == '\n' ? 2 : !!delimiter;
		*end = '\0';
		row->cells[row->count++] = aiectr_trim(cell, AIECTR_SPACE);
	} while (delimiter == separator);
	return 0;
}

enum column {
	NAME,
	NUMBER,
	MARK,
	MACS,
	COLUMNS
};

/* The index of each column's cell, or AIECTR_NONE. */
struct header {
	char separator;
	size_t cells[COLUMNS];
	size_t count;
};

/* A column "layer" holds the names, unless another column does. Then it holds their numbers. */
static bool parse_header(const struct csv_row *row, struct header *header)
{
	static const char *const patterns[COLUMNS] = {
		[NAME] = "?(@(layer|node|op)?([ _-]))name?(s)",
		[NUMBER] = "layer?(s|?([ _-])@(number|no|no.|#))",
		[MARK] = "@(?(layer?([ _-]))id|mark?(?([ _-])id))",
		[MACS] = "mac?(s)",
	};

	header->count = row->count;
	for (enum column column = 0; column < COLUMNS; column++) {
		header->cells[column] = AIECTR_NONE;
		for (size_t i = row->count; i--;) {
			if (!fnmatch(patterns[column], row->cells[i], FNM_EXTMATCH | FNM_CASEFOLD))
				header->cells[column] = i;
		}
	}
	if (header->cells[NAME] == AIECTR_NONE) {
		header->cells[NAME] = header->cells[NUMBER];
		header->cells[NUMBER] = AIECTR_NONE;
	}
	return header->cells[NAME] != AIECTR_NONE;
}

/* If @file is CSV, skips its header. With a single column, the header must be the first line. */
static bool find_header(struct aiectr_whole_file *file, struct header *header)
{
	struct header best = { 0 };
	size_t offset = 0;

	for (const char *separator = ",;\t"; *separator; separator++) {
		char head[HEAD_BYTES];
		struct aiectr_whole_file trial = { .path = file->path, .rest = head };
		struct csv_row row;

		snprintf(head, sizeof(head), "%.*s", HEAD_BYTES - 1, file->bytes);
		while (*trial.rest && !split_row(&trial, *separator, &row)) {
			if ((row.count == 1 && trial.line > 1) || !parse_header(&row, header) ||
			    (*row.cells[0] == '#' && row.cells[0][1]))
				continue;
			if (row.count > best.count) {
				best = *header;
				best.separator = *separator;
				offset = trial.rest - head;
				file->line = trial.line;
			}
			break;
		}
	}
	file->rest += offset;
	*header = best;
	return best.count;
}

static const char *cell_of(const struct csv_row *row, size_t index)
{
	return index < row->count ? row->cells[index] : "";
}

/* pandas writes the whole numbers of a column that has an empty cell with ".0". */
static const char *number_of(const struct csv_row *row, size_t index)
{
	char *point = index < row->count ? strchr(row->cells[index], '.') : NULL;

	if (point && !strcmp(point, ".0"))
		*point = '\0';
	return cell_of(row, index);
}

static bool scan_cell(const char *text, u32 *number)
{
	text = aiectr_scan_u32(text, number);
	return text && !*text;
}

static int read_row(struct aiectr_whole_file *file, const struct header *header,
		    const struct csv_row *row, struct list *list)
{
	struct entry entry = { .name = cell_of(row, header->cells[NAME]), .mark = AIECTR_NONE };
	const char *number = number_of(row, header->cells[NUMBER]);
	const char *mark = number_of(row, header->cells[MARK]);
	const char *macs = number_of(row, header->cells[MACS]);
	size_t filled = row->count;
	u32 value;

	while (filled && !*row->cells[filled - 1])
		filled--;
	if (!filled || (row->count == 1 && *row->cells[0] == '#'))
		return 0;
	if (filled > header->count)
		return aiectr_line_fail(
			file,
			"found %zu cells; expected %zu, as in the header. Put a name with '%c' in quotes",
			filled, header->count, header->separator);
	if (*macs && strcmp(macs, "0") != 0 && !scan_macs(macs, &entry.macs))
		return aiectr_line_fail(
			file,
			"macs is '%.40s'; expected up to 2^52 in plain digits, such as 4096 or 64x64",
			macs);
	if (header->cells[MARK] != AIECTR_NONE) {
		if (!scan_cell(mark, &value))
			return aiectr_line_fail(file, "the mark is '%.40s'; expected a number",
						mark);
		entry.mark = value;
	} else if (header->cells[NUMBER] != AIECTR_NONE &&
		   (!scan_cell(number + (aiectr_starts_with(number, "layer") ? 5 : 0),
			       &entry.number) ||
		    !entry.number)) {
		return aiectr_line_fail(file,
					"the layer is '%.40s'; expected its number, which counts from 1",
					number);
	}
	return add_entry(list, entry);
}

static int read_text_or_csv(struct aiectr_whole_file *file, struct list *list)
{
	struct csv_row row;
	struct header header;

	if (!find_header(file, &header)) {
		if (!fnmatch("*.[ct]sv", file->path, FNM_CASEFOLD) && strpbrk(file->rest, ",;\t"))
			return aiectr_bad_input(
				"%s has no header with a column of names; expected one such as mark,name,macs",
				file->path);
		return read_text(file, list);
	}
	while (*file->rest) {
		if (split_row(file, header.separator, &row) || read_row(file, &header, &row, list))
			return -1;
	}
	return 0;
}

static int read_events(const struct aiectr_json *root, struct list *list)
{
	struct aiectr_layer_events layers = { 0 };
	int err = aiectr_layer_events_read(root, &layers);

	list->from_compiler = true;
	for (size_t i = 0; i < layers.count && !err; i++)
		err = add_entry(list, (struct entry){ .name = layers.items[i].name,
						      .mark = layers.items[i].start });
	free(layers.items);
	return err;
}

static int read_json(const struct aiectr_json *root, struct list *list)
{
	size_t count;

	if (json_object_is_type(root->value, json_type_object))
		return read_events(root, list);
	if (aiectr_json_array(root, &count))
		return -1;
	for (size_t i = 0; i < count; i++) {
		struct aiectr_json item = aiectr_json_at(root, i);
		struct entry entry = { .mark = AIECTR_NONE };

		if (aiectr_json_string(&item, &entry.name) || add_entry(list, entry))
			return -1;
	}
	return 0;
}

static int name_probe(struct aiectr_jprobe *probe, struct entry *entry)
{
	entry->used = true;
	probe->macs = entry->macs;
	return *entry->name ? aiectr_jprobe_set_name(probe, entry->name) : 0;
}

static int name_in_order(struct list *list, struct aiectr_lane *lane)
{
	for (size_t i = 0; i < list->count && i < aiectr_lane_layers(lane); i++) {
		if (name_probe(&lane->probes[lane->order[i]], &list->entries[i]))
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
			if (name_probe(capture->lanes[i].probes, &list->entries[i]))
				return -1;
		}
		return 0;
	}
	aiectr_for_each_lane(lane, capture) {
		if (aiectr_lane_layers(lane) == list->count && name_in_order(list, lane))
			return -1;
	}
	if (aiectr_lane_layers(first) == list->count || list->entries->used)
		return 0;
	aiectr_messages_add(
		&capture->warnings,
		"%s has %zu name%s, but %s has %zu layer%s; they are taken in order, and may be out of step",
		list->path, list->count, aiectr_plural(list->count), aiectr_lane_word(first).text,
		aiectr_lane_layers(first), aiectr_plural(aiectr_lane_layers(first)));
	return name_in_order(list, first);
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
			if (entry && name_probe(&lane->probes[i], entry))
				return -1;
		}
	}
	if (!known)
		return aiectr_bad_input(
			"%s names layers by their marks, which these files do not have; give the control code with --static, or list the names in order",
			list->path);
	for (size_t i = 0; i < list->count; i++) {
		if (i && !by_mark(&list->entries[i - 1], &list->entries[i]) &&
		    (!list->from_compiler || list->entries[i - 1].used || list->entries[i].used))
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

static int by_number(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	return aiectr_compare(a->number, b->number);
}

/* Gives the layers that the list leaves out empty entries, so that it has all in order. */
static int fill_gaps(struct list *list, const struct aiectr_capture *capture)
{
	size_t count = list->count, layers = capture->is_trace ? capture->lane_count : 0;
	u32 last;

	qsort(list->entries, count, sizeof(*list->entries), by_number);
	last = list->entries[count - 1].number;
	/* The list is taken to be for the first controller that has so many layers. */
	aiectr_for_each_lane(lane, capture) {
		if (layers < last && layers < aiectr_lane_layers(lane))
			layers = aiectr_lane_layers(lane);
	}
	if (last > layers)
		return aiectr_bad_input("%s names layer %u; expected at most %zu", list->path, last,
					layers);
	for (size_t i = 1; i < count; i++) {
		if (list->entries[i - 1].number == list->entries[i].number)
			return aiectr_bad_input("%s names layer %u twice; expected it once",
						list->path, list->entries[i].number);
	}
	for (u32 number = 1, i = 0; number <= layers; number++) {
		if (i < count && list->entries[i].number == number)
			i++;
		else if (add_entry(list, (struct entry){ .name = "",
							 .mark = AIECTR_NONE,
							 .number = number }))
			return -1;
	}
	qsort(list->entries, list->count, sizeof(*list->entries), by_number);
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
	if (list->by_number && fill_gaps(list, capture))
		return -1;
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
	int err = aiectr_whole_file_read(path, AIECTR_FILE_OR_PIPE, AIECTR_NAMES_MAX_MIB, &file) ||
		  aiectr_whole_file_as_text(&file, "layer names");

	if (!err && is_json(&file))
		err = aiectr_json_parse(path, file.bytes, file.size, &root) ||
		      read_json(&root, &list);
	else if (!err)
		err = read_text_or_csv(&file, &list);
	err = err || apply(&list, capture);
	json_object_put(root.value);
	free(list.entries);
	free(file.bytes);
	return err ? -1 : 0;
}
