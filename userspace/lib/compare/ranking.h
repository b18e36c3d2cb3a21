/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COMPARE_RANKING_H
#define AIECTR_COMPARE_RANKING_H

#include "compare/names.h"

/* A ranking is by the chosen figure or time_per_run; if that is unknown, by compute_share. */
enum {
	AIECTR_CHOSEN_FIGURE,
	AIECTR_FALLBACK_FIGURE,
	AIECTR_RANKED_FIGURES,
};

/**
 * struct aiectr_combination - one choice of parameters, and what its repeats gave
 * @settings: each is "NAME=VALUE", and clean
 * @label: all the settings in one text
 * @repeats: how many repeats could be used
 * @figures: statistics over the repeats that have each figure
 * @verdicts: how many repeats gave each verdict
 * @failure: why the combination cannot be ranked; or NULL
 * @failed: it cannot be ranked, even if there was no memory for @failure
 */
struct aiectr_combination {
	struct aiectr_messages settings;
	char label[AIECTR_FIGURE_NAME_SIZE];
	u64 repeats;
	struct aiectr_statistic figures[AIECTR_RANKED_FIGURES];
	u64 verdicts[AIECTR_VERDICTS];
	char *failure;
	bool failed;
};

struct aiectr_ranking {
	/* The name of the chosen figure; empty if none was chosen. */
	char name[AIECTR_FIGURE_NAME_SIZE];
	enum aiectr_order order;
	/* As the latest repeat had them, for their units and directions. */
	struct aiectr_figure figures[AIECTR_RANKED_FIGURES];
	struct aiectr_combination *combinations;
	size_t count;
	/* The board of the first modelled repeat, or else of the first repeat. */
	struct aiectr_board board;
	const char *method;
	bool cut_short;
	struct aiectr_messages warnings;
};

/**
 * struct aiectr_standings - the combinations in their current order
 * @ranking: what was sorted
 * @figure: the figure that is ranked by
 * @index: the place of @figure in a combination's figures
 * @lowest_first: the lowest value ranks first
 * @places: all the combinations: the ranked ones, those that failed, then those that never ran
 * @ranked: how many have a rank
 * @lead: by how much the first one's mean is ahead of the second's; NAN without two
 * @noise: the sum of their standard deviations; NAN unless each has two repeats
 */
struct aiectr_standings {
	const struct aiectr_ranking *ranking;
	const struct aiectr_figure *figure;
	size_t index;
	bool lowest_first;
	const struct aiectr_combination **places;
	size_t ranked;
	double lead;
	double noise;
};

/* The caller frees @places. */
int aiectr_ranking_sort(const struct aiectr_ranking *ranking, struct aiectr_standings *standings);

#endif /* AIECTR_COMPARE_RANKING_H */
