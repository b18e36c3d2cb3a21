// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A Python dump. Of its lines, only those that give a name a number count. It names no probe:
 * each ts_GROUP opens a sample, and those of a group come in the order of the CT file.
 */

#include "import/dump.h"
#include "import/metadata.h"

#define NAME_CHARS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

struct reader {
	struct aiectr_input *dump;
	struct aiectr_capture *capture;
	/* The sample that is being read is this lane's last, and has @filled of its values. */
	struct aiectr_lane *lane;
	size_t filled;
	/* How many samples each lane has in this run. */
	size_t counts[AIECTR_MAX_LANES];
	bool has_firings;
	bool has_variables;
	/* The dump's end has been seen, so its last sample is whole. */
	bool ended;
};

static int close_firing(struct reader *reader)
{
	const struct aiectr_lane *lane = reader->lane;

	reader->lane = NULL;
	if (!lane || reader->filled == lane->read_count)
		return 0;
	return aiectr_dump_mismatch(reader->dump,
				    "the sample before line %zu has %zu counters; expected %zu",
				    reader->dump->file.line, reader->filled, lane->read_count);
}

static int lacks_metadata(const struct reader *reader)
{
	return aiectr_bad_input(
		"%s has no " AIECTR_METADATA_BEGIN
		", so nothing says which counters it holds; expected a dump of a CT file from 'aiectr dtrace' or from AMD's aie_dtrace, or that file with --ct",
		reader->dump->file.path);
}

static int open_firing(struct reader *reader, u32 group, u32 time)
{
	struct aiectr_capture *capture = reader->capture;
	struct aiectr_lane *lane = aiectr_capture_lane(capture, group);
	struct aiectr_firing *firing;

	if (close_firing(reader))
		return -1;
	if (!capture->lane_count)
		return lacks_metadata(reader);
	if (!lane)
		return aiectr_dump_mismatch(reader->dump,
					    "line %zu is of group %u, which that lacks",
					    reader->dump->file.line, group);
	firing = aiectr_lane_add_firing(capture, lane);
	if (!firing)
		return aiectr_line_fail(&reader->dump->file, "%s", aiectr_error_message());
	firing->run = capture->run_count;
	firing->probe = reader->counts[lane - capture->lanes]++;
	firing->time = time;
	reader->lane = lane;
	reader->filled = 0;
	reader->has_firings = true;
	reader->ended = false;
	return 0;
}

static int take_value(struct reader *reader, const char *name, u32 number, u32 value)
{
	const struct aiectr_lane *lane = reader->lane;

	if (!lane)
		return 0;
	if (number != reader->filled || number >= lane->read_count)
		return aiectr_dump_mismatch(reader->dump,
					    "line %zu has %s, after %zu of group %u's %zu counters",
					    reader->dump->file.line, name, reader->filled,
					    lane->group, lane->read_count);
	aiectr_lane_firing(lane, lane->firing_count - 1)->values[reader->filled++] = value;
	return 0;
}

static int check_probe_count(struct reader *reader, struct aiectr_lane *lane, size_t count)
{
	struct aiectr_input *dump = reader->dump;
	bool declared = dump->ct_path || *reader->capture->seal;

	/* Without a CT file or aiectr's metadata, the first run sets the number of probes. */
	for (size_t i = declared || lane->probe_count ? count : 0; i < count; i++) {
		if (!aiectr_lane_add_probe(reader->capture, lane))
			return aiectr_bad_input("%s: %s", dump->file.path, aiectr_error_message());
	}
	if (count > lane->probe_count && declared)
		return aiectr_dump_mismatch(dump, "it has %zu samples of group %u; expected %zu",
					    count, lane->group, lane->probe_count);
	if (count == lane->probe_count || !count)
		return 0;

	aiectr_lane_drop_run(lane, reader->capture->run_count);
	aiectr_messages_add(
		&reader->capture->warnings,
		"%s has %zu samples of %s, not %zu: some probe never fired, and a Python dump does not say which, so they are left out. A JSON dump names its probes",
		dump->file.path, count, aiectr_lane_word(lane).text, lane->probe_count);
	return 0;
}

