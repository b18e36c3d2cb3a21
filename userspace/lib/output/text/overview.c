// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The screen of 'aiectr top'. What matters most comes first, since a small window cuts off the end. */

#include <sys/param.h>
#include <wchar.h>

#include "output/text/overview.h"
#include "profile/queries.h"

#define LABEL_WIDTH 4
/* A cell of this width has room for a percentage; a narrower one has a digit for the tenths. */
#define PERCENT_WIDTH 4

/* The line that is being drawn. @used is how many of its @width cells are taken. */
struct line {
	aiectr_draw_fn *draw;
	void *data;
	unsigned int width;
	unsigned int used;
};

/* A column of the array. @owner is NULL unless an application has it. */
struct column {
	unsigned int number;
	const struct aiectr_application *owner;
	bool is_used;
	bool is_unknown;
	unsigned int width;
};

struct grid {
	struct column columns[AIECTR_MAX_COLUMNS];
	unsigned int count;
	bool has_percent;
};

/* Draws as much of @text as fits in @room cells and on the line. */
static void put_within(struct line *line, enum aiectr_style style, unsigned int room,
		       const char *text)
{
	unsigned int end = MIN(line->width, line->used + room);
	char shown[AIECTR_MESSAGE_SIZE];
	mbstate_t state = { 0 };
	size_t length = 0;

	snprintf(shown, sizeof(shown), "%s", text);
	aiectr_text_clean(shown);
	while (shown[length]) {
		wchar_t wide;
		size_t bytes = mbrtowc(&wide, shown + length, sizeof(shown) - length, &state);
		int cells = bytes > MB_CUR_MAX ? -1 : wcwidth(wide);

		/* The locale lacks this character. */
		if (cells < 0) {
			shown[length] = '?';
			state = (mbstate_t){ 0 };
			bytes = cells = 1;
		}
		if (line->used + cells > end)
			break;
		line->used += cells;
		length += bytes;
	}
	shown[length] = '\0';
	if (length)
		line->draw(line->data, shown, style);
}

AIECTR_PRINTF(3)
static void put(struct line *line, enum aiectr_style style, const char *format, ...)
{
	char text[AIECTR_MESSAGE_SIZE] = "";
	va_list arguments;

	va_start(arguments, format);
	aiectr_text_vappend(text, sizeof(text), format, arguments);
	va_end(arguments);
	put_within(line, style, line->width, text);
}

static void move_to(struct line *line, unsigned int place)
{
	if (place > line->used)
		put(line, AIECTR_STYLE_PLAIN, "%*s", (int)(place - line->used), "");
}

static void end_line(struct line *line)
{
	line->draw(line->data, NULL, AIECTR_STYLE_PLAIN);
	line->used = 0;
}

static void put_paragraph(struct line *line, enum aiectr_style style, const char *prefix,
			  const char *text)
{
	put(line, style, "%s", prefix);
	for (int length; *text; text += length + !!text[length]) {
		length = (int)strcspn(text, " ");
		if (line->used && line->used + 1 + length > line->width)
			end_line(line);
		put(line, style, "%s%.*s", line->used ? " " : "", length, text);
	}
	end_line(line);
}

static void put_title(struct line *line, const struct aiectr_overview *overview)
{
	const struct aiectr_board *board = &overview->board;

	if (board->modelled)
		put(line, AIECTR_STYLE_WARNING, "MODELLED, not measured. ");
	put(line, AIECTR_STYLE_HEADING, "%s, %u x %u cores", board->info.generation,
	    board->info.columns, board->info.core_rows);
	if (overview->interval_ns)
		put(line, AIECTR_STYLE_PLAIN, ", last %.1f s", (double)overview->interval_ns / 1e9);
	put(line, AIECTR_STYLE_PLAIN, ", %s", overview->device);
	end_line(line);
}

static struct aiectr_word rate_word(const struct aiectr_application *application,
				    enum aiectr_direction direction)
{
	double rate = 0;

