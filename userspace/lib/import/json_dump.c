// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A JSON dump: an object of probes or, coalesced, of runs that each are that. A coalesced file can
 * have hundreds of megabytes, so json-c is handed one member at a time.
 */

#include <search.h>
#include <stdlib.h>

#include "import/dump.h"
#include "import/metadata.h"

struct reader {
	struct aiectr_input *dump;
	struct json_tokener *tokener;
	const char *next;
	/*
	 * A tsearch() tree of the probes by key. hsearch() hashes only a key's start, which all
	 * have in common.
	 */
	void *probes;
	/* The run of a file that is not coalesced; AIECTR_NONE until it has a probe. */
	u32 only_run;
	size_t matched_runs;
	size_t mismatched_runs;
	char first_mismatch[AIECTR_MESSAGE_SIZE];
};

static int by_key(const void *left, const void *right)
{
	const struct aiectr_jprobe *a = left, *b = right;

	return strcmp(a->key, b->key);
}

static int index_probes(struct reader *reader)
{
	aiectr_for_each_lane(lane, reader->dump->capture) {
		for (size_t i = 0; i < lane->probe_count; i++) {
			struct aiectr_jprobe **kept = tsearch(&lane->probes[i], &reader->probes,
							      by_key);

			if (!kept)
				return aiectr_fail(ENOMEM, "out of memory");
			if (*kept != &lane->probes[i])
				return aiectr_bad_input("%s has the probe %.200s twice; expected it once",
							reader->dump->ct_path, (*kept)->key);
		}
	}
	return 0;
}

static struct aiectr_lane *lane_of(const struct aiectr_capture *capture,
				   const struct aiectr_jprobe *probe)
{
	aiectr_for_each_lane(lane, capture) {
		if ((uintptr_t)probe - (uintptr_t)lane->probes < lane->probe_count * sizeof(*probe))
			return lane;
	}
	return NULL;
}

static int read_value(const struct reader *reader, const char *key, const char *name,
		      struct json_object *value, u64 *number)
{
	struct aiectr_json node = { .file = reader->dump->file.path, .value = value };

	*number = json_object_get_int64(value);
	if (json_object_is_type(value, json_type_int) && *number <= U32_MAX)
		return 0;
	snprintf(node.path, sizeof(node.path), "%.120s.%.20s", key, name);
	return aiectr_json_whole(&node, 0, U32_MAX, number);
}

static int read_firing(struct reader *reader, const char *key, struct json_object *variables,
		       const struct aiectr_lane *lane, struct aiectr_firing *firing)
{
	struct json_object_iter variable;
	size_t reads = 0, unnumbered = 0;
	u64 time = U64_MAX;

	json_object_object_foreachC(variables, variable) {
		u64 *place;
		u32 number = 0;

		unnumbered += !strcmp(variable.key, "_");
		if (!strcmp(variable.key, "_") ||
		    aiectr_name_has_number(variable.key, "_", &number)) {
			if (number >= lane->read_count)
				return aiectr_dump_mismatch(reader->dump,
							    "%.200s has %s; expected %zu counters",
							    key, variable.key, lane->read_count);
			place = &firing->values[number];
			reads++;
		} else if (aiectr_name_has_number(variable.key, "ts_", &number) &&
			   number == lane->group) {
			place = &time;
		} else {
			continue;
		}
		if (read_value(reader, key, variable.key, variable.val, place))
			return -1;
	}
	firing->time = (u32)time;
	if (unnumbered && lane->read_count > 1)
		return aiectr_bad_input(
			"%s: each counter was read into _, and JSON keeps only the last; set dtrace_output_json_format = false, and import the Python dump",
			reader->dump->file.path);
	if (time == U64_MAX || reads != lane->read_count)
		return aiectr_dump_mismatch(reader->dump,
					    "%.200s has %zu counters%s; expected %zu, and ts_%u",
					    key, reads,
					    time == U64_MAX ? " and no such timestamp" : "",
					    lane->read_count, lane->group);
	return 0;
}

