/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_ASM_LINE_H
#define AIECTR_DESIGN_CONTROL_ASM_LINE_H

#include "design/control/asm.h"

struct aiectr_asm_parser {
	struct aiectr_asm *program;
	/* The line that is being parsed. */
	struct aiectr_asm_name at;
	/* The label that takes the data from here on, or AIECTR_NONE. */
	u32 label;
	/* This file has had a job. */
	bool after_jobs;
	bool in_job;
	bool needs_eof;
	/* The name of the file that the last line includes, or NULL. */
	const char *include;
};

int aiectr_asm_parse_line(struct aiectr_asm_parser *parser, char *text);
int aiectr_asm_add_statement(struct aiectr_asm_parser *parser,
			     struct aiectr_asm_statement statement);
int aiectr_asm_begin_scope(struct aiectr_asm_parser *parser, struct aiectr_asm_scope scope);

#endif /* AIECTR_DESIGN_CONTROL_ASM_LINE_H */
