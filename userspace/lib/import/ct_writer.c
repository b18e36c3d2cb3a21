// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Writes a CT file, in the layout of AMD's own. Its register writes are the engine's. */

#include <stdlib.h>

#include "device/dry.h"
#include "import/ct_writer.h"
#include "import/metadata.h"

/* AMD's parser matches a header with a recursive regular expression, so keep headers short. */
#define MAX_LINES_IN_HEADER 256
#define MARKS_IN_LINE	    16
/* A placeholder for the file's hash, until the whole text is known. See seal(). */
#define BLANK_SEAL  AIECTR_SEAL_PREFIX "00000000"
#define SEAL_DIGITS 8

struct writer {
	const struct aiectr_script *script;
	const struct aiectr_layout *layout;
	FILE *stream;
	/* The tile of the latest write, as its address without the offset. */
	u32 tile;
};

typedef void assignment_visitor(const struct writer *writer, const struct aiectr_site *site,
				const struct aiectr_assignment *assignment, size_t index);

/* A file that no probe can name by its own name is taken to be the top-level one. */
const char *aiectr_mark_file(const struct aiectr_mark *mark)
{
	const char *name = basename(mark->path);

	return mark->outermost && name[strspn(name, AIECTR_PROBE_FILE_CHARS)] ? AIECTR_TOP_FILE :
										name;
}

/* The cores come first, so that they are read closest to the timestamp. */
static void visit_assignments(const struct writer *writer,
			      const struct aiectr_controller *controller, assignment_visitor *visit)
{
	static const unsigned int kinds[] = { AIECTR_MODULE_CORE, AIECTR_MODULE_MEMTILE,
					      AIECTR_MODULE_SHIM };
	size_t index = 0;

	for (size_t kind = 0; kind < ARRAY_SIZE(kinds); kind++) {
		aiectr_for_each_site(site, writer->layout) {
			if (site->kind != kinds[kind] ||
			    site->tile.column < controller->first_column ||
			    site->tile.column >= controller->end_column)
				continue;
			for (size_t i = 0; i < site->assignment_count; i++)
				visit(writer, site, &site->assignments[i], index++);
		}
	}
}

static void write_register(void *data, u32 address, u32 value)
{
	struct writer *writer = data;
	u32 tile = address >> AIECTR_ROW_SHIFT;

	if (tile != writer->tile)
		fprintf(writer->stream, "    # column %u, row %u\n", address >> AIECTR_COLUMN_SHIFT,
			tile % AIECTR_MAX_ROWS);
	writer->tile = tile;
	fprintf(writer->stream, "    write_reg(0x%010x, 0x%08x)\n", address, value);
}

static int write_registers(struct writer *writer)
{
	struct aiectr_request requests[AIECTR_FIRST_TURN];

	for (size_t group = 0; group < ARRAY_SIZE(requests); group++)
		requests[group] = aiectr_group_request(&writer->layout->groups[group]);
	return aiectr_dry_run(&writer->layout->info, requests, ARRAY_SIZE(requests), write_register,
			      writer);
}

/* Returns which of a shim's channels @request counts the running cycles of, or -1. */
static int running_port(const struct aiectr_site *site, int request)
{
	const struct aiectr_event_request *event = &site->requests[request];

	return event->role == AIECTR_ROLE_RUNNING ? (int)event->port : -1;
}

static const char *event_name(const struct aiectr_site *site, int request)
{
	const struct aiectr_event_request *event = &site->requests[request];

	if (event->role == AIECTR_ROLE_RUNNING)
		return "r";
	if (event->role && event->group == AIECTR_GROUP_WAITS)
		return event->role == AIECTR_ROLE_WAITS ? "wait_cycles" : "active_cycles";
	return event->name;
}

static void describe_read(const struct writer *writer, const struct aiectr_site *site,
			  const struct aiectr_assignment *assignment, size_t index)
{
	static const char *const directions[] = { "\"i\"", "\"o\"" };
	struct json_object *event = json_object_new_string(event_name(site, assignment->request));
	int port = running_port(site, assignment->request);

	fprintf(writer->stream,
		"%s\n#     {\"col\": %u, \"row\": %u, \"ctr\": %u, \"ch\": %d, \"mod\": \"%s\", \"dir\": %s, \"event\": %s}",
		index ? "," : "", site->tile.column, aiectr_site_physical_row(writer->layout, site),
		assignment->counter, port < 0 ? 0 : port % AIECTR_SHIM_CHANNELS,
		aiectr_module_tags[assignment->module],
		port < 0 ? "null" : directions[port / AIECTR_SHIM_CHANNELS],
		json_object_to_json_string(event));
	json_object_put(event);
}

static void list_marks(const struct writer *writer, const struct aiectr_controller *controller)
{
	const struct aiectr_marks *marks = writer->script->marks;
	size_t listed = 0;

	fprintf(writer->stream, "%s\n#     {\"group\": %u, \"uc\": %u, \"marks\": [",
		controller > writer->script->controllers ? "," : "", controller->group,
		controller->number);
	for (size_t i = 0; i < marks->count; i++) {
		if (marks->items[i].controller != controller->number)
			continue;
		if (listed)
			fputs(listed % MARKS_IN_LINE ? ", " : ",\n#       ", writer->stream);
		fprintf(writer->stream, "%u", marks->items[i].id);
		listed++;
	}
	fputs("]}", writer->stream);
}

