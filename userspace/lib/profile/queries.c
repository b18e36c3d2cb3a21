// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The public functions that look up a report's scopes, figures, findings and functions. */

#include <math.h>

#include "profile/queries.h"

/* The sizes with which the structures were first released. */
#define FIRST_FIGURE_INFO_SIZE	 (offsetof(struct aiectr_figure_info, stddev) + sizeof(double))
#define FIRST_FINDING_INFO_SIZE	 (offsetof(struct aiectr_finding_info, gain) + sizeof(double))
#define FIRST_FUNCTION_INFO_SIZE (offsetof(struct aiectr_function_info, samples) + sizeof(u64))

const struct aiectr_scope *aiectr_report_scope_at(const struct aiectr_report *report, size_t index)
{
	if (index < report->tile_scope_count)
		return &report->tile_scopes[index].scope;
	index -= report->tile_scope_count;
	if (index < report->scopes.count)
		return report->scopes.items[index];
	return index == report->scopes.count ? &report->run : NULL;
}

const struct aiectr_scope *aiectr_report_scope(const struct aiectr_report *report,
					       enum aiectr_scope_kind kind, size_t index)
{
	const struct aiectr_scope *scope;

	if (report && kind == AIECTR_SCOPE_LAYER)
		return index < report->layers.count ? &report->layers.items[index]->scope : NULL;
	for (size_t i = 0; report && (scope = aiectr_report_scope_at(report, i)); i++) {
		if (scope->kind == kind && !index--)
			return scope;
	}
	return NULL;
}

const struct aiectr_scope *aiectr_report_find_scope(const struct aiectr_report *report,
						    enum aiectr_scope_kind kind, const char *id)
{
	const struct aiectr_scope *scope;

	if (!report || !id)
		return NULL;
	/* A network can have tens of thousands of layers, so those have an index. */
	if (kind == AIECTR_SCOPE_LAYER) {
		const struct aiectr_layer_result *layer = aiectr_layers_find(&report->layers, id);

		return layer ? &layer->scope : NULL;
	}
	for (size_t i = 0; (scope = aiectr_report_scope_at(report, i)); i++) {
		if (scope->kind == kind && !strcmp(scope->id, id))
			return scope;
	}
	return NULL;
}

const char *aiectr_scope_id(const struct aiectr_scope *scope)
{
	return scope ? scope->id : NULL;
}

const char *aiectr_scope_name(const struct aiectr_scope *scope)
{
	return scope ? scope->name : NULL;
}

enum aiectr_verdict aiectr_scope_verdict(const struct aiectr_scope *scope)
{
	return scope ? scope->diagnosis.verdict : AIECTR_VERDICT_NONE;
}

const char *aiectr_figure_short_name(const struct aiectr_figure *figure)
{
	const struct aiectr_scope *scope = figure->scope;

	if (scope->kind == AIECTR_SCOPE_RUN || aiectr_scope_is_tile(scope))
		return figure->name;
	return figure->name + strnlen(figure->name, strlen(aiectr_scope_kind_name(scope->kind)) +
							    strlen(scope->id) + strlen(".."));
}

const struct aiectr_figure *aiectr_scope_figure_named(const struct aiectr_scope *scope,
						      const char *name)
{
	for (size_t i = 0; scope && name && i < scope->figures.count; i++) {
		if (!strcmp(aiectr_figure_short_name(&scope->figures.items[i]), name))
			return &scope->figures.items[i];
	}
	return NULL;
}

/* Fills a caller's structure of any release. Its size stays, and members we lack become zero. */
static int copy_out(void *to, const void *from, size_t our_size, size_t first_size)
{
	size_t size = to ? *(size_t *)to : 0;

	if (size < first_size)
		return aiectr_bad_input("the structure to fill must begin with its size");
	memset(to, 0, size);
	memcpy(to, from, size < our_size ? size : our_size);
	*(size_t *)to = size;
	return 0;
}

