// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Plays parsed VE2 control code, job after job in the order of the files. */

#include "design/control/asm.h"

struct player {
	struct aiectr_asm *program;
	struct aiectr_shims *shims;
	u32 controller;
};

static const struct aiectr_place *set_place(const struct player *player,
					    const struct aiectr_asm_name *name)
{
	player->shims->traffic.place = aiectr_asm_place(player->program, name);
	return &player->shims->traffic.place;
}

static int copy_words(struct player *player, const struct aiectr_asm_statement *copy)
{
	u64 address = (u64)copy->operands[0] << 32 | copy->operands[1];
	const struct aiectr_asm_label *data = &player->program->labels[copy->label];
	u32 count = copy->operands[2];

	if (copy->operands[3] & AIECTR_ASM_COPY_EXTERNAL)
		return aiectr_shims_write_unknown(player->shims, address, count, "external memory");
	if (count > data->word_count)
		return aiectr_place_fail(set_place(player, &copy->name),
					 "%.60s has %u words; expected %u", copy->name.text,
					 data->word_count, count);

	for (u32 i = 0; i < count; i++, address += AIECTR_WORD_BYTES) {
		const struct aiectr_asm_word *word = &player->program->words[data->first_word + i];

		if (aiectr_shims_write(player->shims, address, word->value, U32_MAX) ||
		    (word->argument != AIECTR_ABSOLUTE &&
		     aiectr_shims_bind(player->shims, address, word->argument)))
			return -1;
	}
	return 0;
}

static int run_list(struct player *player, const struct aiectr_asm_label *list)
{
	for (u32 i = 0; i < list->copy_count; i++) {
		const struct aiectr_asm_statement *copy =
			&player->program->copies[list->first_copy + i];

		if (copy_words(player, copy))
			return -1;
		if (!(copy->operands[3] & AIECTR_ASM_COPY_MORE))
			return 0;
	}
	return aiectr_place_fail(set_place(player, &list->name),
				 "the list %.60s has no end; expected a UC_DMA_BD whose last operand is 0",
				 list->name.text);
}

static int apply_offset(struct player *player, const struct aiectr_asm_statement *statement)
{
	struct aiectr_asm *program = player->program;
	const struct aiectr_asm_label *table = &program->labels[statement->label];
	const struct aiectr_packets *packets = &player->shims->packets;
	u64 count = statement->operands[1];
	u32 argument = statement->operands[2];
	bool is_in_pad = statement->operands[3];

	if (is_in_pad && (!packets->file.bytes || argument != packets->argument))
		return aiectr_traffic_incomplete(
			&player->shims->traffic,
			"a descriptor points into control packets. Following them takes external_buffer_id.json and their binary file, %.60s",
			program->pad_file ? program->pad_file : "ctrl_pkt0.bin");
	for (u64 i = 0; i < count; i++) {
		u64 word = table->first_word + i * AIECTR_ASM_BD_WORDS + AIECTR_BD_ADDRESS_LOW;

		if (!table->word_count || word >= program->word_count)
			return aiectr_place_fail(set_place(player, &statement->name),
						 "%.60s has %u words; expected %llu, for %llu descriptor%s",
						 statement->name.text, table->word_count,
						 count * AIECTR_ASM_BD_WORDS, count,
						 aiectr_plural(count));
		program->words[word].argument = argument;
	}
	return 0;
}

static int play_mark(struct player *player, const struct aiectr_asm_statement *statement)
{
	const struct aiectr_asm_scope *scope = &player->program->scopes[statement->name.scope];
	struct aiectr_marks *marks = &player->program->estimate->marks;
	struct aiectr_mark mark = {
		.path = scope->path,
		.outermost = !scope->included,
		.line = statement->name.line,
		.id = statement->operands[0],
		.controller = player->controller,
	};

	if (aiectr_push(marks->items, marks->count, mark))
		return -1;
	return aiectr_shims_mark(player->shims, mark.id);
}