static void write_metadata(const struct writer *writer)
{
	FILE *stream = writer->stream;

	fputs("@blockopen\n# " AIECTR_METADATA_BEGIN "\n# {\n", stream);
	aiectr_for_each_controller(controller, writer->script) {
		fprintf(stream, "#   \"%u\": [", controller->group);
		visit_assignments(writer, controller, describe_read);
		fputs("\n#   ],\n", stream);
	}
	fprintf(stream, "#   \"%s\": {\"version\": %d, \"seal\": \"%s\", ", AIECTR_METADATA_KEY,
		AIECTR_METADATA_VERSION, BLANK_SEAL);
	if (writer->script->top_file)
		fprintf(stream, "\"top_file\": \"%s\", ", writer->script->top_file);
	if (writer->script->marks->at_jobs)
		fputs("\"at_jobs\": true, ", stream);
	fputs("\"controllers\": [", stream);
	aiectr_for_each_controller(controller, writer->script)
		list_marks(writer, controller);
	fputs("\n#   ]}\n# }\n# " AIECTR_METADATA_END "\n@blockclose\n", stream);
}

static void write_read(const struct writer *writer, const struct aiectr_site *site,
		       const struct aiectr_assignment *assignment, size_t index)
{
	fprintf(writer->stream, "    _%zu = read_reg(0x%010zx)\n", index,
		(site->tile.column << AIECTR_COLUMN_SHIFT) +
			(aiectr_site_physical_row(writer->layout, site) << AIECTR_ROW_SHIFT) +
			writer->layout->chip->modules[assignment->module].counter +
			assignment->counter * sizeof(u32));
}

static void write_actions(const struct writer *writer, const struct aiectr_controller *controller)
{
	fprintf(writer->stream, "\n{\n    ts_%u = timestamp32()\n", controller->group);
	visit_assignments(writer, controller, write_read);
	fputs("}\n", writer->stream);
}

/*
 * One header for @count marks of one file. dtrace drops each probe whose file name it does not know,
 * so the marks of a file that may be the top-level one get a header under either name.
 */
static void write_probe(const struct writer *writer, const struct aiectr_controller *controller,
			const struct aiectr_mark *first, const u32 *lines, size_t count)
{
	const char *const names[] = {
		aiectr_mark_file(first),
		first->outermost && writer->script->top_file ? AIECTR_TOP_FILE : NULL,
	};

	for (size_t name = 0; name < ARRAY_SIZE(names) && names[name]; name++) {
		fprintf(writer->stream, "\njprobe:%s:uc%u:line", names[name], controller->number);
		for (size_t i = 0; i < count; i++)
			fprintf(writer->stream, "%s%u", i ? "," : "", lines[i]);
		write_actions(writer, controller);
	}
}

static void write_probes(const struct writer *writer, const struct aiectr_controller *controller)
{
	const struct aiectr_marks *marks = writer->script->marks;
	const struct aiectr_mark *first = NULL;
	u32 lines[MAX_LINES_IN_HEADER];
	size_t count = 0;

	for (const struct aiectr_mark *mark = marks->items; mark < marks->items + marks->count;
	     mark++) {
		if (mark->controller != controller->number)
			continue;
		if (count && (count == ARRAY_SIZE(lines) || first->path != mark->path)) {
			write_probe(writer, controller, first, lines, count);
			count = 0;
		}
		first = count ? first : mark;
		lines[count++] = mark->line;
	}
	if (count)
		write_probe(writer, controller, first, lines, count);
}

/* With no controller named, begin and end are controller 0's, which is all that older parsers know. */
static void write_header(const struct writer *writer, const char *probe)
{
	u32 first = writer->script->controllers->number;

	fprintf(writer->stream, "\n%s", probe);
	if (first)
		fprintf(writer->stream, ":uc%u", first);
	fputs("\n{\n", writer->stream);
}

static int write_script(struct writer *writer)
{
	const struct aiectr_layout *layout = writer->layout;

	fprintf(writer->stream,
		"# For AMD's dtrace, from 'aiectr dtrace': %s, in a partition of %u columns.\n"
		"# It fits one build of the model. Keep it: 'aiectr import' needs it to read the dumps.\n",
		layout->metric ? layout->metric->name : "counts alone", layout->info.columns);
	write_header(writer, "begin");
	fputs("    ts_start = timestamp32()\n    " BLANK_SEAL " = timestamp32()\n", writer->stream);
	if (write_registers(writer))
		return -1;
	write_metadata(writer);
	fputs("}\n", writer->stream);
	aiectr_for_each_controller(controller, writer->script)
		write_probes(writer, controller);
	write_header(writer, "end");
	fputs("    ts_end = timestamp32()\n}\n", writer->stream);
	return 0;
}

/*
 * Two CT files can have the same probes and count different things. A variable that is named after
 * the text's hash, FNV-1a, lets each dump say which it is from.
 */
static void seal(char *text)
{
	char digits[SEAL_DIGITS + 1];
	u32 hash = 0x811c9dc5;

	for (const char *next = text; *next; next++)
		hash = (hash ^ (u8)*next) * 0x01000193;
	snprintf(digits, sizeof(digits), "%08x", hash);
	while ((text = strstr(text, BLANK_SEAL))) {
		text += strlen(AIECTR_SEAL_PREFIX);
		memcpy(text, digits, SEAL_DIGITS);
	}
}

char *aiectr_script_text(const struct aiectr_script *script)
{
	struct writer writer = { .script = script, .layout = script->layout, .tile = U32_MAX };
	char *text = NULL;
	size_t size;
	int err;

	writer.stream = open_memstream(&text, &size);
	err = writer.stream ? write_script(&writer) : 0;
	if (!writer.stream || (ferror(writer.stream) | fclose(writer.stream)))
		err = aiectr_fail(ENOMEM, "out of memory");
	if (err) {
		free(text);
		return NULL;
	}
	seal(text);
	return text;
}
