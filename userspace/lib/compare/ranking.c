// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Sums up the repeats of each combination, and puts the combinations in order. */

#include <math.h>
#include <stdlib.h>

#include "compare/lookup.h"
#include "compare/ranking.h"
#include "compare/setups.h"
#include "metrics/words.h"

/* The runs' warnings differ in their numbers, so leaving out duplicates is not enough. */
#define MAX_WARNINGS 8

struct aiectr_ranking *aiectr_ranking_new(const char *figure, enum aiectr_order order)
{
	struct aiectr_ranking *ranking;
	char name[AIECTR_FIGURE_NAME_SIZE] = "";

	if (figure && aiectr_name_normalise(figure, name))
		return NULL;
	if (figure && (!*name || aiectr_name_is_verdict(name))) {
		aiectr_bad_input("'%s' has no order; expected a figure, such as compute_share",
				 figure);
		return NULL;
	}
	ranking = aiectr_calloc(1, sizeof(*ranking));
	if (!ranking)
		return NULL;
	aiectr_text_clean(name);
	memcpy(ranking->name, name, sizeof(name));
	ranking->order = order;
	ranking->figures[AIECTR_CHOSEN_FIGURE].name = figure ? ranking->name : "time_per_run";
	ranking->figures[AIECTR_FALLBACK_FIGURE].name = "compute_share";
	return ranking;
}

void aiectr_ranking_free(struct aiectr_ranking *ranking)
{
	if (!ranking)
		return;
	for (size_t i = 0; i < ranking->count; i++) {
		aiectr_messages_free(&ranking->combinations[i].settings);
		free(ranking->combinations[i].failure);
	}
	free(ranking->combinations);
	aiectr_messages_free(&ranking->warnings);
	free(ranking);
}

/* The figure that every repeat must have. */
static size_t needed_figure(const struct aiectr_ranking *ranking)
{
	return *ranking->name ? AIECTR_CHOSEN_FIGURE : AIECTR_FALLBACK_FIGURE;
}

int aiectr_ranking_check_plan(const struct aiectr_ranking *ranking, const struct aiectr_plan *plan)
{
	if (aiectr_require(ranking && plan))
		return -1;
	return aiectr_name_check_plan(ranking->figures[needed_figure(ranking)].name, plan);
}

int aiectr_ranking_add(struct aiectr_ranking *ranking, const char *const *settings)
{
	struct aiectr_combination *combination;

	if (aiectr_require(ranking && settings))
		return -1;
	for (size_t i = 0; settings[i]; i++) {
		if (!strchr(settings[i], '='))
			return aiectr_bad_input("'%s' is no setting; expected NAME=VALUE",
						settings[i]);
	}
	combination = aiectr_append(ranking->combinations, ranking->count);
	if (!combination)
		return -1;
	for (size_t i = 0; settings[i]; i++) {
		aiectr_messages_add(&combination->settings, "%s", settings[i]);
		aiectr_text_append(combination->label, sizeof(combination->label), "%s%s",
				   i ? " " : "", settings[i]);
	}
	aiectr_text_clean(combination->label);
	return (int)ranking->count - 1;
}

void aiectr_ranking_fail(struct aiectr_ranking *ranking, size_t number, const char *reason)
{
	struct aiectr_combination *combination;

	if (!ranking || number >= ranking->count || ranking->combinations[number].failed)
		return;
	combination = &ranking->combinations[number];
	combination->failed = true;
	combination->failure = aiectr_clean_copy(reason ? reason : "no reason was given");
}

void aiectr_ranking_cut_short(struct aiectr_ranking *ranking)
{
	if (ranking)
		ranking->cut_short = true;
}

static int find_figures(const struct aiectr_ranking *ranking, const struct aiectr_report *report,
			struct aiectr_figure figures[AIECTR_RANKED_FIGURES])
{
	const struct aiectr_figure *needed = &figures[needed_figure(ranking)];
	struct aiectr_lookup lookup = { .report = report };
	char why[AIECTR_MESSAGE_SIZE];
	int err = 0;

	if (aiectr_run_is_flawed(report, why, sizeof(why))) {
		if (report->command_status <= 0 && report->busiest->no_data &&
		    *report->run.diagnosis.reason)
			return aiectr_fail(ENODATA, "no-data: %s", report->run.diagnosis.reason);
		return aiectr_fail(ENODATA, "%s", why);
	}
	for (size_t i = 0; i < AIECTR_RANKED_FIGURES && !err; i++)
		err = aiectr_look_up(&lookup, ranking->figures[i].name, &figures[i]);
	aiectr_lookup_free(&lookup);
	if (err || !isnan(needed->value))
		return err;
	return aiectr_fail(ENODATA, "%s is unknown%s", needed->name,
			   aiectr_name_ends_with(needed->name, "_per_run") ?
				   ": the runs were not counted; give --runs" :
				   "");
}