static int play_statement(void *context, struct aiectr_asm_statement *statement)
{
	struct player *player = context;
	struct aiectr_shims *shims = player->shims;
	const u32 *operands = statement->operands;

	set_place(player, &statement->name);
	switch (statement->kind) {
	case AIECTR_ASM_WRITE:
		return aiectr_shims_write(shims, operands[0], operands[1], U32_MAX);
	case AIECTR_ASM_MASK_WRITE:
		return aiectr_shims_write(shims, operands[0], operands[2], operands[1]);
	case AIECTR_ASM_DYNAMIC_WRITE:
		return aiectr_shims_write_dynamic(shims, operands[0], operands[1], operands[2]);
	case AIECTR_ASM_RUN_LIST:
		return run_list(player, &player->program->labels[statement->label]);
	case AIECTR_ASM_APPLY_OFFSET:
		return apply_offset(player, statement);
	case AIECTR_ASM_MARK:
		return play_mark(player, statement);
	case AIECTR_ASM_CONTROLLER:
		if (aiectr_shims_flush(shims))
			return -1;
		player->controller = operands[0];
		aiectr_traffic_set_controller(&shims->traffic, operands[0]);
		return 0;
	case AIECTR_ASM_LOAD_PDI:
		return aiectr_traffic_incomplete(&shims->traffic, "one PDI loads another");
	default:
		return 0;
	}
}

struct controller {
	u32 marks;
	struct aiectr_asm_statement *last_end;
};

static bool has_marks(const struct aiectr_asm *program)
{
	for (size_t i = 0; i < program->statement_count; i++) {
		if (program->statements[i].kind == AIECTR_ASM_MARK)
			return true;
	}
	return false;
}

static void make_mark(struct controller *controller, struct aiectr_asm_statement *statement)
{
	statement->kind = AIECTR_ASM_MARK;
	statement->operands[0] = ++controller->marks;
}

/*
 * dtrace can probe any line. So in code that has no timestamp mark, the start of each job becomes a
 * mark, and so does the end of each controller's last job. Marks count from 1, as layers do.
 */
static void mark_jobs(struct aiectr_asm *program)
{
	struct controller controllers[AIECTR_SHIM_COLUMNS] = { 0 }, *controller = controllers;

	if (has_marks(program) || program->job_statements > 2 * (size_t)AIECTR_MAX_PROBED_JOBS)
		return;
	program->estimate->marks.at_jobs = true;
	for (size_t i = 0; i < program->statement_count; i++) {
		struct aiectr_asm_statement *statement = &program->statements[i];

		/* The jobs of a PDI, or of the code for preemption, may run many times or never. */
		if (program->block_ends[i])
			i = program->block_ends[i] - 1;
		else if (statement->kind == AIECTR_ASM_CONTROLLER)
			controller = &controllers[statement->operands[0] % ARRAY_SIZE(controllers)];
		else if (statement->kind == AIECTR_ASM_JOB_START)
			make_mark(controller, statement);
		else if (statement->kind == AIECTR_ASM_JOB_END)
			controller->last_end = statement;
	}
	for (size_t i = 0; i < ARRAY_SIZE(controllers); i++) {
		if (controllers[i].last_end)
			make_mark(&controllers[i], controllers[i].last_end);
	}
}

int aiectr_asm_play(struct aiectr_asm *program, struct aiectr_shims *shims)
{
	struct player player = { .program = program, .shims = shims };

	program->estimate->marks.from_assembly = true;
	shims->traffic.place = (struct aiectr_place){ program->scopes->path, "line", 1 };
	if (aiectr_shims_begin(shims, aiectr_known_board(AIECTR_VE2_GENERATION)) ||
	    aiectr_asm_link(program))
		return -1;
	mark_jobs(program);

	if (program->launched_jobs != program->deferred_jobs &&
	    aiectr_traffic_incomplete(&shims->traffic, "it defers %zu job%s but launches %zu",
				      program->deferred_jobs, aiectr_plural(program->deferred_jobs),
				      program->launched_jobs))
		return -1;
	if (program->launched_jobs == program->deferred_jobs && program->job_balance &&
	    aiectr_traffic_incomplete(&shims->traffic,
				      "the jobs that it launches are not those that it defers"))
		return -1;

	return aiectr_asm_walk(program, play_statement, &player);
}
