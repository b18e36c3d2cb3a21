// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes and frees scopes. */

#include <math.h>
#include <stdlib.h>

#include "profile/scope.h"

struct aiectr_scope aiectr_scope_of(enum aiectr_scope_kind kind, const char *name, const char *id)
{
	return (struct aiectr_scope){
		.kind = kind,
		.name = name,
		.id = id,
		.count = NAN,
		.ns = NAN,
		.coverage = NAN,
		.core = { .compute_share = NAN, .window_share = NAN, .stall_share = NAN },
		.diagnosis = { .judgement = { AIECTR_RULE_NO_DATA, NAN, NAN } },
	};
}

void aiectr_scope_free(struct aiectr_scope *scope)
{
	free(scope->diagnosis.findings.items);
	aiectr_messages_free(&scope->diagnosis.advice);
}

void aiectr_scopes_add(struct aiectr_scopes *scopes, struct aiectr_scope *scope)
{
	if (aiectr_append_item(&scopes->items, &scopes->count, sizeof(struct aiectr_scope *)))
		scopes->items[scopes->count - 1] = scope;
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
