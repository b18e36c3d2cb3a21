// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a CT file for what its dumps lack: which probes there are, and what each of them reads. */

#include <stdlib.h>

#include "base/whole_file.h"
#include "engine/chip.h"
#include "import/importer.h"
#include "import/metadata.h"

#define MAX_MIB 64

struct parser {
	struct aiectr_whole_file file;
	struct aiectr_capture *capture;
	/* The probes found so far in each lane. aiectr's own metadata has already added them. */
	size_t found[AIECTR_MAX_LANES];
	/* The PC events that each core is given, by column and row. */
	struct aiectr_window windows[AIECTR_MAX_COLUMNS][AIECTR_MAX_ROWS];

	/* The block that is being read. */
	char *header;
	size_t header_line;
	bool open;
	bool in_python;
	u32 group;
	size_t read_count;
};

/* Returns the arguments, if @text calls @function. */
static const char *call_of(const char *text, const char *function)
{
	if (!aiectr_starts_with(text, function) || text[strlen(function)] != '(')
		return NULL;
	text += strlen(function) + 1;
	return text + strspn(text, AIECTR_BLANKS);
}

static void note_write(struct parser *parser, const char *arguments)
{
	u32 pc_event = aiectr_chip_find(AIECTR_AIE2PS)->pc_event, address, value, offset;
	const char *rest = aiectr_scan_u32(arguments, &address);
	struct aiectr_window *window;

	if (!rest || !aiectr_scan_u32(rest + strspn(rest, AIECTR_BLANKS ","), &value))
		return;
	offset = address % BIT(AIECTR_ROW_SHIFT);
	window = &parser->windows[address >> AIECTR_COLUMN_SHIFT]
				 [(address >> AIECTR_ROW_SHIFT) % AIECTR_MAX_ROWS];
	if (offset == pc_event)
		window->start_pc = value & AIECTR_PC_MAX;
	else if (offset == pc_event + sizeof(u32))
		window->stop_pc = value & AIECTR_PC_MAX;
}

static bool is_ve2_counter(u32 address)
{
	const struct aiectr_chip *chip = aiectr_chip_find(AIECTR_AIE2PS);

	for (u32 module = AIECTR_MODULE_CORE; module <= AIECTR_MODULE_SHIM; module++) {
		if (address % BIT(AIECTR_ROW_SHIFT) - chip->modules[module].counter <
		    chip->modules[module].counters * sizeof(u32))
			return true;
	}
	return false;
}

static int take_read(struct parser *parser, const char *variable, const char *arguments)
{
	u32 number = parser->read_count, address;

	if (strcmp(variable, "_") != 0 && !aiectr_name_has_number(variable, "_", &number))
		return 0;
	if (number != parser->read_count++)
		return aiectr_line_fail(&parser->file, "found a read into %s; expected _%zu",
					variable, parser->read_count - 1);
	if (aiectr_scan_u32(arguments, &address))
		parser->capture->foreign |= !is_ve2_counter(address);
	return 0;
}

/* Whatever else a probe does has no bearing on its counters. */
static int take_statement(struct parser *parser, char *text)
{
	char *value = strchr(text, '=');

	text += strspn(text, AIECTR_BLANKS);
	if (call_of(text, "write_reg"))
		note_write(parser, call_of(text, "write_reg"));
	if (!value)
		return 0;
	value += 1 + strspn(value + 1, AIECTR_BLANKS);
	text[strcspn(text, AIECTR_BLANKS "=")] = '\0';
	if (call_of(value, "read_reg"))
		return take_read(parser, text, call_of(value, "read_reg"));
	if (call_of(value, "timestamp32"))
		aiectr_name_has_number(text, "ts_", &parser->group);
	return 0;
}

/* @stem is the probe's key in a JSON dump, without the line's number. */
static int add_probe(struct parser *parser, struct aiectr_lane *lane, const char *stem, u32 number,
		     bool optional)
{
	size_t *found = &parser->found[lane - parser->capture->lanes];
	struct aiectr_jprobe *probe;

	if (*found == lane->probe_count && *parser->capture->seal)
		return aiectr_bad_input("group %u has more probes than the metadata has marks",
					lane->group);
	probe = *found < lane->probe_count ? &lane->probes[*found] :
					     aiectr_lane_add_probe(parser->capture, lane);
	if (!probe)
		return -1;
	++*found;
	probe->line = aiectr_starts_with(strrchr(stem, ':'), ":line") ? number : 0;
	probe->optional = optional;
	if (asprintf(&probe->key, "%s%u", stem, number) >= 0)
		return 0;
	probe->key = NULL;
	return aiectr_fail(ENOMEM, "out of memory");
}

static int add_probes(struct parser *parser, struct aiectr_lane *lane, const char *stem,
		      const char *list)
{
	for (;;) {
		u32 first, last;

		list = aiectr_scan_u32(list, &first);
		last = list ? first : 0;
		if (list && *list == '-')
			list = aiectr_scan_u32(list + 1, &last);
		if (!list || last < first || (*list && *list != ','))
			return aiectr_bad_input("expected numbers and ranges, such as line8,12-15");
		for (u64 number = first; number <= last; number++) {
			if (add_probe(parser, lane, stem, number, first != last))
				return -1;
		}
		if (!*list++)
			return 0;
	}
}

