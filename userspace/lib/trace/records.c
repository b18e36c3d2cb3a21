// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Streams the records of the Trace Event Format: an array, alone or as an object's "traceEvents".
 * json-c can only build trees, which is too slow even for one record at a time.
 */

#include <ctype.h>
#include <json.h>
#include <sys/param.h>

#include "trace/records.h"
#include "trace/trace.h"

#define MAX_DEPTH 32
/* An escape takes up to six bytes for each byte of a field. */
#define TEXT_SIZE (6 * AIECTR_FIELD_SIZE)

/* A JSON value's role, given by its position. Lower numbers are enum aiectr_record_field. */
enum role {
	ROOT = AIECTR_RECORD_FIELDS,
	LIST,
	RECORD,
	ARGS,
	IGNORED,
};

static const struct {
	u8 parent;
	u8 role;
	const char *key;
} members[] = {
	{ RECORD, AIECTR_FIELD_NAME, "name" },
	{ RECORD, AIECTR_FIELD_PHASE, "ph" },
	{ RECORD, AIECTR_FIELD_TIME, "ts" },
	{ RECORD, AIECTR_FIELD_PROCESS, "pid" },
	{ RECORD, ARGS, "args" },
	{ ARGS, AIECTR_FIELD_ARGS_NAME, "name" },
	{ ARGS, AIECTR_FIELD_ARGS_PC, "pc" },
	{ ROOT, LIST, "traceEvents" },
};

struct reader {
	struct aiectr_whole_file *file;
	const char *at;
	bool is_unreadable;
	/* The start of the latest string or number. */
	char text[TEXT_SIZE];
	size_t length;
	struct aiectr_trace_record record;
	aiectr_trace_record_fn *take;
	void *context;
};

static char next_part(struct reader *reader)
{
	struct aiectr_whole_file *file = reader->file;

	if (reader->is_unreadable || reader->at != file->bytes + file->size)
		return '\0';
	reader->is_unreadable = aiectr_whole_file_next_part(file, AIECTR_TRACE_MAX_MIB);
	reader->at = file->bytes;
	if (reader->is_unreadable)
		return '\0';
	return *reader->at;
}

static inline char peek(struct reader *reader)
{
	if (*reader->at)
		return *reader->at;
	return next_part(reader);
}

static inline char skip_space(struct reader *reader)
{
	char next;

	for (; (next = peek(reader)) == ' ' || next == '\n' || next == '\r' || next == '\t';
	     reader->at++)
		reader->file->line += next == '\n';
	return next;
}

static int unexpected(struct reader *reader, const char *expected)
{
	if (reader->is_unreadable)
		return -1;
	if (!reader->file->size)
		return aiectr_line_fail(reader->file,
					"not valid JSON: it ends here; expected %s. Is it truncated?",
					expected);
	return aiectr_line_fail(reader->file, "not valid JSON: found '%.*s'; expected %s",
				(int)MIN(strcspn(reader->at, "\r\n"), 20), reader->at, expected);
}

static inline void keep(struct reader *reader, char byte)
{
	reader->text[reader->length] = byte;
	reader->length += reader->length < TEXT_SIZE - 1;
	reader->at++;
}

/* Text that is too long for a field, or has a bad escape, stays as it is. */
static void unescape(struct reader *reader)
{
	char quoted[TEXT_SIZE + 2];
	struct json_object *string;

	snprintf(quoted, sizeof(quoted), "\"%s\"", reader->text);
	string = json_tokener_parse(quoted);
	if (string)
		reader->length = snprintf(reader->text, TEXT_SIZE, "%s",
					  json_object_get_string(string));
	json_object_put(string);
}

static int read_string(struct reader *reader, bool is_needed)
{
	bool has_escape = false;
	char next;

	reader->length = 0;
	for (reader->at++; (next = peek(reader)) != '"'; keep(reader, next)) {
		if (next == '\\') {
			has_escape = true;
			keep(reader, next);
			next = peek(reader);
		}
		if (!next)
			return unexpected(reader, "the end of a string");
	}
	reader->at++;
	reader->text[reader->length] = '\0';
	if (has_escape && is_needed)
		unescape(reader);
	return 0;
}

