// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes, copies and frees a report, and answers questions about its whole run. */

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "profile/report.h"

#define PLAIN_CHARACTERS   "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_"
#define MAX_COMMAND_LENGTH 2000

/* Appends @word, quoted if a shell would need that. */
static void append_word(char *line, size_t size, const char *word)
{
	bool quoted = !*word || word[strspn(word, PLAIN_CHARACTERS)];

	aiectr_text_append(line, size, "%s%s", *line ? " " : "", quoted ? "'" : "");
	while (*word) {
		int length = (int)strcspn(word, "'");

		aiectr_text_append(line, size, "%.*s%s", length, word, word[length] ? "'\\''" : "");
		word += length + !!word[length];
	}
	aiectr_text_append(line, size, "%s", quoted ? "'" : "");
}

int aiectr_origin_begin(struct aiectr_origin *origin, const char *const *command)
{
	char line[MAX_COMMAND_LENGTH + sizeof("...")] = "";

	snprintf(origin->version, sizeof(origin->version), "%s", AIECTR_VERSION);
	origin->started_s = time(NULL);
	if (!command || !*command)
		return 0;

	while (*command)
		append_word(line, MAX_COMMAND_LENGTH + 1, *command++);
	if (strlen(line) == MAX_COMMAND_LENGTH)
		aiectr_text_append(line, sizeof(line), "...");
	aiectr_text_clean(line);
	origin->command = aiectr_strdup(line);
	return origin->command ? 0 : -1;
}

/* The tile results stay empty until the measurement ends; only their number is known before. */
static int add_tiles(struct aiectr_report *report)
{
	report->tiles = aiectr_calloc(report->layout->site_count, sizeof(*report->tiles));
	report->tile_count = report->tiles ? report->layout->core_count : 0;
	return report->tiles ? 0 : -1;
}

static int add_trends(struct aiectr_report *report)
{
	const struct aiectr_layout *layout = report->layout;

	report->trends = aiectr_calloc(layout->selection_count + 1, sizeof(struct aiectr_history *));
	for (size_t i = 0; report->trends && i < layout->selection_count; i++) {
		report->trends[i] = aiectr_calloc(aiectr_selection_item_count(layout->selections[i]),
						  sizeof(struct aiectr_history));
		if (!report->trends[i])
			return -1;
	}
	return report->trends ? 0 : -1;
}

static void free_trends(struct aiectr_report *report)
{
	for (size_t i = 0; report->trends && report->trends[i]; i++) {
		for (size_t item = 0;
		     item < aiectr_selection_item_count(report->layout->selections[i]); item++)
			aiectr_history_free(&report->trends[i][item]);
		free(report->trends[i]);
	}
	free(report->trends);
}

struct aiectr_report *aiectr_report_new(struct aiectr_layout *layout)
{
	struct aiectr_report *report = aiectr_calloc(1, sizeof(*report));

	if (!report) {
		aiectr_layout_free(layout);
		return NULL;
	}
	report->layout = layout;
	report->run = aiectr_scope_of(AIECTR_SCOPE_RUN, "run", "");
	report->metric = layout->metric;
	report->command_status = AIECTR_NO_COMMAND;
	report->launch_ns = NAN;
	if (!add_tiles(report) && !aiectr_counts_init(&report->counts, layout) &&
	    !add_trends(report))
		return report;
	aiectr_report_free(report);
	return NULL;
}

/* Gives a shallow @copy of @from its own memory. @copy can be freed even if this fails. */
static int unshare(struct aiectr_report *copy, const struct aiectr_report *from)
{
	const struct aiectr_layout *layout = aiectr_layout_share(copy->layout);
	int err = aiectr_history_unshare(&copy->power.history) |
		  aiectr_timeline_unshare(&copy->timeline);

	aiectr_symbols_share(copy->symbols);
	if (from->origin.command)
		err |= aiectr_unshare(&copy->origin.command, strlen(from->origin.command) + 1);
	for (unsigned int i = 0; i < layout->group_count; i++)
		err |= aiectr_unshare(&copy->counts.sums[i],
				      layout->groups[i].counter_count * sizeof(struct aiectr_sum));
	copy->warnings = (struct aiectr_messages){ 0 };
	aiectr_messages_add_all(&copy->warnings, &from->warnings);
	copy->tile_count = 0;
	if (add_tiles(copy) | add_trends(copy))
		return -1;

	for (size_t i = 0; i < layout->selection_count; i++) {
		for (size_t item = 0; item < aiectr_selection_item_count(layout->selections[i]);
		     item++) {
			copy->trends[i][item] = from->trends[i][item];
			err |= aiectr_history_unshare(&copy->trends[i][item]);
		}
	}
	return err;
}