/* A probe that somebody has added by hand is passed over, unless it has a group's timestamp. */
static int read_other(struct reader *reader, const char *key, struct json_object *variables)
{
	struct json_object_iter variable;
	u32 group;

	json_object_object_foreachC(variables, variable) {
		if (aiectr_starts_with(key, "jprobe:") &&
		    aiectr_name_has_number(variable.key, "ts_", &group))
			return aiectr_dump_mismatch(reader->dump, "that has no probe %.200s", key);
		if (aiectr_dump_note_variable(reader->dump, variable.key))
			return -1;
	}
	return 0;
}

static int expect_object(const struct reader *reader, const char *key, struct json_object *value)
{
	struct aiectr_json node = { .file = reader->dump->file.path, .value = value };

	snprintf(node.path, sizeof(node.path), "%s", key);
	if (json_object_is_type(value, json_type_object))
		return 0;
	return aiectr_json_unexpected(&node, "an object, as a dtrace dump has for each probe");
}

static struct aiectr_jprobe **find_probe(const struct reader *reader, const char *key)
{
	const char *top_file = reader->dump->capture->top_file;
	char renamed[AIECTR_MESSAGE_SIZE];

	if (*top_file && aiectr_starts_with(key, AIECTR_TOP_PROBE)) {
		snprintf(renamed, sizeof(renamed), "jprobe:%s:%s", top_file,
			 key + strlen(AIECTR_TOP_PROBE));
		key = renamed;
	}
	return tfind(&(struct aiectr_jprobe){ .key = (char *)key }, &reader->probes, by_key);
}

static int read_probe(struct reader *reader, u32 run, const char *key, struct json_object *variables)
{
	struct aiectr_capture *capture = reader->dump->capture;
	struct aiectr_firing *firing;
	struct aiectr_lane *lane;
	struct aiectr_jprobe **found;

	if (expect_object(reader, key, variables))
		return -1;
	found = find_probe(reader, key);
	if (!found)
		return read_other(reader, key, variables);
	lane = lane_of(capture, *found);
	firing = aiectr_lane_add_firing(capture, lane);
	if (!firing)
		return aiectr_bad_input("%s: %s", reader->dump->file.path, aiectr_error_message());
	firing->run = run;
	firing->probe = *found - lane->probes;
	return read_firing(reader, key, variables, lane, firing);
}

/*
 * A context may run several designs, each under its own CT file, so a run that does not match is
 * only left out.
 */
static int read_run(struct reader *reader, struct json_object *probes)
{
	struct aiectr_capture *capture = reader->dump->capture;
	struct json_object_iter probe;

	json_object_object_foreachC(probes, probe) {
		if (!read_probe(reader, capture->run_count, probe.key, probe.val))
			continue;
		if (!aiectr_error_is_input() || capture->value_count > AIECTR_MAX_VALUES)
			return -1;
		if (!reader->mismatched_runs++)
			snprintf(reader->first_mismatch, sizeof(reader->first_mismatch), "%s",
				 aiectr_error_message());
		aiectr_for_each_lane(lane, capture)
			aiectr_lane_drop_run(lane, capture->run_count);
		return 0;
	}
	capture->run_count++;
	reader->matched_runs++;
	return 0;
}

static bool holds_objects(struct json_object *object)
{
	const struct lh_entry *first = lh_table_head(json_object_get_object(object));

	return first && json_object_is_type(lh_entry_v(first), json_type_object);
}

static int read_member(struct reader *reader, const char *key, struct json_object *value)
{
	if (expect_object(reader, key, value))
		return -1;
	if (holds_objects(value) || aiectr_starts_with(key, "dtrace_dump"))
		return read_run(reader, value);
	if (reader->only_run == AIECTR_NONE)
		reader->only_run = reader->dump->capture->run_count++;
	return read_probe(reader, reader->only_run, key, value);
}