static int take_jprobe(struct parser *parser)
{
	struct aiectr_lane *lane = aiectr_capture_lane(parser->capture, parser->group);
	const char *place = strchr(parser->header + strlen("jprobe:"), ':'), *list = NULL;
	char stem[AIECTR_MESSAGE_SIZE];
	u32 controller;

	if (!lane)
		return aiectr_bad_input("the probe is of group %u, which the metadata before it lacks",
					parser->group);
	if (lane->read_count != parser->read_count)
		return aiectr_bad_input(
			"the probe reads %zu counter%s; expected %zu, as the metadata has for group %u",
			parser->read_count, aiectr_plural(parser->read_count), lane->read_count,
			parser->group);
	if (place && aiectr_starts_with(place, ":uc") &&
	    place - parser->header < AIECTR_MESSAGE_SIZE / 2)
		list = aiectr_scan_u32(place + strlen(":uc"), &controller);
	if (!list ||
	    !(aiectr_starts_with(list, ":line") || aiectr_starts_with(list, ":annotation")) ||
	    (lane->controller != AIECTR_NONE && lane->controller != controller))
		return aiectr_bad_input(
			"expected jprobe:FILE:ucN:lineA,B, with one controller for all of group %u",
			parser->group);
	lane->controller = controller;
	list += strcspn(list, "0123456789");
	snprintf(stem, sizeof(stem), "%.*s", (int)(list - parser->header), parser->header);
	return add_probes(parser, lane, stem, list);
}

static int close_block(struct parser *parser)
{
	struct aiectr_place place = { parser->file.path, "line", parser->header_line };
	bool reads_counters = aiectr_starts_with(parser->header, "jprobe:") &&
			      parser->group != AIECTR_NONE;
	/* The CT file has these probes a second time, under the top-level file's own name. */
	bool is_repeat = *parser->capture->top_file &&
			 aiectr_starts_with(parser->header, AIECTR_TOP_PROBE);

	if (reads_counters && !is_repeat && parser->capture->lane_count && take_jprobe(parser))
		return aiectr_place_fail(&place, "%s", aiectr_error_message());
	parser->header = NULL;
	parser->open = false;
	return 0;
}

static int begin_block(struct parser *parser, char *line)
{
	static const char *const kinds[] = { "begin", "end", "jprobe", "tracepoint", "profile" };
	size_t length = strcspn(line, AIECTR_BLANKS ":{");

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		if (length != strlen(kinds[i]) || !aiectr_starts_with(line, kinds[i]))
			continue;
		parser->open = strchr(line, '{');
		line[strcspn(line, AIECTR_BLANKS "{")] = '\0';
		parser->header = line;
		parser->header_line = parser->file.line;
		parser->group = AIECTR_NONE;
		parser->read_count = 0;
		return 0;
	}
	return aiectr_line_fail(&parser->file,
				"found '%.40s'; expected a CT file's begin, jprobe or end", line);
}

static int take_line(struct parser *parser, char *line)
{
	if (aiectr_metadata_begins(line)) {
		if (parser->capture->lane_count)
			return aiectr_line_fail(&parser->file, "more metadata; expected it once");
		return aiectr_metadata_read(&parser->file, parser->capture);
	}
	if (aiectr_starts_with(line, "@block"))
		parser->in_python = !strcmp(line, "@blockopen");
	if (!*line || *line == '#' || *line == '@' || parser->in_python)
		return 0;
	if (!parser->header)
		return begin_block(parser, line);
	if (!parser->open) {
		if (strcmp(line, "{") != 0)
			return aiectr_line_fail(&parser->file, "found '%.40s'; expected {", line);
		parser->open = true;
		return 0;
	}
	if (!strcmp(line, "}"))
		return close_block(parser);
	while (line) {
		if (take_statement(parser, strsep(&line, ";")))
			return -1;
	}
	return 0;
}

static int finish(struct parser *parser)
{
	const char *path = parser->file.path;
	struct aiectr_capture *capture = parser->capture;

	if (parser->header)
		return aiectr_line_fail(&parser->file,
					"the file ends; expected }. Is it truncated?");
	if (!capture->lane_count)
		return aiectr_bad_input(
			"%s has no " AIECTR_METADATA_BEGIN
			", so nothing says which counters it reads; expected a CT file from 'aiectr dtrace' or from AMD's aie_dtrace",
			path);
	aiectr_for_each_lane(lane, capture) {
		if (parser->found[lane - capture->lanes] < lane->probe_count)
			return aiectr_bad_input(
				"%s: group %u has fewer probes than the metadata has marks. Is the file truncated?",
				path, lane->group);
		for (struct aiectr_read *read = lane->reads;
		     read && read < lane->reads + lane->read_count; read++) {
			if (aiectr_read_meaning(read) == AIECTR_MEANS_COMPUTE)
				read->window = parser->windows[read->column][read->row];
		}
	}
	if (!capture->probe_count)
		return aiectr_bad_input(
			"%s has no jprobe that reads its counters. Is it truncated, or had the control code no timestamp marks?",
			path);
	return 0;
}

int aiectr_ct_read(const char *path, struct aiectr_capture *capture)
{
	struct parser *parser = aiectr_calloc(1, sizeof(*parser));
	char *line;
	int err;

	if (!parser)
		return -1;
	parser->capture = capture;
	err = aiectr_whole_file_read(path, AIECTR_FILE_OR_PIPE, MAX_MIB, &parser->file);
	if (!err)
		err = aiectr_whole_file_as_text(&parser->file, "a CT file");
	while (!err && (line = aiectr_whole_file_line(&parser->file)))
		err = take_line(parser, line);
	if (!err)
		err = finish(parser);
	free(parser->file.bytes);
	free(parser);
	return err;
}
