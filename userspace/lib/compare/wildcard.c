// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <fnmatch.h>

#include "compare/wildcard.h"

/* The condition's name is @kind, a dot, @pattern, and then @rest, which begins with a dot. */
struct expansion {
	const struct aiectr_condition *condition;
	const char *kind;
	char pattern[AIECTR_FIGURE_NAME_SIZE];
	const char *rest;
	aiectr_match_callback *add;
	void *data;
};

static int offer(const struct expansion *expansion, const char *id)
{
	struct aiectr_condition match = *expansion->condition;
	const char *limit = strpbrk(strchr(expansion->condition->text, '*'), "<>=!");

	if (fnmatch(expansion->pattern, id, FNM_NOESCAPE))
		return 0;
	*match.name = *match.text = '\0';
	aiectr_text_append(match.name, sizeof(match.name), "%s.%s%s", expansion->kind, id,
			   expansion->rest);
	aiectr_text_append(match.text, sizeof(match.text), "%s%s", match.name, limit);
	return expansion->add(expansion->data, &match);
}

/* Offers the IDs that @report has and @except lacks. Every function has a figure "share". */
static int offer_all(const struct expansion *expansion, const struct aiectr_report *report,
		     const struct aiectr_report *except)
{
	bool of_functions = !strcmp(expansion->kind, "function");

	for (size_t i = 0; i < report->scopes.count; i++) {
		const struct aiectr_scope *scope = report->scopes.items[i];

		if (!strcmp(aiectr_scope_kind_name(scope->kind), expansion->kind) &&
		    !aiectr_report_find_scope(except, scope->kind, scope->id) &&
		    offer(expansion, scope->id))
			return -1;
	}
	for (size_t i = 0; of_functions && i < report->figures.count; i++) {
		const char *name = report->figures.items[i].name;
		const char *rest = aiectr_path_after(name, "function");
		char id[AIECTR_MESSAGE_SIZE];

		if (!rest || !aiectr_name_ends_with(rest, ".share") ||
		    (except && aiectr_figures_find(&except->figures, name)))
			continue;
		snprintf(id, sizeof(id), "%.*s", (int)(strrchr(rest, '.') - rest), rest);
		if (offer(expansion, id))
			return -1;
	}
	return 0;
}

int aiectr_wildcard_expand(const struct aiectr_condition *condition,
			   const struct aiectr_report *report, const struct aiectr_report *baseline,
			   aiectr_match_callback *add, void *data)
{
	static const char *const kinds[] = { "layer", "region", "copy", "function" };
	struct expansion expansion = { condition, .add = add, .data = data };
	const char *star = strrchr(condition->name, '*'), *id = NULL;

	if (!star)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(kinds) && !id; i++) {
		expansion.kind = kinds[i];
		id = aiectr_path_after(condition->name, kinds[i]);
	}
	expansion.rest = strchr(star, '.');
	if (!id || !expansion.rest)
		return aiectr_bad_input(
			"a * stands for the ID of a layer, region, copy or function, and a figure follows it, as in layer.*.cycles");
	snprintf(expansion.pattern, sizeof(expansion.pattern), "%.*s", (int)(expansion.rest - id),
		 id);
	if (offer_all(&expansion, report, NULL))
		return -1;
	return condition->uses_baseline ? offer_all(&expansion, baseline, report) : 0;
}
