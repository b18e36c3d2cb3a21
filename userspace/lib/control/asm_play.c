// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Plays parsed VE2 control code, job after job in the order of the files. */

#include <stdlib.h>

#include "control/asm.h"

#define VE2_GENERATION 5
#define BD_WORDS       9
/* A list may run many times, so the size of the text does not bound the work. */
#define MOST_STEPS 100000000
/* Each mark is kept, so this bounds the memory too. */
#define MARK_STEPS 50

struct player {
	struct aiectr_asm *program;
	struct aiectr_shims *shims;
	/* For the first statement of a block, the one after its last; otherwise 0. */
	u32 *block_ends;
	const struct aiectr_asm_label *loaded_pdi;
	u32 controller;
	u64 steps;
};

static const struct aiectr_place *move_to(const struct player *player,
					  const struct aiectr_asm_name *name)
{
	player->shims->traffic.place = aiectr_asm_place(player->program, name);
	return &player->shims->traffic.place;
}

static int by_text(const void *a, const void *b)
{
	return strcmp(((const struct aiectr_asm_name *)a)->text,
		      ((const struct aiectr_asm_name *)b)->text);
}

static int by_text_and_scope(const void *left, const void *right)
{
	const struct aiectr_asm_name *a = left, *b = right;
	int order = by_text(a, b);

	return order ? order : aiectr_compare(a->scope, b->scope);
}

static int sort_labels(const struct player *player)
{
	struct aiectr_asm_label *labels = player->program->labels;
	size_t count = player->program->label_count;

	if (count)
		qsort(labels, count, sizeof(*labels), by_text_and_scope);
	for (size_t i = 1; i < count; i++) {
		if (!by_text_and_scope(&labels[i - 1], &labels[i]))
			return aiectr_place_fail(move_to(player, &labels[i].name),
						 "the label %.60s is on line %u too; expected it once",
						 labels[i].name.text, labels[i - 1].name.line);
	}
	return 0;
}

/* Compilers number each file's data alike, so a namesake must not stand in for what is missing. */
static bool is_visible(const struct aiectr_asm_label *label, const struct aiectr_asm_name *name)
{
	bool is_private = label->name.after_jobs && (label->word_count || label->copy_count);

	return !by_text(label, name) && (!is_private || label->name.file == name->file);
}

/* That of the same scope; or else of the next that has one, or of the last before. */
static const struct aiectr_asm_label *find_label(const struct player *player,
						 const struct aiectr_asm_name *name)
{
	const struct aiectr_asm_label *labels = player->program->labels;
	size_t count = player->program->label_count, first = 0;

	for (size_t end = count; first < end;) {
		size_t middle = first + (end - first) / 2;

		if (by_text_and_scope(&labels[middle], name) < 0)
			first = middle + 1;
		else
			end = middle;
	}
	if (first < count && is_visible(&labels[first], name))
		return &labels[first];
	if (first && is_visible(&labels[first - 1], name))
		return &labels[first - 1];
	aiectr_place_fail(move_to(player, name),
			  "the label %.60s is missing; expected it among this file's data. Is the file truncated?",
			  name->text);
	return NULL;
}

static int take_steps(struct player *player, u64 steps)
{
	player->steps += steps;
	if (player->steps <= MOST_STEPS)
		return 0;
	return aiectr_place_fail(&player->shims->traffic.place,
				 "the code is too long to follow; expected at most %d register writes",
				 MOST_STEPS);
}

static int write_unknown(const struct player *player, u64 address, const char *source)
{
	if (!aiectr_shims_watch(player->shims, address))
		return 0;
	return aiectr_traffic_give_up(
		&player->shims->traffic,
		"what is written to a shim's DMA comes from %s, and is known only at run time",
		source);
}

static int copy_words(struct player *player, const struct aiectr_asm_statement *copy)
{
	u64 address = (u64)copy->operands[0] << 32 | copy->operands[1];
	bool external = copy->operands[3] & AIECTR_ASM_COPY_EXTERNAL;
	const struct aiectr_asm_label *data = find_label(player, &copy->name);
	u32 count = copy->operands[2];

	/* Looking up a label takes as long as several writes. */
	if (!data || take_steps(player, (u64)count + BD_WORDS))
		return -1;
	if (!external && count > data->word_count)
		return aiectr_place_fail(move_to(player, &copy->name),
					 "%.60s has %u words; expected %u", copy->name.text,
					 data->word_count, count);

	for (u32 i = 0; i < count; i++, address += AIECTR_WORD_BYTES) {
		const struct aiectr_asm_word *word;

		if (external) {
			if (write_unknown(player, address, "external memory"))
				return -1;
			continue;
		}
		word = &player->program->words[data->first_word + i];
		if (aiectr_shims_write(player->shims, address, word->value, U32_MAX) ||
		    (word->argument != AIECTR_ABSOLUTE &&
		     aiectr_shims_tie(player->shims, address, word->argument)))
			return -1;
	}
	return 0;
}

static int run_list(struct player *player, const struct aiectr_asm_name *name)
{
	const struct aiectr_asm_label *list = find_label(player, name);

	if (!list)
		return -1;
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
				 name->text);
}

