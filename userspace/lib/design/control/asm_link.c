// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Which statements of VE2 control code run, in what order, and which labels they mean. */

#include <stdlib.h>

#include "design/control/asm.h"

/* A list may run many times, so the size of the text does not bound the work. */
#define MAX_STEPS 100000000
/* A mark counts as this many steps. Each mark is kept, so the limit bounds the memory too. */
#define MARK_STEPS 50
/* A list's entry counts as this many steps, beside one for each of its words. */
#define COPY_STEPS 9

#define fail_at(program, name, ...)                                                              \
	aiectr_place_fail(&(struct aiectr_place){ (program)->scopes[(name)->scope].path, "line", \
						  (name)->line },                                \
			  __VA_ARGS__)

struct linker {
	struct aiectr_asm *program;
	u64 steps;
};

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

static int sort_labels(const struct aiectr_asm *program)
{
	struct aiectr_asm_label *labels = program->labels;
	size_t count = program->label_count;

	if (count)
		qsort(labels, count, sizeof(*labels), by_text_and_scope);
	for (size_t i = 1; i < count; i++) {
		if (!by_text_and_scope(&labels[i - 1], &labels[i]))
			return fail_at(program, &labels[i].name,
				       "the label %.60s is on line %u too; expected it once",
				       labels[i].name.text, labels[i - 1].name.line);
	}
	return 0;
}

/* Compilers reuse data labels in every file, so data that follows a job is private to its file. */
static bool is_visible(const struct aiectr_asm *program, const struct aiectr_asm_label *label,
		       const struct aiectr_asm_name *name)
{
	bool is_private = label->after_jobs && (label->word_count || label->copy_count);

	return !by_text(label, name) && (!is_private || program->scopes[label->name.scope].path ==
								program->scopes[name->scope].path);
}

/* Looks in the same scope, then in the nearest later one, then in the nearest earlier one. */
static const struct aiectr_asm_label *find_label(const struct aiectr_asm *program,
						 const struct aiectr_asm_name *name)
{
	const struct aiectr_asm_label *labels = program->labels;
	size_t count = program->label_count, first = 0;

	for (size_t end = count; first < end;) {
		size_t middle = first + (end - first) / 2;

		if (by_text_and_scope(&labels[middle], name) < 0)
			first = middle + 1;
		else
			end = middle;
	}
	if (first < count && is_visible(program, &labels[first], name))
		return &labels[first];
	if (first && is_visible(program, &labels[first - 1], name))
		return &labels[first - 1];
	fail_at(program, name,
		"the label %.60s is missing; expected it among this file's data. Is the file truncated?",
		name->text);
	return NULL;
}

/* Returns NULL if the label is missing, which is an error only in a statement that runs. */
static const struct aiectr_asm_label *resolve(const struct aiectr_asm *program,
					      struct aiectr_asm_statement *statement)
{
	const struct aiectr_asm_label *label;

	if (statement->label != AIECTR_NONE)
		return &program->labels[statement->label];
	label = find_label(program, &statement->name);
	if (label)
		statement->label = label - program->labels;
	return label;
}

/* From a label to its .endl is a block: a PDI, or the code for preemption. It runs only if called. */
static int find_blocks(struct aiectr_asm *program)
{
	program->block_ends = aiectr_calloc(program->statement_count + 1, sizeof(u32));
	if (!program->block_ends)
		return -1;
	for (size_t i = 0; i < program->statement_count; i++) {
		struct aiectr_asm_statement *statement = &program->statements[i];
		const struct aiectr_asm_label *label;

		if (statement->kind != AIECTR_ASM_END_BLOCK)
			continue;
		label = resolve(program, statement);
		if (!label)
			return -1;
		if (label->first_statement > i)
			return fail_at(program, &statement->name,
				       "the label %.60s comes later; expected it before its .endl",
				       label->name.text);
		program->block_ends[label->first_statement] = i + 1;
	}
	return 0;
}

static int walk_pdi(struct aiectr_asm *program, const struct aiectr_asm_label *pdi,
		    aiectr_asm_visit *visit, void *context)
{
	u32 end = program->block_ends[pdi->first_statement];

	if (!end)
		return fail_at(program, &pdi->name, "the PDI has no end; expected .endl %.60s",
			       pdi->name.text);
	for (u32 i = pdi->first_statement; i < end; i++) {
		if (visit(context, &program->statements[i]))
			return -1;
	}
	return 0;
}

int aiectr_asm_walk(struct aiectr_asm *program, aiectr_asm_visit *visit, void *context)
{
	const struct aiectr_asm_label *loaded = NULL;

	for (size_t i = 0; i < program->statement_count; i++) {
		struct aiectr_asm_statement *statement = &program->statements[i];

		if (program->block_ends[i]) {
			i = program->block_ends[i] - 1;
		} else if (statement->kind == AIECTR_ASM_LOAD_PDI) {
			const struct aiectr_asm_label *pdi = resolve(program, statement);

			/* The controller skips a PDI that it has just loaded. */
			if (!pdi || (pdi != loaded && walk_pdi(program, pdi, visit, context)))
				return -1;
			loaded = pdi;
		} else if (visit(context, statement)) {
			return -1;
		}
	}
	return 0;
}

static int link_list(struct linker *linker, const struct aiectr_asm_label *list)
{
	for (u32 i = 0; i < list->copy_count; i++) {
		struct aiectr_asm_statement *copy = &linker->program->copies[list->first_copy + i];

		if (!resolve(linker->program, copy))
			return -1;
		linker->steps += (u64)copy->operands[2] + COPY_STEPS;
		if (!(copy->operands[3] & AIECTR_ASM_COPY_MORE))
			break;
	}
	return 0;
}

static int link_statement(void *context, struct aiectr_asm_statement *statement)
{
	struct linker *linker = context;
	const struct aiectr_asm_label *list;

	linker->steps++;
	switch (statement->kind) {
	case AIECTR_ASM_RUN_LIST:
		list = resolve(linker->program, statement);
		if (!list || link_list(linker, list))
			return -1;
		break;
	case AIECTR_ASM_APPLY_OFFSET:
		if (!resolve(linker->program, statement))
			return -1;
		linker->steps += statement->operands[1];
		break;
	case AIECTR_ASM_MARK:
		linker->steps += MARK_STEPS;
		break;
	default:
		break;
	}
	if (linker->steps <= MAX_STEPS)
		return 0;
	return fail_at(linker->program, &statement->name,
		       "the code is too long to follow; expected at most %d register writes",
		       MAX_STEPS);
}

int aiectr_asm_link(struct aiectr_asm *program)
{
	if (sort_labels(program) || find_blocks(program))
		return -1;
	return aiectr_asm_walk(program, link_statement, &(struct linker){ .program = program });
}