static int describe_figure(const struct aiectr_figure *figure, struct aiectr_figure_info *info)
{
	struct aiectr_figure_info ours;

	if (!figure)
		return aiectr_fail(ENOENT, "there is no such figure");
	ours = aiectr_figure_info_of(figure);
	ours.name = aiectr_figure_short_name(figure);
	return copy_out(info, &ours, sizeof(ours), FIRST_FIGURE_INFO_SIZE);
}

int aiectr_scope_figure(const struct aiectr_scope *scope, size_t index,
			struct aiectr_figure_info *info)
{
	bool exists = scope && index < scope->figures.count;

	return describe_figure(exists ? &scope->figures.items[index] : NULL, info);
}

int aiectr_scope_find_figure(const struct aiectr_scope *scope, const char *name,
			     struct aiectr_figure_info *info)
{
	return describe_figure(aiectr_scope_figure_named(scope, name), info);
}

static int describe_finding(const struct aiectr_finding *finding, struct aiectr_finding_info *info)
{
	struct aiectr_finding_info ours;

	if (!finding)
		return aiectr_fail(ENOENT, "there is no such finding");
	ours = (struct aiectr_finding_info){
		.id = finding->id,
		.title = finding->title,
		.symptom = finding->symptom,
		.impact = finding->impact,
		.remedy = finding->remedy,
		.rule = finding->rule,
		.gain = finding->gain,
	};
	return copy_out(info, &ours, sizeof(ours), FIRST_FINDING_INFO_SIZE);
}

int aiectr_scope_finding(const struct aiectr_scope *scope, size_t index,
			 struct aiectr_finding_info *info)
{
	bool exists = scope && index < scope->diagnosis.findings.count;

	return describe_finding(exists ? &scope->diagnosis.findings.items[index] : NULL, info);
}

int aiectr_scope_find_finding(const struct aiectr_scope *scope, const char *id,
			      struct aiectr_finding_info *info)
{
	return describe_finding(scope && id ? aiectr_scope_finding_named(scope, id) : NULL, info);
}

/* Returns the time of @function on the tile named @tile, or NULL if it was not seen there. */
static const struct aiectr_function_time *time_on(const struct aiectr_function_result *function,
						  const char *tile)
{
	for (size_t i = 0; i < function->tile_count; i++) {
		if (!strcmp(aiectr_tile_word(function->by_tile[i].tile).text, tile))
			return &function->by_tile[i].time;
	}
	return NULL;
}

int aiectr_report_function(const struct aiectr_report *report, const char *tile, size_t index,
			   struct aiectr_function_info *info)
{
	for (size_t i = 0; report && i < report->functions.seen; i++) {
		const struct aiectr_function_result *function = &report->functions.items[i];
		const struct aiectr_function_time *time = tile ? time_on(function, tile) :
								 &function->time;

		if (time && !index--)
			return copy_out(info,
					&(struct aiectr_function_info){
						.name = function->name,
						.tiles = function->program->text,
						.share = time->share,
						.share_error = time->error,
						.stalled_share = aiectr_stalled_share(time),
						.samples = aiectr_whole(time->samples) },
					sizeof(*info), FIRST_FUNCTION_INFO_SIZE);
	}
	return aiectr_fail(ENOENT, "there is no such function");
}

const char *aiectr_report_region(const struct aiectr_report *report, size_t index)
{
	return aiectr_scope_id(aiectr_report_scope(report, AIECTR_SCOPE_REGION, index));
}

enum aiectr_verdict aiectr_report_region_verdict(const struct aiectr_report *report, const char *id)
{
	return aiectr_scope_verdict(aiectr_report_find_scope(report, AIECTR_SCOPE_REGION, id));
}

const char *aiectr_report_layer(const struct aiectr_report *report, size_t index)
{
	return aiectr_scope_id(aiectr_report_scope(report, AIECTR_SCOPE_LAYER, index));
}

enum aiectr_verdict aiectr_report_layer_verdict(const struct aiectr_report *report, const char *id)
{
	return aiectr_scope_verdict(aiectr_report_find_scope(report, AIECTR_SCOPE_LAYER, id));
}

double aiectr_scope_value(const struct aiectr_scope *scope, const char *name)
{
	const struct aiectr_figure *figure = aiectr_scope_figure_named(scope, name);

	return figure ? figure->value : NAN;
}
