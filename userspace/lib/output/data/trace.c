// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Writes trace events. A trace can have millions of them, so they are not built into a JSON tree. */

#include <math.h>
#include <stdlib.h>

#include "output/data/trace.h"
#include "output/render.h"
#include "profile/queries.h"
#include "profile/resources.h"

/* The format's unit is the microsecond. */
static void put_time(FILE *stream, const char *key, u64 ns)
{
	fprintf(stream, ",\"%s\":%llu.%03llu", key, ns / 1000, ns % 1000);
}

/* A JSON object that is being written. @comma goes before the next member. */
struct object {
	FILE *stream;
	const char *comma;
};

static void put_key(struct object *object, const char *key)
{
	fputs(object->comma, object->stream);
	aiectr_put_quoted(object->stream, key);
	fputc(':', object->stream);
	object->comma = ",";
}

/* Writes a member whose key is @prefix and @name, unless @value is unknown. */
static void put_number(struct object *object, const char *prefix, const char *name, double value)
{
	char key[AIECTR_MESSAGE_SIZE];

	if (!isfinite(value))
		return;
	snprintf(key, sizeof(key), "%s%s", prefix, name);
	put_key(object, key);
	fputs(aiectr_number_word(value).text, object->stream);
}

static void put_scope(struct object *object, const struct aiectr_scope *scope)
{
	static const char *const times[] = { "working_time", "launch_time", "idle_time",
					     "time_per_run" };
	const struct aiectr_diagnosis *diagnosis = &scope->diagnosis;
	struct aiectr_resources resources = aiectr_resources_of(scope);

	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		put_key(object, aiectr_word_of("finding.%s", diagnosis->findings.items[i].id).text);
		fputs("true", object->stream);
	}
	for (enum aiectr_what_if change = 0; change < AIECTR_CHANGES; change++)
		put_number(object, "speedup.", aiectr_what_if_name(change),
			   diagnosis->speedups[change]);
	for (size_t i = 0; i < resources.count; i++)
		put_number(object, "busy_share.", resources.items[i].name,
			   resources.items[i].busy_share);
	for (size_t i = 0; scope->kind == AIECTR_SCOPE_RUN && i < ARRAY_SIZE(times); i++)
		put_number(object, times[i], "_s", aiectr_scope_value(scope, times[i]));
	free(resources.items);
}

/* Writes the last member of an event or of the trace, and closes that object. */
static void put_details(FILE *stream, const char *key, const struct aiectr_trace_detail *detail,
			const struct aiectr_scope *scope)
{
	struct object object = { .stream = stream, .comma = "" };

	fprintf(stream, ",\"%s\":{", key);
	for (; detail && detail->key; detail++) {
		if (detail->text) {
			put_key(&object, detail->key);
			aiectr_put_quoted(stream, detail->text);
		} else {
			put_number(&object, "", detail->key, detail->number);
		}
	}
	if (scope)
		put_scope(&object, scope);
	fputs("}}", stream);
}

static void begin_event(struct aiectr_trace *trace, char phase, enum aiectr_trace_group group,
			u32 thread, const char *name)
{
	fprintf(trace->stream,
		"%s\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%u,\"name\":", trace->events++ ? "," : "",
		phase, group, thread);
	aiectr_put_quoted(trace->stream, name);
}

void aiectr_trace_begin(struct aiectr_trace *trace, FILE *stream, u64 offset_ns)
{
	*trace = (struct aiectr_trace){ .stream = stream, .offset_ns = offset_ns };
	fputs("{\"traceEvents\":[", stream);
}

static void put_name(struct aiectr_trace *trace, const char *name)
{
	put_details(trace->stream, "args",
		    (const struct aiectr_trace_detail[]){ { "name", .text = name }, { 0 } }, NULL);
}

void aiectr_trace_group(struct aiectr_trace *trace, enum aiectr_trace_group group, const char *name)
{
	begin_event(trace, 'M', group, group, "process_name");
	put_name(trace, name);
}

void aiectr_trace_thread(struct aiectr_trace *trace, enum aiectr_trace_group group, u32 thread,
			 const char *name)
{
	begin_event(trace, 'M', group, thread, "thread_name");
	put_name(trace, name);
}

void aiectr_trace_slice(struct aiectr_trace *trace, const struct aiectr_trace_slice *slice)
{
	begin_event(trace, 'X', slice->group, slice->thread, slice->name);
	fputs(",\"cat\":", trace->stream);
	aiectr_put_quoted(trace->stream, slice->category);
	put_time(trace->stream, "ts", trace->offset_ns + slice->begin_ns);
	put_time(trace->stream, "dur", slice->end_ns - slice->begin_ns);
	put_details(trace->stream, "args", slice->details, slice->scope);
}

void aiectr_trace_counter(struct aiectr_trace *trace, const char *name, const char *unit, u64 ns,
			  double value)
{
	begin_event(trace, 'C', AIECTR_TRACE_ARRAY, AIECTR_TRACE_ARRAY, name);
	put_time(trace->stream, "ts", trace->offset_ns + ns);
	put_details(trace->stream, "args",
		    (const struct aiectr_trace_detail[]){ { unit, .number = value }, { 0 } }, NULL);
}

int aiectr_trace_end(struct aiectr_trace *trace, const struct aiectr_trace_detail *metadata)
{
	/* There is no displayTimeUnit, since some releases of Perfetto take it for the unit of ts. */
	fputs("\n]", trace->stream);
	put_details(trace->stream, "metadata", metadata, NULL);
	fputc('\n', trace->stream);
	return aiectr_flush(trace->stream);
}
