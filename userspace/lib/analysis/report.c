// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A finished report's figures, for callers and renderers. */

#include <math.h>
#include <stdlib.h>

#include "analysis/report.h"

enum aiectr_verdict aiectr_tile_verdict(const struct aiectr_tile_result *tile)
{
	return aiectr_rule_verdict(tile->judgement.rule);
}

double aiectr_report_coverage(const struct aiectr_report *report)
{
	return report->failed ? NAN : report->lead->coverage;
}

size_t aiectr_report_spell_tiles(const struct aiectr_report *report,
				 bool (*matches)(const struct aiectr_tile_result *tile),
				 char *buffer, size_t size)
{
	struct aiectr_tiles tiles = { 0 };
	size_t count = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		if (matches(&report->tiles[i])) {
			aiectr_tiles_add(&tiles, report->tiles[i].tile);
			count++;
		}
	}
	aiectr_tiles_spell(&tiles, buffer, size);
	aiectr_tiles_free(&tiles);
	return count;
}

enum aiectr_verdict aiectr_report_verdict(const struct aiectr_report *report)
{
	return aiectr_tile_verdict(report->lead);
}

double aiectr_report_compute_share(const struct aiectr_report *report)
{
	return report->lead->compute_share;
}

double aiectr_report_memory_load(const struct aiectr_report *report)
{
	return aiectr_judge(report->lead->compute_share, report->static_load).memory_load;
}

const char *aiectr_report_warning(const struct aiectr_report *report, size_t index)
{
	return aiectr_messages_get(&report->warnings, index);
}

void aiectr_report_set_command_status(struct aiectr_report *report, int status)
{
	report->command_status = status;
}

void aiectr_report_free(struct aiectr_report *report)
{
	if (!report)
		return;
	for (size_t i = 0; i < report->tile_count; i++)
		aiectr_timeline_free(&report->tiles[i].activity.timeline);
	free(report->tiles);
	aiectr_messages_free(&report->advice);
	aiectr_messages_free(&report->warnings);
	free(report);
}
