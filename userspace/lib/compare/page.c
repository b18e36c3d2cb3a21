// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Describes the reports that are compared. */

#include "compare/page.h"

static void write_side(struct aiectr_page *page, struct aiectr_compared side)
{
	const struct aiectr_report *report = side.report;
	const struct aiectr_origin *origin = &report->origin;
	char part[AIECTR_MESSAGE_SIZE] = "";

	if (origin->excerpt)
		snprintf(part, sizeof(part), ", from %s to %s",
			 aiectr_time_word((double)origin->from_ns).text,
			 aiectr_time_word((double)(origin->from_ns + report->duration_ns)).text);
	if (origin->tiles)
		aiectr_text_append(part, sizeof(part), ", tiles %s", origin->tiles);
	aiectr_page_lead(page, side.label, "%s%s; %s",
			 origin->recording ? origin->recording : "a live run", part,
			 report->board.name);
}

static void write_if_modelled(struct aiectr_page *page, struct aiectr_compared side)
{
	aiectr_page_modelled(page, aiectr_word_of("%s: its figures", side.label).text,
			     &side.report->board);
}

void aiectr_page_sides(struct aiectr_page *page, struct aiectr_compared a, struct aiectr_compared b)
{
	const struct aiectr_board *board = &a.report->board;

	if (!b.report || (board->modelled == b.report->board.modelled &&
			  board->is_model == b.report->board.is_model)) {
		aiectr_page_modelled(page, "These figures", board);
	} else {
		write_if_modelled(page, a);
		write_if_modelled(page, b);
	}
	write_side(page, a);
	if (b.report)
		write_side(page, b);
}

void aiectr_put_side(struct aiectr_writer root, const char *key, const struct aiectr_report *report)
{
	struct aiectr_writer to;

	if (!report) {
		aiectr_put_null(root, key);
		return;
	}
	to = aiectr_put_object(root, key);
	aiectr_put_text(to, "recording", report->origin.recording);
	aiectr_put_bool(to, "modelled", report->board.modelled);
	aiectr_put_text(to, "board", report->board.name);
	aiectr_put_text(to, "method", report->metric ? report->metric->method : NULL);
	aiectr_put_text(to, "verdict", aiectr_verdict_name(aiectr_report_verdict(report)));
	aiectr_put_messages(to, "warnings", &report->warnings);
}
