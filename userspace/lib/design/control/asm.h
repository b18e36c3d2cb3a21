/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* VE2 control code, as parsed from its assembly. */
#ifndef AIECTR_DESIGN_CONTROL_ASM_H
#define AIECTR_DESIGN_CONTROL_ASM_H

#include "base/whole_file.h"
#include "design/shim/shim.h"
#include "design/traffic/estimate.h"

/* The distance between two descriptors of a table, in words. */
#define AIECTR_ASM_BD_WORDS 9

/* The statements that affect traffic, with their operands. The parser drops all others. */
enum aiectr_asm_kind {
	AIECTR_ASM_NOTHING,
	AIECTR_ASM_WRITE, /* address, value */
	AIECTR_ASM_MASK_WRITE, /* address, mask, value */
	AIECTR_ASM_DYNAMIC_WRITE, /* flags, address, value */
	AIECTR_ASM_RUN_LIST,
	AIECTR_ASM_APPLY_OFFSET, /* label, count, argument, whether it points into a pad */
	AIECTR_ASM_MARK, /* id */
	/* The start and the end of a job that is not deferred */
	AIECTR_ASM_JOB_START,
	AIECTR_ASM_JOB_END,
	AIECTR_ASM_CONTROLLER, /* number */
	AIECTR_ASM_LOAD_PDI,
	AIECTR_ASM_END_BLOCK,
	AIECTR_ASM_COPY, /* an entry of a list: address high, address low, words, flags */
};

#define AIECTR_ASM_COPY_EXTERNAL 1U
#define AIECTR_ASM_COPY_MORE	 2U

/* One controller's part of one file. Different scopes may have labels of the same name. */
struct aiectr_asm_scope {
	/* One of the estimate's sources. The scopes of one file share the pointer. */
	const char *path;
	bool included;
};

/* A label's name, or NULL, and the line on which it stands. */
struct aiectr_asm_name {
	const char *text;
	u32 scope;
	u32 line;
};

struct aiectr_asm_statement {
	/* The label that the statement refers to, if any, and the statement's line. */
	struct aiectr_asm_name name;
	enum aiectr_asm_kind kind;
	u32 operands[4];
	/* The index of that label; AIECTR_NONE until the program is linked. */
	u32 label;
};

/* A label owns all that stands between it and the next label. */
struct aiectr_asm_label {
	struct aiectr_asm_name name;
	/* The label follows a job in its file. */
	bool after_jobs;
	u32 first_statement;
	u32 first_copy;
	u32 copy_count;
	u32 first_word;
	u32 word_count;
};

struct aiectr_asm_word {
	u32 value;
	/* The argument whose address is added to the word; AIECTR_ABSOLUTE if there is none. */
	u32 argument;
};

/* Jobs come before their data, so a program is parsed whole and then played. */
struct aiectr_asm {
	struct aiectr_estimate *estimate;
	/* The files' texts, which are kept because names point into them. */
	char **texts;
	size_t text_count;
	/* Totals of all files that were read, to check the limits. */
	size_t file_count;
	size_t text_bytes;
	struct aiectr_asm_scope *scopes;
	size_t scope_count;

	struct aiectr_asm_statement *statements;
	size_t statement_count;
	struct aiectr_asm_statement *copies;
	size_t copy_count;
	struct aiectr_asm_label *labels;
	size_t label_count;
	struct aiectr_asm_word *words;
	size_t word_count;
	/* For each statement that begins a block, the index after its .endl; otherwise 0. */
	u32 *block_ends;
	/* How many of the statements start or end a job. They have a limit of their own. */
	size_t job_statements;
	/* The file of the first .setpad that has one, or NULL. It is freed with the program. */
	char *pad_file;
	size_t deferred_jobs;
	size_t launched_jobs;
	/*
	 * The hashes of the deferred jobs' ids minus those of the launched ones; 0 if they match.
	 */
	u64 job_balance;
};

static inline struct aiectr_place aiectr_asm_place(const struct aiectr_asm *program,
						   const struct aiectr_asm_name *name)
{
	return (struct aiectr_place){ program->scopes[name->scope].path, "line", name->line };
}

/* Counts the statements, list entries and labels, which share a limit on memory. */
static inline size_t aiectr_asm_items(const struct aiectr_asm *program)
{
	return program->statement_count - program->job_statements + program->copy_count +
	       program->label_count;
}

struct aiectr_asm_parser {
	struct aiectr_asm *program;
	/* The line that is being parsed. */
	struct aiectr_asm_name at;
	/* The label that owns the data which follows, or AIECTR_NONE. */
	u32 label;
	/* A job has been seen in the current file. */
	bool after_jobs;
	bool in_job;
	bool needs_eof;
	/* The name of the file that the last line includes, or NULL. */
	const char *include;
};

int aiectr_asm_parse_line(struct aiectr_asm_parser *parser, char *text);
int aiectr_asm_add_statement(struct aiectr_asm_parser *parser, enum aiectr_asm_kind kind,
			     const char *label, const u32 operands[4]);
int aiectr_asm_begin_scope(struct aiectr_asm_parser *parser, struct aiectr_asm_scope scope);

/* Parses @files and their includes. @first is the first file, whose bytes the program may take. */
int aiectr_asm_read(struct aiectr_asm *program, struct aiectr_whole_file *first,
		    const struct aiectr_paths *files);
void aiectr_asm_free(struct aiectr_asm *program);

typedef int aiectr_asm_visit(void *context, struct aiectr_asm_statement *statement);

/* Finds the label of each statement that runs, and refuses code that would take too long to play. */
int aiectr_asm_link(struct aiectr_asm *program);
/* Visits the statements that run, in order. A PDI's statements take the place of its LOAD_PDI. */
int aiectr_asm_walk(struct aiectr_asm *program, aiectr_asm_visit *visit, void *context);

int aiectr_asm_play(struct aiectr_asm *program, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_ASM_H */
