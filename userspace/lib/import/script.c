// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Plans a CT file for some control code: which controller reads which counters, at which marks. */

#include <sys/param.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/folder.h"
#include "design/traffic/design_files.h"
#include "import/ct_writer.h"
#include "import/metadata.h"
#include "plan/planner.h"
#include "profile/capture.h"

/* A VE2's partitions grow in steps of this many columns. */
#define PARTITION_STEP 4

/* The compiler's merged_control.asm includes the controllers' files beside it. */
static bool is_merged(const char *path)
{
	char merged[PATH_MAX];

	snprintf(merged, sizeof(merged), "%.*smerged_control.asm", aiectr_folder_length(path), path);
	return aiectr_design_file_is_controller(path) && !access(merged, F_OK);
}

/*
 * A file that nothing here includes may have been the assembler's top-level file, or have been
 * included by one that we were not given. Of several such files, none can be the top-level one.
 */
static const char *find_top_file(const struct aiectr_marks *marks)
{
	const struct aiectr_mark *first = NULL;

	for (size_t i = 0; i < marks->count; i++) {
		const struct aiectr_mark *mark = &marks->items[i];

		if (mark->outermost && first && first->path != mark->path)
			return NULL;
		if (mark->outermost)
			first = mark;
	}
	if (!first || !strcmp(aiectr_mark_file(first), AIECTR_TOP_FILE))
		return NULL;
	return is_merged(first->path) ? NULL : aiectr_mark_file(first);
}

static int by_file(const struct aiectr_mark *a, const struct aiectr_mark *b)
{
	int order = aiectr_compare(a->controller, b->controller);

	return order ? order : strcmp(aiectr_mark_file(a), aiectr_mark_file(b));
}

static int by_place(const void *left, const void *right)
{
	const struct aiectr_mark *a = left, *b = right;
	int order = by_file(a, b);

	return order ? order : aiectr_compare(a->line, b->line);
}

static int check_mark(const struct aiectr_mark *mark, const struct aiectr_mark *before)
{
	const char *file = aiectr_mark_file(mark);

	if (mark->controller >= AIECTR_MAX_COLUMNS)
		return aiectr_bad_input("%s: line %u: the mark is controller %u's; expected one below %d",
					mark->path, mark->line, mark->controller,
					AIECTR_MAX_COLUMNS);
	if (file[strspn(file, AIECTR_PROBE_FILE_CHARS)])
		return aiectr_bad_input(
			"%s: a probe cannot name this file; expected a name of letters, digits, _ and .",
			mark->path);
	if (before && !by_file(before, mark) && strcmp(before->path, mark->path) != 0)
		return aiectr_bad_input(
			"%s and %s: controller %u has marks in two files of one name, and dtrace drops the probes that use it; expected different names",
			before->path, mark->path, mark->controller);
	if (before && !by_place(before, mark))
		return aiectr_bad_input(
			"%s: line %u: the controller passes this mark more than once, and a probe keeps only one reading; expected each layer to have its own",
			mark->path, mark->line);
	return 0;
}

/* A group is the number in the file's name, as AMD has it, unless two would then share one. */
static void add_controller(struct aiectr_script *script, const struct aiectr_mark *mark)
{
	struct aiectr_controller *added = &script->controllers[script->controller_count++];
	bool shared = false;

	*added = (struct aiectr_controller){
		.number = mark->controller,
		.group = aiectr_design_file_controller(mark->path),
		.end_column = AIECTR_MAX_COLUMNS,
	};
	if (added > script->controllers)
		added->first_column = added[-1].end_column = added->number;
	for (const struct aiectr_controller *other = script->controllers; other < added; other++)
		shared |= other->group == added->group;
	for (size_t i = 0; i < script->controller_count && shared; i++)
		script->controllers[i].group = script->controllers[i].number;
}

static int find_controllers(struct aiectr_script *script)
{
	size_t count = script->marks->count;
	struct aiectr_mark *sorted = aiectr_calloc(count, sizeof(*sorted));
	int err = 0;

	if (!sorted)
		return -1;
	qsort(memcpy(sorted, script->marks->items, count * sizeof(*sorted)), count, sizeof(*sorted),
	      by_place);
	for (size_t i = 0; i < count; i++) {
		err = check_mark(&sorted[i], i ? &sorted[i - 1] : NULL);
		if (err)
			break;
		if (!i || sorted[i].controller != sorted[i - 1].controller)
			add_controller(script, &sorted[i]);
		script->controllers[script->controller_count - 1].mark_count++;
	}
	free(sorted);
	return err;
}

static int check_marks(const struct aiectr_estimate *code)
{
	if (!code->marks.from_assembly)
		return aiectr_bad_input(
			"%s is not VE2 assembly; dtrace puts its probes on the lines of the compiler's aie_runtime_control*.asm",
			code->path);
	if (!code->marks.count)
		return aiectr_bad_input(
			"%s has no timestamp marks (SAVE_TIMESTAMPS), and %s; compile the model with profiling switched on",
			code->path,
			code->marks.at_jobs ? "no job to probe instead" :
					      aiectr_word_of("more than %d jobs to probe instead",
							     AIECTR_MAX_PROBED_JOBS)
						      .text);
	if (code->marks.count > AIECTR_MAX_PROBES)
		return aiectr_bad_input("%s has %zu timestamp marks; expected at most %d",
					code->path, code->marks.count, AIECTR_MAX_PROBES);
	return 0;
}