/* Reads a number, true, false or null. */
static int read_word(struct reader *reader)
{
	bool is_whole = true;
	char next, *end;

	reader->length = 0;
	for (; isalnum((u8)(next = peek(reader))) || next == '-' || next == '+' || next == '.';
	     keep(reader, next))
		is_whole &= next >= '0' && next <= '9';
	reader->text[reader->length] = '\0';
	if (!reader->length || !next)
		return unexpected(reader, "a value");
	if (is_whole || !strcmp(reader->text, "true") || !strcmp(reader->text, "false") ||
	    !strcmp(reader->text, "null"))
		return 0;
	strtod(reader->text, &end);
	if (!*end)
		return 0;
	return aiectr_line_fail(reader->file, "not valid JSON: found %.20s; expected a value",
				reader->text);
}

/* Returns the role of the value that follows, or -1. */
static int read_key(struct reader *reader, int parent)
{
	if (skip_space(reader) != '"')
		return unexpected(reader, "a key in double quotes");
	if (read_string(reader, parent != IGNORED))
		return -1;
	if (skip_space(reader) != ':')
		return unexpected(reader, "a colon");
	reader->at++;
	for (size_t i = 0; i < ARRAY_SIZE(members); i++) {
		if (members[i].parent == parent && *members[i].key == *reader->text &&
		    !strcmp(members[i].key, reader->text))
			return members[i].role;
	}
	return IGNORED;
}

static int read_value(struct reader *reader, int role, int depth);

static int read_record(struct reader *reader, int depth)
{
	struct aiectr_trace_record *record = &reader->record;

	record->is_object = skip_space(reader) == '{';
	for (int field = 0; field < AIECTR_RECORD_FIELDS; field++)
		record->fields[field][0] = '\0';
	if (read_value(reader, RECORD, depth))
		return -1;
	if (reader->take(record, reader->context))
		return aiectr_trace_blame(reader->file->path);
	record->index++;
	return 0;
}

/* Reads an array or an object, which the byte @last ends. */
static int read_items(struct reader *reader, int role, int depth, char last)
{
	if (depth > MAX_DEPTH)
		return aiectr_line_fail(reader->file, "nested deeper than the limit of %d",
					MAX_DEPTH);
	reader->at++;
	for (bool more = skip_space(reader) != last; more; reader->at += more) {
		int item = last == '}' ? read_key(reader, role) : IGNORED;

		if (item < 0 || (last == ']' && (role == ROOT || role == LIST) ?
					 read_record(reader, depth) :
					 read_value(reader, item, depth)))
			return -1;
		more = skip_space(reader) == ',';
	}
	if (*reader->at != last)
		return unexpected(reader, last == '}' ? "a comma or }" : "a comma or ]");
	reader->at++;
	return 0;
}

static int read_value(struct reader *reader, int role, int depth)
{
	char first = skip_space(reader);
	bool is_field = role < AIECTR_RECORD_FIELDS;

	if (first == '{' || first == '[')
		return read_items(reader, role, depth + 1, first == '{' ? '}' : ']');
	if (first == '"' ? read_string(reader, is_field) : read_word(reader))
		return -1;
	/* A copy of a fixed size is the fastest. Null leaves the field empty. */
	if (is_field && first != 'n')
		memcpy(reader->record.fields[role], reader->text, AIECTR_FIELD_SIZE - 1);
	return 0;
}

int aiectr_trace_read_records(struct aiectr_whole_file *file, aiectr_trace_record_fn *take,
			      void *context)
{
	struct reader reader = { .file = file, .at = file->bytes, .take = take, .context = context };

	file->line = 1;
	if (read_value(&reader, ROOT, 0))
		return -1;
	skip_space(&reader);
	return file->size || reader.is_unreadable ? unexpected(&reader, "the end of the file") : 0;
}