	for (unsigned int column = 0; column < application->columns.count; column++)
		rate += aiectr_application_traffic(application, column, direction).bytes_per_s;
	return isnan(rate) ?
		       aiectr_word_of("-") :
		       aiectr_word_of("%.*f", rate < 9.995e9 ? 2 : rate < 99.95e9, rate / 1e9);
}

static enum aiectr_style verdict_style(enum aiectr_verdict verdict)
{
	if (verdict == AIECTR_VERDICT_COMPUTE_BOUND || verdict == AIECTR_VERDICT_BALANCED)
		return AIECTR_STYLE_HIGH;
	return verdict > AIECTR_VERDICT_NO_DATA ? AIECTR_STYLE_MIDDLE : AIECTR_STYLE_PLAIN;
}

static void put_application(struct line *line, const struct aiectr_application *application)
{
	const struct aiectr_report *report = application->report;
	enum aiectr_verdict verdict = report ? aiectr_report_verdict(report) : AIECTR_VERDICT_NONE;
	bool is_idle = aiectr_application_is_idle(application);
	const struct aiectr_columns *columns = &application->columns;
	bool has_process = application->process_count;
	double share, idle = is_idle ? 1 : aiectr_application_figure(application, "idle_share");
	const char *hottest = aiectr_application_hottest(application, &share);

	put(line, AIECTR_STYLE_PLAIN, "%7s ",
	    has_process ? aiectr_word_of("%d", application->processes->pid).text : "-");
	put_within(line, AIECTR_STYLE_PLAIN, 10, has_process ? application->processes->name : "-");
	move_to(line, 19);
	put(line, AIECTR_STYLE_PLAIN, "%u-%u", columns->first, columns->first + columns->count - 1);
	move_to(line, 25);
	put(line, verdict_style(verdict), "%-13s",
	    verdict && !is_idle ? aiectr_verdict_name(verdict) :
				  aiectr_application_state(application));
	put(line, AIECTR_STYLE_PLAIN, " %4s %4s %5s %5s ", aiectr_percent_word(1 - idle).text,
	    aiectr_percent_word(aiectr_application_figure(application, "compute_share")).text,
	    rate_word(application, AIECTR_READ_DDR).text,
	    rate_word(application, AIECTR_WRITE_DDR).text);
	if (hottest)
		put(line, AIECTR_STYLE_PLAIN, "%s %s", aiectr_percent_word(share).text, hottest);
	else
		put(line, AIECTR_STYLE_PLAIN, "%s",
		    verdict > AIECTR_VERDICT_NO_DATA && !report->functions.count ?
			    "(needs --design)" :
			    "-");
	end_line(line);
}

static const struct aiectr_scope *core_at(const struct column *column, unsigned int row)
{
	struct aiectr_tile tile = { column->number - column->owner->columns.first, row };

	return aiectr_report_find_scope(column->owner->report, AIECTR_SCOPE_CORE,
					aiectr_tile_word(tile).text);
}

static double load_at(const struct column *column, enum aiectr_direction direction)
{
	return aiectr_application_traffic(column->owner,
					  column->number - column->owner->columns.first, direction)
		.load;
}

static struct column column_at(const struct aiectr_overview *overview, unsigned int number)
{
	struct column column = { .number = number };

	for (size_t i = 0; i < overview->count; i++) {
		const struct aiectr_application *application = &overview->applications[i];

		if (number - application->columns.first < application->columns.count &&
		    (!column.owner || column.owner->has_ended))
			column.owner = application;
	}
	column.is_unknown = !column.owner && overview->is_filtered;
	if (!column.owner)
		return column;
	column.is_used = load_at(&column, AIECTR_READ_DDR) > 0 ||
			 load_at(&column, AIECTR_WRITE_DDR) > 0;
	for (unsigned int row = 0; row < overview->board.info.core_rows; row++)
		column.is_used |= !isnan(aiectr_scope_value(core_at(&column, row), "compute_share"));
	return column;
}