static int end_run(struct reader *reader)
{
	if (close_firing(reader))
		return -1;
	aiectr_for_each_lane(lane, reader->capture) {
		if (check_probe_count(reader, lane, reader->counts[lane - reader->capture->lanes]))
			return -1;
	}
	memset(reader->counts, 0, sizeof(reader->counts));
	reader->has_firings = false;
	reader->capture->run_count++;
	return 0;
}

static int take_variable(struct reader *reader, const char *name, const char *text)
{
	u32 number = reader->filled, value = 0;
	bool is_time = aiectr_name_has_number(name, "ts_", &number);
	const char *end;

	if (!strcmp(name, "ts_start"))
		return reader->has_firings ? end_run(reader) : 0;
	reader->ended |= !strcmp(name, "ts_end");
	if (!is_time && strcmp(name, "_") != 0 && !aiectr_name_has_number(name, "_", &number))
		return aiectr_dump_note_variable(reader->dump, name);

	end = aiectr_scan_u32(text, &value);
	if (!end || *end)
		return aiectr_line_fail(&reader->dump->file,
					"%s is '%.40s'; expected a number of 32 bits", name, text);
	return is_time ? open_firing(reader, number, value) :
			 take_value(reader, name, number, value);
}

static bool same_reads(const struct aiectr_lane *a, const struct aiectr_lane *b)
{
	if (!b || a->read_count != b->read_count)
		return false;
	for (size_t i = 0; i < a->read_count; i++) {
		struct aiectr_read read = a->reads[i];

		read.window = b->reads[i].window;
		if (memcmp(&read, &b->reads[i], sizeof(read)) != 0)
			return false;
	}
	return true;
}

static int take_metadata(struct reader *reader)
{
	struct aiectr_capture *capture = reader->capture, own = { 0 };
	bool same;
	int err;

	if (!capture->lane_count)
		return aiectr_metadata_read(&reader->dump->file, capture);
	err = aiectr_metadata_read(&reader->dump->file, &own);
	same = own.lane_count == capture->lane_count && !strcmp(own.seal, capture->seal);
	aiectr_for_each_lane(lane, &own)
		same &= same_reads(lane, aiectr_capture_lane(capture, lane->group));
	aiectr_capture_clear(&own);
	return err || same ? err :
			     aiectr_dump_mismatch(reader->dump, "its own metadata is different");
}

static int take_line(struct reader *reader, char *line)
{
	char *end = line + strspn(line, NAME_CHARS), *sign = end + strspn(end, AIECTR_BLANKS);

	if (aiectr_metadata_begins(line))
		return take_metadata(reader);
	reader->ended |= strstr(line, "exit(") && *line != '#';
	if (end == line || *sign != '=')
		return 0;
	*end = '\0';
	reader->has_variables = true;
	return take_variable(reader, line, sign + 1 + strspn(sign + 1, AIECTR_BLANKS));
}

static int read_dump(struct aiectr_input *dump)
{
	struct reader reader = { .dump = dump, .capture = dump->capture };
	char *line;

	while ((line = aiectr_whole_file_line(&dump->file))) {
		if (take_line(&reader, line))
			return -1;
	}
	if (!reader.has_variables && !reader.ended)
		return aiectr_bad_input(
			"%s does not begin with { or [, as JSON does, and has no NAME = VALUE, as a Python dump does; expected a dtrace dump or an mlir-aie trace",
			dump->file.path);
	if (!dump->capture->lane_count)
		return lacks_metadata(&reader);
	/* Without its end, the dump may have lost digits of its last number. */
	if (!reader.ended)
		return aiectr_line_fail(
			&dump->file,
			"the file ends; expected sys.exit(0), as in a Python dump. Is it truncated?");
	return end_run(&reader);
}

const struct aiectr_importer aiectr_python_dump_importer = {
	.name = AIECTR_DUMP_NAME,
	.max_mib = AIECTR_DUMP_MAX_MIB,
	.read = read_dump,
};
