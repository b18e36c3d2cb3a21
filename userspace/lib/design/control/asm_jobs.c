// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Lets the jobs of VE2 control code stand in for timestamp marks, since dtrace can probe any line. */

#include "design/control/asm_jobs.h"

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

void aiectr_asm_mark_jobs(struct aiectr_asm *program)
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