/* Columns that have figures get the room first. */
static void lay_out(struct grid *grid, const struct aiectr_overview *overview, unsigned int width)
{
	static const struct {
		unsigned int used, unused;
	} widths[] = { { 4, 4 }, { 4, 2 }, { 4, 1 }, { 2, 2 }, { 2, 1 }, { 1, 1 } };
	const struct aiectr_ioc_info *info = &overview->board.info;
	/* A device that has left a partition still has its start column. */
	unsigned int first = overview->has_partitions ? 0 : info->start_column;
	unsigned int end = first + info->columns, used = 0, choice = 0;

	for (size_t i = 0; i < overview->count; i++) {
		const struct aiectr_columns *columns = &overview->applications[i].columns;

		first = MIN(first, columns->first);
		end = MAX(end, columns->first + columns->count);
	}
	grid->count = MIN(end - first, AIECTR_MAX_COLUMNS);
	for (unsigned int i = 0; i < grid->count; i++) {
		grid->columns[i] = column_at(overview, first + i);
		used += grid->columns[i].is_used;
	}
	while (choice + 1 < ARRAY_SIZE(widths) &&
	       LABEL_WIDTH + used * widths[choice].used +
			       (grid->count - used) * widths[choice].unused >
		       width)
		choice++;
	for (struct column *column = grid->columns; column < grid->columns + grid->count; column++)
		column->width = column->is_used ? widths[choice].used : widths[choice].unused;
	grid->has_percent = widths[choice].used == PERCENT_WIDTH;
}

/* A number ends above its column's cells. Narrow columns have room for only every fourth. */
static void put_numbers(struct line *line, const struct grid *grid)
{
	unsigned int end = LABEL_WIDTH;

	put(line, AIECTR_STYLE_HEADING, "col");
	for (const struct column *at = grid->columns; at < grid->columns + grid->count; at++) {
		struct aiectr_word number = aiectr_word_of("%u", at->number);
		unsigned int length = strlen(number.text);

		end += at->width;
		if ((at->width < PERCENT_WIDTH && at->number % 4) || end - length <= line->used ||
		    end > line->width)
			continue;
		move_to(line, end - length);
		put(line, AIECTR_STYLE_HEADING, "%s", number.text);
	}
	end_line(line);
}

static void put_cell(struct line *line, const struct column *column, double share, bool is_unused)
{
	enum aiectr_style style = share < 1 / 3.0 ? AIECTR_STYLE_LOW :
				  share < 2 / 3.0 ? AIECTR_STYLE_MIDDLE :
						    AIECTR_STYLE_HIGH;
	int percent = (int)aiectr_whole(round(100 * share));

	if (is_unused || isnan(share))
		put(line, AIECTR_STYLE_PLAIN, "%*s", (int)column->width,
		    is_unused && !column->is_unknown ? "." : "?");
	else
		put(line, style, "%*d", (int)column->width,
		    column->width == PERCENT_WIDTH ? percent : MIN(percent / 10, 9));
}

static bool is_vacant(const struct column *column)
{
	return !column->owner || aiectr_application_is_idle(column->owner);
}

static void put_cores(struct line *line, const struct grid *grid, unsigned int row)
{
	put(line, AIECTR_STYLE_HEADING, "%3u ", row);
	for (const struct column *at = grid->columns; at < grid->columns + grid->count; at++) {
		const struct aiectr_scope *core = is_vacant(at) ? NULL : core_at(at, row);
		const struct aiectr_report *report = core ? at->owner->report : NULL;
		bool is_unused = is_vacant(at);

		for (size_t i = 0; report && i < report->tile_count; i++)
			is_unused |= aiectr_tile_equal(report->tiles[i].tile, core->core.tile) &&
				     aiectr_tile_never_ran(&report->tiles[i]);
		put_cell(line, at, aiectr_scope_value(core, "compute_share"), is_unused);
	}
	end_line(line);
}