struct aiectr_report *aiectr_report_copy(const struct aiectr_report *report)
{
	struct aiectr_report *copy = aiectr_calloc(1, sizeof(*copy));

	if (!copy)
		return NULL;
	*copy = *report;
	if (!unshare(copy, report))
		return copy;
	aiectr_report_free(copy);
	return NULL;
}

struct aiectr_rates aiectr_rates_of(const struct aiectr_ioc_info *info,
				    const struct aiectr_estimate *estimate, double ddr_gb_per_s)
{
	const struct aiectr_known_board *board = aiectr_board_like(info);
	struct aiectr_rates rates = { board->channel_bytes_per_cycle, board->ddr_gb_per_s };

	if (estimate && !estimate->is_guess) {
		struct aiectr_memory_time time = aiectr_estimate_time(estimate, info);

		rates = (struct aiectr_rates){ time.channel_bytes_per_cycle, time.ddr_gb_per_s };
	}
	if (ddr_gb_per_s)
		rates.ddr_gb_per_s = ddr_gb_per_s;
	return rates;
}

const struct aiectr_tile_result *aiectr_no_tile(void)
{
	static const struct aiectr_tile_result no_tile = {
		.no_data = AIECTR_NEVER_RAN,
		.compute_share = NAN,
		.idle_share = NAN,
		.coverage = NAN,
		.window_share = NAN,
		.stall_share = NAN,
		.judgement = { AIECTR_VERDICT_NO_DATA, NAN, NAN },
	};

	return &no_tile;
}

enum aiectr_verdict aiectr_tile_verdict(const struct aiectr_tile_result *tile)
{
	return tile->judgement.verdict;
}

struct aiectr_scope_core aiectr_tile_core(const struct aiectr_tile_result *tile)
{
	struct aiectr_scope_core core = aiectr_scope_core_of(tile->tile);

	core.cycles = tile->active_cycles;
	core.coverage = tile->coverage;
	core.idle_share = tile->idle_share;
	core.compute_share = tile->compute_share;
	core.window_share = tile->window_share;
	core.stall_share = tile->stall_share;
	core.waits_inside = tile->waits_inside;
	return core;
}

double aiectr_report_coverage(const struct aiectr_report *report)
{
	return report->failed ? NAN : report->busiest->coverage;
}

/*
 * Runs in lost intervals are not counted. If the intervals were lost to context switches, the share
 * of the runs that they held is unknown.
 */
double aiectr_report_measured_runs(const struct aiectr_report *report)
{
	if (!report->runs || report->runs_assumed || report->cut_short ||
	    (report->contexts > 1 && report->lost_intervals >= report->contexts))
		return NAN;
	return (double)report->runs * report->busiest->coverage;
}

const char *aiectr_report_time_source(const struct aiectr_report *report)
{
	static const char *const names[] = {
		[AIECTR_TIME_FROM_GAPS] = "gaps",
		[AIECTR_TIME_FROM_COMMANDS] = "commands",
		[AIECTR_TIME_FROM_ARRAY] = "array",
	};
	bool all_is_work = aiectr_report_is_import(report) && !(report->busiest->idle_share > 0);

	if (!report->metric || (all_is_work && report->working_time_from == AIECTR_TIME_FROM_GAPS))
		return NULL;
	return names[report->working_time_from];
}

double aiectr_report_launch_ns(const struct aiectr_report *report)
{
	return report->commands ? report->launch_ns / (double)report->commands : NAN;
}

const char *aiectr_report_why_no_functions(const struct aiectr_report *report)
{
	if (!report->symbols)
		return "the cores' programs are not known; give --design";
	if (!report->metric)
		return "only a metric set that gives a verdict tells the working time";
	return report->functions.samples ?
		       "no core that has a program was sampled while it worked" :
		       "the cores were not sampled";
}

const char *aiectr_report_source(const struct aiectr_report *report)
{
	if (aiectr_report_is_import(report))
		return "import";
	return report->board.is_model ? "model" : "device";
}

