/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_CONTROL_ASM_H
#define AIECTR_CONTROL_ASM_H

#include "control/shim.h"
#include "inputs/whole_file.h"

/* For one file, and for the files of an assembly together. */
#define AIECTR_CONTROL_MOST_MIB 256

/* The statements that bear on traffic. The parser drops the others. */
enum aiectr_asm_kind {
	AIECTR_ASM_WRITE, /* address, value, mask */
	AIECTR_ASM_UNKNOWN_VALUE, /* address */
	AIECTR_ASM_UNKNOWN_ADDRESS,
	AIECTR_ASM_RUN_LIST,
	AIECTR_ASM_APPLY_OFFSET, /* count, argument */
	AIECTR_ASM_APPLY_PAD,
	AIECTR_ASM_MARK, /* mark */
	AIECTR_ASM_CONTROLLER, /* number */
	AIECTR_ASM_LOAD_PDI,
	AIECTR_ASM_END_BLOCK,
	/* An entry of a list: address high, address low, words, flags */
	AIECTR_ASM_COPY,
};

#define AIECTR_ASM_COPY_EXTERNAL 1U
#define AIECTR_ASM_COPY_MORE	 2U

/* The labels of different files and controllers may be alike, so each has a scope. */
struct aiectr_asm_name {
	const char *text;
	u32 scope;
	u32 file;
	u32 line;
	/* Its file has had a job. */
	bool after_jobs;
	bool included;
};

struct aiectr_asm_statement {
	/* The label that it refers to, if any, and in any case where it stands. */
	struct aiectr_asm_name name;
	enum aiectr_asm_kind kind;
	u32 operands[4];
};

/* It owns what stands between it and the next label. */
struct aiectr_asm_label {
	struct aiectr_asm_name name;
	u32 first_statement;
	u32 first_copy;
	u32 copy_count;
	u32 first_word;
	u32 word_count;
};

struct aiectr_asm_word {
	u32 value;
	/* AIECTR_ABSOLUTE until an offset is applied to it. */
	u32 argument;
};

/* VE2 control code. Jobs come before their data, so it is parsed whole and then played. */
struct aiectr_asm {
	struct aiectr_estimate *estimate;
	/* Names point into their text. */
	struct aiectr_whole_file *files;
	size_t file_count;
	size_t text_bytes;
	u32 scopes;

	struct aiectr_asm_statement *statements;
	size_t statement_count;
	struct aiectr_asm_statement *copies;
	size_t copy_count;
	struct aiectr_asm_label *labels;
	size_t label_count;
	struct aiectr_asm_word *words;
	size_t word_count;
	size_t deferred_jobs;
	size_t launched_jobs;
	/* The hashes of the deferred jobs' ids, less those of the launched. */
	u64 job_balance;
};

static inline struct aiectr_place aiectr_asm_place(const struct aiectr_asm *program,
						   const struct aiectr_asm_name *name)
{
	return (struct aiectr_place){ program->files[name->file].path, "line", name->line };
}

/* asm_files.c. Adds a file and what it includes. The bytes of @file become the program's. */
int aiectr_asm_add(struct aiectr_asm *program, struct aiectr_whole_file *file, u32 controller);
/* Reads a file that is to be added, unless it would take the program past its limits. */
int aiectr_asm_read(const struct aiectr_asm *program, const char *path,
		    struct aiectr_whole_file *file);
void aiectr_asm_free(struct aiectr_asm *program);

/* asm_line.c */
struct aiectr_asm_parser {
	struct aiectr_asm *program;
	/* The line, in its file and scope. */
	struct aiectr_asm_name at;
	/* The label that takes the data from here on, or AIECTR_NONE. */
	u32 label;
	bool in_job;
	bool needs_eof;
	/* Set by a line that includes a file. */
	const char *include;
};

int aiectr_asm_parse_line(struct aiectr_asm_parser *parser, char *text);
int aiectr_asm_add_statement(struct aiectr_asm_parser *parser,
			     struct aiectr_asm_statement statement);

/* asm_play.c */
int aiectr_asm_play(struct aiectr_asm *program, struct aiectr_shims *shims);

#endif /* AIECTR_CONTROL_ASM_H */