static void put_shims(struct line *line, const struct grid *grid, enum aiectr_direction direction)
{
	put(line, AIECTR_STYLE_HEADING, "%3s ", direction == AIECTR_READ_DDR ? "rd" : "wr");
	for (const struct column *at = grid->columns; at < grid->columns + grid->count; at++) {
		double load = is_vacant(at) ? 0 : load_at(at, direction);

		put_cell(line, at, load, load == 0);
	}
	end_line(line);
}

static void put_grid(struct line *line, const struct aiectr_overview *overview)
{
	struct grid grid;

	lay_out(&grid, overview, line->width);
	put_numbers(line, &grid);
	for (unsigned int row = overview->board.info.core_rows; row--;)
		put_cores(line, &grid, row);
	put_shims(line, &grid, AIECTR_READ_DDR);
	put_shims(line, &grid, AIECTR_WRITE_DDR);
	if (!overview->count)
		return;
	put_paragraph(line, AIECTR_STYLE_PLAIN,
		      grid.has_percent ? "In percent" : "In tenths (9 is 90% or more)",
		      "of the working time: the cores' compute, and the shims' load from reading and writing DDR. '.' is unused, '?' unknown.");
}

static void put_notes(struct line *line, const struct aiectr_application *application)
{
	const struct aiectr_columns *columns = &application->columns;
	const struct aiectr_report *report = application->report;
	struct aiectr_word prefix = aiectr_word_of("Columns %u-%u:", columns->first,
						   columns->first + columns->count - 1);
	char text[AIECTR_MESSAGE_SIZE] = "shared by ";

	if (*application->problem)
		put_paragraph(line, AIECTR_STYLE_WARNING, prefix.text, application->problem);
	else if (application->has_ended)
		put_paragraph(line, AIECTR_STYLE_PLAIN, prefix.text, "the application has ended");
	else if (report && report->run.no_data && !aiectr_application_is_idle(application))
		put_paragraph(line, AIECTR_STYLE_WARNING, prefix.text, report->run.no_data);
	if (application->process_count > 1) {
		aiectr_processes_format(application->processes, application->process_count, text,
					sizeof(text));
		put_paragraph(line, AIECTR_STYLE_PLAIN, prefix.text, text);
	}
	for (size_t i = 0; report && !application->has_ended && i < report->warnings.count; i++)
		put_paragraph(line, AIECTR_STYLE_PLAIN, prefix.text, report->warnings.texts[i]);
}

void aiectr_overview_draw(const struct aiectr_overview *overview, unsigned int width,
			  aiectr_draw_fn *draw, void *data)
{
	struct line line = { draw, data, MIN(width, AIECTR_MESSAGE_SIZE - 1), 0 };

	put_title(&line, overview);
	if (!overview->interval_ns) {
		put_paragraph(&line, AIECTR_STYLE_PLAIN, "", "Taking the first interval...");
		return;
	}
	if (*overview->problem) {
		put_paragraph(&line, AIECTR_STYLE_WARNING,
			      "The applications are unknown:", overview->problem);
		return;
	}
	if (overview->count)
		put_within(&line, AIECTR_STYLE_HEADING, line.width,
			   "    PID NAME       COLS  VERDICT       WORK COMP RD GB/s WR HOTTEST FUNCTION");
	else if (overview->is_filtered)
		put(&line, AIECTR_STYLE_PLAIN, "The chosen application is not running.");
	else
		put(&line, AIECTR_STYLE_PLAIN, "No application is running%s.",
		    overview->has_partitions ? "" : ": no measured core computes");
	end_line(&line);
	for (size_t i = 0; i < overview->count; i++)
		put_application(&line, &overview->applications[i]);
	end_line(&line);
	put_grid(&line, overview);
	for (size_t i = 0; i < overview->count; i++)
		put_notes(&line, &overview->applications[i]);
}
