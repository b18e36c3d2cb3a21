// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>
#include <stdlib.h>

#include "output/data/json_scope.h"
#include "profile/queries.h"
#include "profile/resources.h"

void aiectr_put_method_shares(struct aiectr_writer to, const struct aiectr_scope_core *core)
{
	aiectr_put_real(to, "window_share", core->window_share);
	aiectr_put_real(to, "stall_share", core->stall_share);
	if (core->waits_inside || !isnan(core->window_share - core->stall_share))
		aiectr_put_bool(to, "waits_inside_window", core->waits_inside);
	else
		aiectr_put_null(to, "waits_inside_window");
}

void aiectr_put_figure(struct aiectr_writer to, const struct aiectr_scope *scope, const char *name)
{
	const struct aiectr_figure *figure = aiectr_scope_figure_named(scope, name);

	aiectr_put_real(to, name, figure ? figure->value : NAN);
}

static void put_verdict(struct aiectr_writer to, const struct aiectr_scope *scope)
{
	const struct aiectr_diagnosis *diagnosis = &scope->diagnosis;
	/* The run gives a reason for any verdict, and the other scopes only for having none. */
	const char *reason = scope->kind == AIECTR_SCOPE_RUN ? diagnosis->reason : scope->no_data;
	bool judged = aiectr_scope_has_verdict(scope);
	char rule[AIECTR_MESSAGE_SIZE];

	aiectr_format_rule(scope, rule, sizeof(rule));
	aiectr_put_text(to, "verdict", aiectr_verdict_name(diagnosis->verdict));
	aiectr_put_text(to, "reason", reason && *reason ? reason : NULL);
	aiectr_put_text(to, "rule", judged ? rule : NULL);
	aiectr_put_text(to, scope->kind == AIECTR_SCOPE_LAYER ? "tile" : "busiest_tile",
			judged ? aiectr_tile_word(scope->core.tile).text : NULL);
	aiectr_put_figure(to, scope, "compute_share");
	aiectr_put_figure(to, scope, "memory_load");
	aiectr_put_text(to, "memory_load_from", aiectr_scope_load_source(scope));
	aiectr_put_method_shares(to, &scope->core);
}

static void put_limiter(struct aiectr_writer to, const struct aiectr_diagnosis *diagnosis)
{
	struct aiectr_writer parts;

	aiectr_put_text(to, "id", diagnosis->limiter.id);
	aiectr_put_text(to, "name", diagnosis->limiter.name);
	aiectr_put_real(to, "share", diagnosis->limiter.share);
	aiectr_put_text(to, "evidence", diagnosis->limiter.evidence);
	parts = aiectr_put_object(to, "breakdown");
	for (int part = 0; part < AIECTR_TIME_PARTS; part++)
		aiectr_put_real(parts, aiectr_time_part_id(part), diagnosis->breakdown.parts[part]);
}

static void put_finding(struct aiectr_writer to, const struct aiectr_finding *finding)
{
	aiectr_put_text(to, "id", finding->id);
	aiectr_put_text(to, "title", finding->title);
	aiectr_put_real(to, "gain", finding->gain);
	aiectr_put_text(to, "symptom", finding->symptom);
	aiectr_put_text(to, "impact", finding->impact);
	aiectr_put_text(to, "remedy", finding->remedy);
	aiectr_put_text(to, "rule", finding->rule);
}

static void put_resources(struct aiectr_writer list, const struct aiectr_scope *scope)
{
	struct aiectr_resources resources = aiectr_resources_of(scope);

	for (size_t i = 0; i < resources.count; i++) {
		const struct aiectr_resource *resource = &resources.items[i];
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		aiectr_put_text(to, "name", resource->name);
		aiectr_put_text(to, "kind", resource->kind);
		aiectr_put_text(to, "tile", *resource->tile.text ? resource->tile.text : NULL);
		aiectr_put_real(to, "busy_share", resource->busy_share);
		for (int cause = 0; cause < AIECTR_CAUSES; cause++)
			aiectr_put_real(to, aiectr_cause_names[cause], resource->parts[cause]);
	}
	free(resources.items);
}

static void put_what_if(struct aiectr_writer list, const struct aiectr_scope *scope)
{
	enum aiectr_what_if changes[AIECTR_CHANGES];
	size_t count = aiectr_rank_changes(scope, changes);

	for (size_t i = 0; i < count; i++) {
		struct aiectr_writer to = aiectr_put_object(list, NULL);

		aiectr_put_text(to, "change", aiectr_what_if_name(changes[i]));
		aiectr_put_real(to, "speedup", scope->diagnosis.speedups[changes[i]]);
	}
}

void aiectr_put_scope(struct aiectr_writer to, const struct aiectr_scope *scope)
{
	const struct aiectr_diagnosis *diagnosis = &scope->diagnosis;
	struct aiectr_writer list;

	put_verdict(to, scope);
	put_resources(aiectr_put_array(to, "resources"), scope);
	put_what_if(aiectr_put_array(to, "what_if"), scope);
	if (diagnosis->limiter.id)
		put_limiter(aiectr_put_object(to, "top_limiter"), diagnosis);
	else
		aiectr_put_null(to, "top_limiter");
	list = aiectr_put_array(to, "findings");
	for (size_t i = 0; i < diagnosis->findings.count; i++)
		put_finding(aiectr_put_object(list, NULL), &diagnosis->findings.items[i]);
	aiectr_put_messages(to, "advice", &diagnosis->advice);
}
