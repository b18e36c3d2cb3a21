// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "output/html/bars.h"
#include "output/html/svg.h"
#include "output/words.h"
#include "profile/queries.h"
#include "profile/verdict.h"

#define MAX_FUNCTIONS 12
#define MAX_SPOTS     5
/* A loop or a line with less of the time than this gets no bar. */
#define MIN_SHARE	  0.01
#define PREDICTIONS_WIDTH 580

void aiectr_html_bar(struct aiectr_page *page, struct aiectr_html_bar bar)
{
	aiectr_html_markup(page, "<div class=\"row %s\"><span>", bar.css ? bar.css : "");
	aiectr_html_text(page, "%s ", bar.label);
	if (bar.remark)
		aiectr_html_element(page, "small", bar.remark);
	aiectr_html_markup(page, "</span><span class=\"bar\">");
	for (int cause = 0; cause < AIECTR_CAUSES; cause++)
		aiectr_html_fill(page, aiectr_cause_names[cause], bar.parts[cause]);
	aiectr_html_markup(page, "</span>");
	aiectr_html_element(page, "b", bar.value.text);
	aiectr_html_markup(page, "</div>\n");
}

/* Samples do not tell a line's stalls from its compute, so its bar has neither colour. */
static void write_spots(struct aiectr_page *page, const struct aiectr_hot_spots *spots)
{
	for (size_t i = 0; i < spots->count && i < MAX_SPOTS; i++) {
		const struct aiectr_hot_spot *spot = &spots->items[i];
		char label[AIECTR_MESSAGE_SIZE];

		if (spot->file)
			snprintf(label, sizeof(label), "%s:%u", basename(spot->file), spot->line);
		else
			snprintf(label, sizeof(label), "loop at 0x%x", spot->pc);
		if (spot->share >= MIN_SHARE)
			aiectr_html_bar(page, (struct aiectr_html_bar){
						      .css = "spot plain",
						      .label = label,
						      .parts = { spot->share },
						      .value = aiectr_percent_word(spot->share) });
	}
}

void aiectr_html_functions(struct aiectr_page *page, const struct aiectr_report *report)
{
	const struct aiectr_functions *functions = &report->functions;
	bool has_spots = false;

	if (!functions->seen || !aiectr_scope_has_verdict(&report->run))
		return;
	aiectr_page_heading(page, "Functions");
	if (!aiectr_picture_begin(page, "functions", AIECTR_PICTURE_WIDTH, "Working time"))
		return;
	aiectr_html_text(page, "by function, on the tiles that run it");
	aiectr_picture_begin_bars(page);
	for (size_t i = 0; i < functions->seen && i < MAX_FUNCTIONS; i++) {
		const struct aiectr_function_result *function = &functions->items[i];
		double share = function->time.share,
		       stalled = aiectr_stalled_share(&function->time);
		char tiles[AIECTR_MESSAGE_SIZE + 3];
		const struct aiectr_html_bar bar = {
			.label = function->name,
			.remark = tiles,
			.parts = { share - stalled, stalled },
			.value = aiectr_percent_word(share),
		};

		snprintf(tiles, sizeof(tiles), "on %s", function->program->text);
		aiectr_html_bar(page, bar);
		write_spots(page, function->lines.count ? &function->lines : &function->loops);
		has_spots |= function->lines.count || function->loops.count;
	}
	aiectr_picture_end_bars(page);
	aiectr_picture_key(page, "compute", "computing");
	aiectr_picture_key(page, "traffic", "stalled");
	if (has_spots)
		aiectr_picture_key(page, "spot", "a line or loop of the function above");
	aiectr_picture_end(page);
	if (functions->seen > MAX_FUNCTIONS)
		aiectr_page_note(page, "These are the largest %d of %zu.", MAX_FUNCTIONS,
				 functions->seen);
}

/* The bar has a @share of the full length, which stands for @seconds unless those are unknown. */
static void write_time(struct aiectr_page *page, const char *css, const char *label, double seconds,
		       double share)
{
	struct aiectr_word value = isnan(seconds) ? aiectr_percent_word(share) :
						    aiectr_time_word(1e9 * seconds * share);

	aiectr_html_bar(page,
			(struct aiectr_html_bar){
				.css = css, .label = label, .parts = { share }, .value = value });
}

void aiectr_html_predictions(struct aiectr_page *page, const struct aiectr_scope *run)
{
	double seconds = aiectr_scope_value(run, "time_per_run");
	enum aiectr_what_if changes[AIECTR_CHANGES];
	size_t count = aiectr_rank_changes(run, changes);

	if (!count || !aiectr_picture_begin(page, "predictions", PREDICTIONS_WIDTH, "Working time"))
		return;
	aiectr_html_text(page, "%sas predicted for each change alone; shorter is better",
			 isnan(seconds) ? "" : "of a run, ");
	aiectr_picture_begin_bars(page);
	write_time(page, "plain", "now", seconds, 1);
	for (size_t i = 0; i < count; i++)
		write_time(page, "gain", aiectr_what_if_words(changes[i]), seconds,
			   1 / run->diagnosis.speedups[changes[i]]);
	aiectr_picture_end_bars(page);
	aiectr_picture_end(page);
}

void aiectr_html_times(struct aiectr_page *page, double a, double b, bool is_within_spread)
{
	double longer = fmax(a, b);

	if (!aiectr_picture_begin(page, "times", PREDICTIONS_WIDTH, "Working time"))
		return;
	aiectr_html_text(page, "of a run: B is %.2f x as fast%s", a / b,
			 is_within_spread ? ", which is within the spread" : "");
	aiectr_picture_begin_bars(page);
	write_time(page, "plain", "A", longer, a / longer);
	write_time(page, b < a ? "gain" : "plain", "B", longer, b / longer);
	aiectr_picture_end_bars(page);
	aiectr_picture_end(page);
}