size_t aiectr_report_format_tiles(const struct aiectr_report *report,
				  bool (*matches)(const struct aiectr_tile_result *tile),
				  char *buffer, size_t size)
{
	struct aiectr_tiles tiles = { 0 };
	size_t count = 0;

	for (size_t i = 0; i < report->tile_count; i++) {
		if (!matches || matches(&report->tiles[i])) {
			aiectr_tiles_add(&tiles, report->tiles[i].tile);
			count++;
		}
	}
	aiectr_tiles_format(&tiles, buffer, size);
	aiectr_tiles_free(&tiles);
	return count;
}

enum aiectr_verdict aiectr_report_verdict(const struct aiectr_report *report)
{
	if (!report)
		return AIECTR_VERDICT_NONE;
	return !report->metric && report->counted ? AIECTR_VERDICT_NONE :
						    aiectr_tile_verdict(report->busiest);
}

double aiectr_report_compute_share(const struct aiectr_report *report)
{
	return report ? report->busiest->compute_share : NAN;
}

double aiectr_report_memory_load(const struct aiectr_report *report)
{
	const struct aiectr_scope *run;
	const struct aiectr_channels *planned;
	double load;

	if (!report)
		return NAN;
	run = &report->run;
	planned = &run->planned.list;
	load = planned->ddr_floor;
	/* The estimate's load is that of its bytes alone, without what short pieces may add. */
	for (size_t i = 0; i < planned->count; i++)
		load = fmax(load, planned->items[i].running);
	if (aiectr_scope_channels(run) == planned && !isnan(run->core.compute_share))
		return load;
	return aiectr_judge(aiectr_core_busy(&run->core), aiectr_scope_channels(run)).memory_load;
}

const char *aiectr_report_figure_name(const struct aiectr_report *report, size_t index)
{
	return report && index < report->figures.count ? report->figures.items[index].name : NULL;
}

const char *aiectr_report_warning(const struct aiectr_report *report, size_t index)
{
	for (size_t i = 0; report && i < report->warnings.count; i++) {
		if (!aiectr_messages_have(&report->notes, report->warnings.texts[i]) && !index--)
			return report->warnings.texts[i];
	}
	return NULL;
}

void aiectr_report_add_note(struct aiectr_report *report, const char *format, ...)
{
	char text[2 * AIECTR_MESSAGE_SIZE] = "";
	va_list arguments;

	va_start(arguments, format);
	aiectr_text_vappend(text, sizeof(text), format, arguments);
	va_end(arguments);
	aiectr_messages_add(&report->warnings, "%s", text);
	aiectr_messages_add(&report->notes, "%s", text);
}

void aiectr_report_set_command_status(struct aiectr_report *report, int status)
{
	if (report)
		report->command_status = status;
}

void aiectr_report_free(struct aiectr_report *report)
{
	if (!report)
		return;
	free_trends(report);
	aiectr_timeline_free(&report->timeline);
	free(report->tiles);
	aiectr_counts_free(&report->counts);
	aiectr_layout_free(report->layout);
	aiectr_history_free(&report->power.history);
	aiectr_region_results_free(&report->regions);
	aiectr_layer_results_free(&report->layers);
	aiectr_functions_free(&report->functions);
	aiectr_symbols_free(report->symbols);
	aiectr_figures_free(&report->figures);
	aiectr_figures_free(&report->tile_figures);
	free(report->tile_scopes);
	aiectr_scope_free(&report->run);
	free(report->scopes.items);
	for (size_t i = 0; i < report->kernels.count; i++)
		aiectr_tiles_free(&report->kernels.items[i].tiles);
	free(report->kernels.items);
	free(report->ranking.items);
	free(report->description.counters);
	free(report->chronology.periods);
	free(report->chronology.tracks);
	free(report->chronology.bars);
	aiectr_messages_free(&report->roofline.notes);
	free(report->origin.command);
	free(report->origin.recording);
	free(report->origin.tiles);
	aiectr_estimate_free(report->own_estimate);
	aiectr_tiles_free(&report->chosen);
	aiectr_messages_free(&report->warnings);
	aiectr_messages_free(&report->notes);
	free(report);
}

double aiectr_report_operations(const struct aiectr_report *report)
{
	if (!report->estimate)
		return 0;
	return report->estimate->operations ? (double)report->estimate->operations :
					      fmax(aiectr_layers_operations(&report->layers), 0);
}
