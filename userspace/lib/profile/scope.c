// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes and frees scopes, and names their kinds and parts. */

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "profile/scope.h"

const char *const aiectr_core_count_events[AIECTR_CORE_COUNTS] = {
	[AIECTR_COUNT_VECTOR] = "instr_vector",
	[AIECTR_COUNT_MEMORY_STALL] = "memory_stall",
	[AIECTR_COUNT_LOCK_STALL] = "lock_stall",
	[AIECTR_COUNT_STREAM_STALL] = "stream_stall",
	[AIECTR_COUNT_CASCADE_STALL] = "cascade_stall",
	[AIECTR_COUNT_CALLS] = "pc_1",
	[AIECTR_COUNT_WAITS] = "group_stall",
};

struct aiectr_scope_core aiectr_scope_core_of(struct aiectr_tile tile)
{
	struct aiectr_scope_core core = {
		.tile = tile,
		.cycles = NAN,
		.coverage = 1,
		.compute_share = NAN,
		.window_share = NAN,
		.stall_share = NAN,
	};

	for (int count = 0; count < AIECTR_CORE_COUNTS; count++)
		core.counts[count] = NAN;
	return core;
}

struct aiectr_scope aiectr_scope_of(enum aiectr_scope_kind kind, const char *name, const char *id)
{
	static const struct aiectr_scope_traffic unknown = {
		.ddr_load = NAN,
		.bytes = NAN,
		.tensor_bytes = NAN,
	};

	return (struct aiectr_scope){
		.kind = kind,
		.name = name,
		.id = id,
		.count = NAN,
		.ns = NAN,
		.coverage = NAN,
		.core = aiectr_scope_core_of((struct aiectr_tile){ 0 }),
		.idle_share = NAN,
		.peak_share = NAN,
		.kernel_peak_share = NAN,
		.measured = unknown,
		.planned = unknown,
		.phases = { .needed = NAN, .buffers_gain = NAN },
		.diagnosis = { .judgement = { AIECTR_VERDICT_NO_DATA, NAN, NAN },
			       .reason = "",
			       .speedups = { NAN, NAN, NAN, NAN, NAN } },
	};
}

const char *aiectr_scope_keep(struct aiectr_scope *scope, const char *text)
{
	char **kept = aiectr_append_item(&scope->texts.texts, &scope->texts.count, sizeof(char *));

	if (kept)
		*kept = aiectr_clean_copy(text);
	return kept && *kept ? *kept : "";
}

const char *aiectr_scope_text(struct aiectr_scope *scope, const char *format, ...)
{
	char text[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	return aiectr_scope_keep(scope, text);
}

const struct aiectr_finding *aiectr_scope_finding_named(const struct aiectr_scope *scope,
							const char *id)
{
	const struct aiectr_findings *findings = &scope->diagnosis.findings;

	for (size_t i = 0; i < findings->count; i++) {
		if (!strcmp(findings->items[i].id, id))
			return &findings->items[i];
	}
	return NULL;
}

void aiectr_scope_free(struct aiectr_scope *scope)
{
	free(scope->cores.items);
	free(scope->measured.list.items);
	free(scope->planned.list.items);
	free(scope->diagnosis.findings.items);
	aiectr_messages_free(&scope->diagnosis.advice);
	aiectr_messages_free(&scope->texts);
}

void aiectr_scopes_add(struct aiectr_scopes *scopes, struct aiectr_scope *scope)
{
	if (aiectr_append_item(&scopes->items, &scopes->count, sizeof(struct aiectr_scope *)))
		scopes->items[scopes->count - 1] = scope;
}

void aiectr_format_id(char *id, const char *name)
{
	for (; *name; name++) {
		unsigned char letter = *name | 0x20;
		bool plain = (letter >= 'a' && letter <= 'z') || (*name >= '0' && *name <= '9') ||
			     letter >= 0x80;

		*id++ = (char)(plain ? *name : '_');
	}
	*id = '\0';
}

const char *aiectr_scope_kind_name(enum aiectr_scope_kind kind)
{
	static const char *const names[] = {
		[AIECTR_SCOPE_RUN] = "run",   [AIECTR_SCOPE_REGION] = "region",
		[AIECTR_SCOPE_COPY] = "copy", [AIECTR_SCOPE_LAYER] = "layer",
		[AIECTR_SCOPE_CORE] = "core", [AIECTR_SCOPE_MEMTILE] = "memtile",
		[AIECTR_SCOPE_SHIM] = "shim",
	};

	return names[kind];
}

const char *aiectr_load_source_name(enum aiectr_load_source source)
{
	static const char *const names[AIECTR_LOAD_SOURCES] = {
		[AIECTR_LOAD_FROM_WAITS] = "wait_share",
		[AIECTR_LOAD_STATIC] = "static",
		[AIECTR_LOAD_MEASURED] = "measured",
	};

	return names[source];
}

const char *aiectr_scope_load_source(const struct aiectr_scope *scope)
{
	return aiectr_scope_has_verdict(scope) ?
		       aiectr_load_source_name(scope->diagnosis.load_source) :
		       NULL;
}

static const struct {
	const char *id;
	const char *name;
} time_parts[AIECTR_TIME_PARTS] = {
	[AIECTR_TIME_VECTOR] = { "vector", "vector instructions" },
	[AIECTR_TIME_CONFLICTS] = { "bank_conflicts", "bank conflicts" },
	[AIECTR_TIME_COMPUTE] = { "other_compute", "other compute" },
	[AIECTR_TIME_WRAPPER] = { "outside_kernel", "code outside the kernel" },
	[AIECTR_TIME_LOCK] = { "lock_stall", "waiting for a lock" },
	[AIECTR_TIME_STREAM] = { "stream_stall", "waiting for a stream" },
	[AIECTR_TIME_CASCADE] = { "cascade_stall", "waiting for the cascade" },
	[AIECTR_TIME_REST] = { "rest", "not told apart" },
};

const char *aiectr_time_part_id(enum aiectr_time_part part)
{
	return time_parts[part].id;
}

const char *aiectr_time_part_name(enum aiectr_time_part part)
{
	return time_parts[part].name;
}
