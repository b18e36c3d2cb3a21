// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <time.h>

#include "output/setup.h"

const char *aiectr_modelled_notice(const struct aiectr_report *report)
{
	if (!report->board.modelled)
		return NULL;
	return report->board.is_model ?
		       "These figures come from a model, not from silicon." :
		       "These figures come from an emulated board, not from silicon.";
}

struct aiectr_word aiectr_date_word(u64 seconds)
{
	struct aiectr_word word = { "" };
	time_t time = (time_t)seconds;
	struct tm parts;

	if (seconds && gmtime_r(&time, &parts))
		strftime(word.text, sizeof(word.text), "%Y-%m-%dT%H:%M:%SZ", &parts);
	return word;
}

void aiectr_setup_of(const struct aiectr_report *report, struct aiectr_setup_facts *setup)
{
	const struct aiectr_origin *origin = &report->origin;
	const struct aiectr_board *board = &report->board;
	const struct aiectr_fact facts[] = {
		{ "source", .text = aiectr_report_source(report) },
		{ "board", .text = board->name },
		{ "generation", .text = board->info.generation },
		{ "clock_source", .text = board->info.clock_hz ? board->clock_source : NULL },
		{ "metric", .text = report->metric ? report->metric->name : NULL },
		{ "method", .text = report->metric ? report->metric->method : NULL },
		{ "version", .text = origin->version },
		{ "command", .text = origin->command },
		{ "tiles", .text = origin->tiles },
		{ "power_sensor", .text = report->power.sensor },
		{ "memory_load_from", .text = aiectr_scope_load_source(&report->run) },
		{ "working_time_from", .text = aiectr_report_time_source(report) },
		{ "started", .text = setup->started.text, .varies = true },
		{ "recording", .text = origin->recording, .varies = true },
		{ "unfinished", .text = origin->unfinished ? "true" : NULL },
	};
	size_t count = 0;

	_Static_assert(sizeof(facts) < sizeof(setup->facts), "the list needs room for its end");
	*setup = (struct aiectr_setup_facts){ .started = aiectr_date_word(origin->started_s) };
	for (size_t i = 0; i < ARRAY_SIZE(facts); i++) {
		if (facts[i].text && *facts[i].text)
			setup->facts[count++] = facts[i];
	}
}