static int syntax_error(struct reader *reader, const char *cause)
{
	struct aiectr_whole_file *file = &reader->dump->file;

	file->line = 1;
	for (const char *at = file->rest; at < reader->next; at++)
		file->line += *at == '\n';
	return aiectr_line_fail(file, "not valid JSON: %s%s", cause,
				*reader->next ? "" : ". Is the file truncated?");
}

static int parse_value(struct reader *reader, struct json_object **value)
{
	const struct aiectr_whole_file *file = &reader->dump->file;
	size_t left = file->bytes + file->size - reader->next, used;
	enum json_tokener_error error;

	json_tokener_reset(reader->tokener);
	errno = 0;
	*value = json_tokener_parse_ex(reader->tokener, reader->next, (int)left + 1);
	/* Before 0.17, json-c reports a lack of memory only through errno. */
	if (errno == ENOMEM)
		return aiectr_fail(ENOMEM, "%s: out of memory", file->path);
	error = json_tokener_get_error(reader->tokener);
	used = json_tokener_get_parse_end(reader->tokener);
	reader->next += used < left ? used : left;
	return error ? syntax_error(reader, json_tokener_error_desc(error)) : 0;
}

static bool accept(struct reader *reader, char expected)
{
	reader->next += strspn(reader->next, AIECTR_SPACE);
	if (*reader->next != expected)
		return false;
	reader->next += expected != '\0';
	return true;
}

static int next_member(struct reader *reader)
{
	struct json_object *key = NULL, *value = NULL;
	int err = parse_value(reader, &key);

	if (!err && !(json_object_is_type(key, json_type_string) && accept(reader, ':')))
		err = syntax_error(reader, "expected a key and a colon");
	if (!err)
		err = parse_value(reader, &value);
	if (!err)
		err = read_member(reader, json_object_get_string(key), value);
	json_object_put(key);
	json_object_put(value);
	return err;
}

static int read_members(struct reader *reader)
{
	struct aiectr_input *dump = reader->dump;

	accept(reader, '{');
	for (bool first = true; !accept(reader, '}'); first = false) {
		if (!first && !accept(reader, ','))
			return syntax_error(reader, "expected , or }");
		if (next_member(reader))
			return -1;
	}
	if (!accept(reader, '\0'))
		return syntax_error(reader, "more follows the object");

	if (reader->mismatched_runs && !reader->matched_runs)
		return aiectr_bad_input("%s", reader->first_mismatch);
	if (reader->mismatched_runs)
		aiectr_messages_add(&dump->capture->warnings,
				    "%zu of %zu runs left out; the first: %s",
				    reader->mismatched_runs,
				    reader->mismatched_runs + reader->matched_runs,
				    reader->first_mismatch);
	/* An empty object is a run in which no probe fired. */
	dump->capture->run_count += !reader->matched_runs && reader->only_run == AIECTR_NONE;
	return 0;
}

static int read_dump(struct aiectr_input *dump)
{
	struct reader reader = { .dump = dump, .next = dump->file.rest, .only_run = AIECTR_NONE };
	int err;

	if (!dump->ct_path)
		return aiectr_bad_input(
			"%s: its CT file is missing, and a JSON dump does not say which counters it holds. Give that file with --ct: the one from 'aiectr dtrace', or AMD's aie_dtrace_ctx_*.ct beside the dump",
			dump->file.path);
	reader.tokener = json_tokener_new();
	if (!reader.tokener)
		return aiectr_fail(ENOMEM, "%s: out of memory", dump->file.path);
	json_tokener_set_flags(reader.tokener,
			       JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
	err = index_probes(&reader) || read_members(&reader) ? -1 : 0;
	tdestroy(reader.probes, aiectr_keep);
	json_tokener_free(reader.tokener);
	return err;
}

static bool is_json_object(const char *text)
{
	return *text == '{';
}

const struct aiectr_importer aiectr_json_dump_importer = {
	.name = AIECTR_DUMP_NAME,
	.max_mib = AIECTR_DUMP_MAX_MIB,
	.recognises = is_json_object,
	.read = read_dump,
};