/* A write outside the partition could reach another's design, so only known columns count. */
static u32 find_width(const struct aiectr_script *script, const struct aiectr_plan *plan,
		      const struct aiectr_estimate *code)
{
	u32 last = script->controllers[script->controller_count - 1].number;

	if (script->marks->columns)
		return script->marks->columns;
	for (size_t i = 0; i < code->transfer_count; i++)
		last = MAX(last, code->transfers[i].column);
	for (size_t i = 0; i < plan->pc_file.count; i++)
		last = MAX(last, plan->pc_file.tiles[i].tile.column % AIECTR_MAX_COLUMNS);
	return (last / PARTITION_STEP + 1) * PARTITION_STEP;
}

/*
 * Each read delays the controller, so it reads one core: its first, or its first with PCs if the
 * metric needs them.
 */
static int choose_tile(const struct aiectr_controller *controller, const struct aiectr_plan *plan,
		       const struct aiectr_ioc_info *info, struct aiectr_tiles *tiles)
{
	struct aiectr_tile tile = { controller->number, 0 };

	for (; tile.column < controller->end_column && tile.column < info->columns; tile.column++) {
		for (tile.row = 0; tile.row < info->core_rows; tile.row++) {
			if (!plan->verdict.has_window || !plan->pc_file.count ||
			    aiectr_pc_file_find(&plan->pc_file, tile))
				return aiectr_tiles_add(tiles, tile);
		}
	}
	return 0;
}

static int lay_out(struct aiectr_script *script, const struct aiectr_plan *given,
		   const struct aiectr_estimate *code)
{
	const struct aiectr_device partition = {
		.name = "the partition",
		.board.info = { .generation = "aie2ps",
				.columns = find_width(script, given, code),
				.first_memtile_row = 1,
				.memtile_rows = AIECTR_VE2_FIRST_CORE_ROW - 1,
				.first_core_row = AIECTR_VE2_FIRST_CORE_ROW,
				.core_rows = AIECTR_VE2_CORE_ROWS },
	};
	struct aiectr_tiles chosen = { 0 };
	struct aiectr_plan plan = *given;
	int err = 0;

	plan.read_at_marks = true;
	aiectr_for_each_controller(controller, script)
		err |= choose_tile(controller, given, &partition.board.info, &chosen);
	if (!plan.tiles.all && !plan.tiles.count && *plan.verdict.name)
		plan.tiles = chosen;
	script->layout = err ? NULL :
			       aiectr_layout_new(&plan, &partition, AIECTR_FOR_RUN,
						 &(struct aiectr_obstacles){ .lowest_first = true });
	aiectr_tiles_free(&chosen);
	if (!script->layout)
		return -1;
	if (aiectr_layout_turns(script->layout))
		return aiectr_bad_input(
			"the counters cannot hold all these events at once, and under dtrace they cannot take turns; ask for less");
	return 0;
}

static int check_layers(const struct aiectr_script *script, struct aiectr_plan *plan,
			const struct aiectr_estimate *code)
{
	if (script->marks->count == script->controller_count)
		return aiectr_bad_input(
			"%s has no controller with two timestamp marks (SAVE_TIMESTAMPS); a layer lies between two",
			code->path);
	/* Code for another array may lack .target. Its only sign is then an incomplete estimate. */
	if (code->incomplete_reason)
		aiectr_messages_add(
			&plan->warnings,
			"%s: its transfers cannot be followed (%s). So it is only assumed to be for a VE2, and columns beyond its controllers' may be missed. On any other array, do not use the CT file",
			code->path, code->incomplete_reason);
	if (script->marks->at_jobs)
		aiectr_messages_add(
			&plan->warnings,
			"%s has no timestamp marks (SAVE_TIMESTAMPS), so each job is measured as a layer: %zu in all. A job may hold a part of one of the network's layers, or several",
			code->path, script->marks->count - script->controller_count);
	if (script->controllers->number)
		aiectr_messages_add(
			&plan->warnings,
			"controller 0 has no timestamp mark, so the CT file has begin:uc%u. XRT 2.25 refuses that; use a later one",
			script->controllers->number);
	aiectr_for_each_controller(controller, script) {
		if (controller->mark_count == 1)
			aiectr_messages_add(
				&plan->warnings,
				"controller %u has only one timestamp mark, so nothing is measured in its columns",
				controller->number);
	}
	return 0;
}

char *aiectr_plan_dtrace_script(struct aiectr_plan *plan, const struct aiectr_estimate *code)
{
	struct aiectr_script script = { 0 };
	char *text = NULL;

	if (aiectr_require(plan && code))
		return NULL;
	script.marks = &code->marks;
	script.top_file = find_top_file(&code->marks);
	if (!check_marks(code) && !find_controllers(&script) &&
	    !check_layers(&script, plan, code) && !lay_out(&script, plan, code)) {
		aiectr_messages_add_all(&plan->warnings, &script.layout->warnings);
		text = aiectr_script_text(&script);
	}
	aiectr_layout_free(script.layout);
	return text;
}