static int apply_offset(struct player *player, const struct aiectr_asm_statement *statement)
{
	const struct aiectr_asm_label *table = find_label(player, &statement->name);
	struct aiectr_asm *program = player->program;
	u64 count = statement->operands[0];

	if (!table || take_steps(player, count))
		return -1;
	for (u64 i = 0; i < count; i++) {
		u64 word = table->first_word + i * BD_WORDS + AIECTR_BD_ADDRESS_LOW;

		if (!table->word_count || word >= program->word_count)
			return aiectr_place_fail(move_to(player, &statement->name),
						 "%.60s has %u words; expected %llu, for %llu descriptor%s",
						 statement->name.text, table->word_count,
						 count * BD_WORDS, count, aiectr_plural(count));
		program->words[word].argument = statement->operands[1];
	}
	return 0;
}

static int play_mark(struct player *player, const struct aiectr_asm_statement *statement)
{
	struct aiectr_marks *marks = &player->program->estimate->marks;
	struct aiectr_mark *mark = aiectr_append(marks->items, marks->count);

	if (!mark)
		return -1;
	*mark = (struct aiectr_mark){
		.path = player->program->files[statement->name.file].path,
		.outermost = !statement->name.included,
		.line = statement->name.line,
		.id = statement->operands[0],
		.controller = player->controller,
	};
	return take_steps(player, MARK_STEPS) ? -1 : aiectr_shims_mark(player->shims, mark->id);
}

static int play_statement(struct player *player, const struct aiectr_asm_statement *statement)
{
	struct aiectr_shims *shims = player->shims;
	const u32 *operands = statement->operands;

	move_to(player, &statement->name);
	if (take_steps(player, 1))
		return -1;
	switch (statement->kind) {
	case AIECTR_ASM_WRITE:
		return aiectr_shims_write(shims, operands[0], operands[1], operands[2]);
	case AIECTR_ASM_UNKNOWN_VALUE:
		return write_unknown(player, operands[0], "a register");
	case AIECTR_ASM_UNKNOWN_ADDRESS:
		return aiectr_traffic_give_up(
			&shims->traffic,
			"WRITE_32_D takes its address from a register, so it is known only at run time");
	case AIECTR_ASM_RUN_LIST:
		return run_list(player, &statement->name);
	case AIECTR_ASM_APPLY_OFFSET:
		return apply_offset(player, statement);
	case AIECTR_ASM_APPLY_PAD:
		return aiectr_traffic_give_up(
			&shims->traffic,
			"a descriptor points into %.60s, where control packets are kept, and the descriptors in those cannot be seen",
			statement->name.text);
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

/* The controller skips a PDI that it has just loaded. */
static int load_pdi(struct player *player, const struct aiectr_asm_name *name)
{
	const struct aiectr_asm_label *pdi = find_label(player, name);

	if (!pdi)
		return -1;
	if (pdi == player->loaded_pdi)
		return 0;
	player->loaded_pdi = pdi;
	if (!player->block_ends[pdi->first_statement])
		return aiectr_place_fail(move_to(player, &pdi->name),
					 "the PDI has no end; expected .endl %.60s", name->text);
	for (u32 i = pdi->first_statement; i < player->block_ends[pdi->first_statement]; i++) {
		if (play_statement(player, &player->program->statements[i]))
			return -1;
	}
	return 0;
}

/* From a label to its .endl is a block: a PDI, or the code for preemption. It runs only if called. */
static int find_blocks(struct player *player)
{
	for (size_t i = 0; i < player->program->statement_count; i++) {
		const struct aiectr_asm_statement *statement = &player->program->statements[i];
		const struct aiectr_asm_label *label;

		if (statement->kind != AIECTR_ASM_END_BLOCK)
			continue;
		label = find_label(player, &statement->name);
		if (!label)
			return -1;
		if (label->first_statement > i)
			return aiectr_place_fail(move_to(player, &statement->name),
						 "the label %.60s comes later; expected it before its .endl",
						 label->name.text);
		player->block_ends[label->first_statement] = i + 1;
	}
	return 0;
}

static int play(struct player *player)
{
	const struct aiectr_asm *program = player->program;
	struct aiectr_shims *shims = player->shims;

	if (program->launched_jobs != program->deferred_jobs &&
	    aiectr_traffic_give_up(&shims->traffic, "it defers %zu job%s but launches %zu",
				   program->deferred_jobs, aiectr_plural(program->deferred_jobs),
				   program->launched_jobs))
		return -1;
	if (program->launched_jobs == program->deferred_jobs && program->job_balance &&
	    aiectr_traffic_give_up(&shims->traffic,
				   "the jobs that it launches are not those that it defers"))
		return -1;
	shims->traffic.place = (struct aiectr_place){ program->files->path, "line", 1 };
	if (aiectr_shims_begin(shims, aiectr_known_board(VE2_GENERATION)) || sort_labels(player) ||
	    find_blocks(player))
		return -1;

	for (size_t i = 0; i < program->statement_count; i++) {
		const struct aiectr_asm_statement *statement = &program->statements[i];

		if (player->block_ends[i])
			i = player->block_ends[i] - 1;
		else if (statement->kind == AIECTR_ASM_LOAD_PDI ?
				 load_pdi(player, &statement->name) :
				 play_statement(player, statement))
			return -1;
	}
	return aiectr_shims_flush(shims);
}

int aiectr_asm_play(struct aiectr_asm *program, struct aiectr_shims *shims)
{
	struct player player = { .program = program,
				 .shims = shims,
				 .block_ends = aiectr_calloc(program->statement_count + 1,
							     sizeof(u32)) };
	int err = player.block_ends ? play(&player) : -1;

	program->estimate->marks.from_assembly = true;
	free(player.block_ends);
	return err;
}