static bool has_warning(const struct aiectr_ranking *ranking, const char *warning)
{
	for (size_t i = 0; i < ranking->warnings.count; i++) {
		if (aiectr_name_ends_with(ranking->warnings.texts[i], warning))
			return true;
	}
	return false;
}

static void note_setup(struct aiectr_ranking *ranking, const struct aiectr_combination *combination,
		       const struct aiectr_report *report)
{
	struct aiectr_messages *warnings = &ranking->warnings;

	if (!ranking->method) {
		ranking->method = aiectr_method_of(report);
		ranking->board = report->board;
	}
	if (strcmp(ranking->method, aiectr_method_of(report)) != 0)
		aiectr_messages_add(warnings, "the combinations are not all measured by one method");
	if (ranking->board.modelled != report->board.modelled)
		aiectr_messages_add(warnings, "some combinations are modelled, and some measured");
	if (report->board.modelled && !ranking->board.modelled)
		ranking->board = report->board;
	aiectr_board_drop_workload(&ranking->board);

	for (size_t i = 0; i < report->warnings.count && !combination->repeats; i++) {
		if (warnings->count < MAX_WARNINGS &&
		    !has_warning(ranking, report->warnings.texts[i]))
			aiectr_messages_add(warnings, "first with %s: %s", combination->label,
					    report->warnings.texts[i]);
	}
}

int aiectr_ranking_take(struct aiectr_ranking *ranking, size_t number,
			const struct aiectr_report *report)
{
	struct aiectr_figure figures[AIECTR_RANKED_FIGURES] = { 0 };
	struct aiectr_combination *combination;

	if (aiectr_require(ranking && report))
		return -1;
	if (number >= ranking->count)
		return aiectr_bad_input("there is no combination %zu", number);
	combination = &ranking->combinations[number];
	note_setup(ranking, combination, report);
	if (find_figures(ranking, report, figures)) {
		aiectr_ranking_fail(ranking, number, aiectr_error_message());
		return -1;
	}

	combination->repeats++;
	combination->verdicts[aiectr_report_verdict(report)]++;
	for (size_t i = 0; i < AIECTR_RANKED_FIGURES; i++) {
		if (isnan(figures[i].value))
			continue;
		ranking->figures[i].unit = figures[i].unit;
		ranking->figures[i].better = figures[i].better;
		aiectr_statistic_add(&combination->figures[i], figures[i].value);
	}
	return 0;
}

static bool has_rank(const struct aiectr_combination *combination)
{
	return !combination->failed && combination->repeats;
}

static size_t figure_to_rank_by(const struct aiectr_ranking *ranking)
{
	size_t index = needed_figure(ranking);

	for (size_t i = 0; i < ranking->count; i++) {
		const struct aiectr_combination *combination = &ranking->combinations[i];

		if (!has_rank(combination))
			continue;
		if (combination->figures[AIECTR_CHOSEN_FIGURE].count < combination->repeats)
			return AIECTR_FALLBACK_FIGURE;
		index = AIECTR_CHOSEN_FIGURE;
	}
	return index;
}

static int compare_places(const void *left, const void *right, void *data)
{
	const struct aiectr_combination *a = *(const struct aiectr_combination *const *)left;
	const struct aiectr_combination *b = *(const struct aiectr_combination *const *)right;
	const struct aiectr_standings *standings = data;
	double mean_a = a->figures[standings->index].mean,
	       mean_b = b->figures[standings->index].mean;

	if (has_rank(a) != has_rank(b))
		return has_rank(a) ? -1 : 1;
	if (a->failed != b->failed)
		return a->failed ? -1 : 1;
	if (has_rank(a) && mean_a != mean_b)
		return (mean_a < mean_b) == standings->lowest_first ? -1 : 1;
	return a < b ? -1 : 1;
}

int aiectr_ranking_sort(const struct aiectr_ranking *ranking, struct aiectr_standings *standings)
{
	size_t index = figure_to_rank_by(ranking);
	const struct aiectr_statistic *first, *second;

	*standings = (struct aiectr_standings){
		.ranking = ranking,
		.figure = &ranking->figures[index],
		.index = index,
		.lowest_first = ranking->order ?
					ranking->order == AIECTR_ORDER_LOWEST_FIRST :
					ranking->figures[index].better == AIECTR_LOWER_IS_BETTER,
		.places = aiectr_calloc(ranking->count, sizeof(void *)),
		.lead = NAN,
		.noise = NAN,
	};
	if (!standings->places)
		return -1;
	for (size_t i = 0; i < ranking->count; i++) {
		standings->places[i] = &ranking->combinations[i];
		standings->ranked += has_rank(&ranking->combinations[i]);
	}
	qsort_r(standings->places, ranking->count, sizeof(void *), compare_places, standings);
	if (standings->ranked < 2)
		return 0;

	first = &standings->places[0]->figures[index];
	second = &standings->places[1]->figures[index];
	standings->lead = fabs(first->mean - second->mean);
	standings->noise = aiectr_statistic_deviation(first) + aiectr_statistic_deviation(second);
	return 0;
}
