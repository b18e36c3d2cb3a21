// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Plays parsed VE2 control code, job after job in the order of the files. */

#include "design/control/asm_jobs.h"
#include "design/control/asm_link.h"
#include "design/control/asm_play.h"

struct player {
	struct aiectr_asm *program;
	struct aiectr_shims *shims;
	u32 controller;
};

static const struct aiectr_place *move_to(const struct player *player,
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
		return aiectr_place_fail(move_to(player, &copy->name),
					 "%.60s has %u words; expected %u", copy->name.text,
					 data->word_count, count);

	for (u32 i = 0; i < count; i++, address += AIECTR_WORD_BYTES) {
		const struct aiectr_asm_word *word = &player->program->words[data->first_word + i];

		if (aiectr_shims_write(player->shims, address, word->value, U32_MAX) ||
		    (word->argument != AIECTR_ABSOLUTE &&
		     aiectr_shims_tie(player->shims, address, word->argument)))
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
	return aiectr_place_fail(move_to(player, &list->name),
				 "the list %.60s has no end; expected a UC_DMA_BD whose last operand is 0",
				 list->name.text);
}

static int apply_offset(struct player *player, const struct aiectr_asm_statement *statement)
{
	struct aiectr_asm *program = player->program;
	const struct aiectr_asm_label *table = &program->labels[statement->label];
	const struct aiectr_packets *packets = &player->shims->packets;
	u64 count = statement->operands[0];

	if (statement->operands[2] &&
	    (!packets->file.bytes || statement->operands[1] != packets->argument))
		return aiectr_traffic_give_up(
			&player->shims->traffic,
			"a descriptor points into control packets. Following them takes external_buffer_id.json and their binary file, %.60s",
			program->pad_file ? program->pad_file : "ctrl_pkt0.bin");
	for (u64 i = 0; i < count; i++) {
		u64 word = table->first_word + i * AIECTR_ASM_BD_WORDS + AIECTR_BD_ADDRESS_LOW;

		if (!table->word_count || word >= program->word_count)
			return aiectr_place_fail(move_to(player, &statement->name),
						 "%.60s has %u words; expected %llu, for %llu descriptor%s",
						 statement->name.text, table->word_count,
						 count * AIECTR_ASM_BD_WORDS, count,
						 aiectr_plural(count));
		program->words[word].argument = statement->operands[1];
	}
	return 0;
}

static int play_mark(struct player *player, const struct aiectr_asm_statement *statement)
{
	const struct aiectr_asm_scope *scope = &player->program->scopes[statement->name.scope];
	struct aiectr_marks *marks = &player->program->estimate->marks;
	struct aiectr_mark *mark = aiectr_append(marks->items, marks->count);

	if (!mark)
		return -1;
	*mark = (struct aiectr_mark){
		.path = scope->path,
		.outermost = !scope->included,
		.line = statement->name.line,
		.id = statement->operands[0],
		.controller = player->controller,
	};
	return aiectr_shims_mark(player->shims, mark->id);
}

static int play_statement(void *context, struct aiectr_asm_statement *statement)
{
	struct player *player = context;
	struct aiectr_shims *shims = player->shims;
	const u32 *operands = statement->operands;

	move_to(player, &statement->name);
	switch (statement->kind) {
	case AIECTR_ASM_WRITE:
		return aiectr_shims_write(shims, operands[0], operands[1], operands[2]);
	case AIECTR_ASM_UNKNOWN_VALUE:
		return aiectr_shims_write_unknown(shims, operands[0], 1, "a register");
	case AIECTR_ASM_UNKNOWN_ADDRESS:
		return aiectr_traffic_give_up(
			&shims->traffic,
			"WRITE_32_D takes its address from a register, so it is known only at run time");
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
		return aiectr_traffic_give_up(&shims->traffic, "one PDI loads another");
	default:
		return 0;
	}
}

int aiectr_asm_play(struct aiectr_asm *program, struct aiectr_shims *shims)
{
	program->estimate->marks.from_assembly = true;
	shims->traffic.place = (struct aiectr_place){ program->scopes->path, "line", 1 };
	if (aiectr_shims_begin(shims, aiectr_known_board(AIECTR_VE2_GENERATION)) ||
	    aiectr_asm_link(program))
		return -1;
	aiectr_asm_mark_jobs(program);

	if (program->launched_jobs != program->deferred_jobs &&
	    aiectr_traffic_give_up(&shims->traffic, "it defers %zu job%s but launches %zu",
				   program->deferred_jobs, aiectr_plural(program->deferred_jobs),
				   program->launched_jobs))
		return -1;
	if (program->launched_jobs == program->deferred_jobs && program->job_balance &&
	    aiectr_traffic_give_up(&shims->traffic,
				   "the jobs that it launches are not those that it defers"))
		return -1;

	return aiectr_asm_walk(program, play_statement, &(struct player){ program, .shims = shims });
}
