/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CONTROL_ASM_H
#define AIECTR_DESIGN_CONTROL_ASM_H

#include <limits.h>

#include "base/whole_file.h"
#include "design/control/shim.h"
#include "design/traffic/design_files.h"

/* For one file, and for the files of an assembly together. */
#define AIECTR_CONTROL_MAX_MIB 256
#define AIECTR_ASM_MAX_DEPTH   16
/* How far apart the descriptors in a table are. */
#define AIECTR_ASM_BD_WORDS 9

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
	/* Once it is linked, the index of that label; AIECTR_NONE before. */
	u32 label;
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
	/* Once it is linked: for the first statement of a block, the one after its last; or 0. */
	u32 *block_ends;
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
/* Fails if the file at @path would take the program past its limits on text. */
int aiectr_asm_check_room(const struct aiectr_asm *program, const char *path);
/* Where @name is. @includers are the @count files that lead to it, the outermost first. */
void aiectr_asm_find_include(const char *const *includers, size_t count, const char *name,
			     char path[PATH_MAX]);
void aiectr_asm_free(struct aiectr_asm *program);

/* asm_survey.c. Refuses an assembly with too much text or too many statements, keeping none of it. */
int aiectr_asm_survey(const struct aiectr_whole_file *first, const struct aiectr_paths *files);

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

/* Whether the operation or directive in the @length bytes at @word makes a statement or list entry. */
bool aiectr_asm_is_kept(const char *word, size_t length);
/* Fails if there are too many statements, list entries and labels before @place. */
int aiectr_asm_check_count(const struct aiectr_place *place, size_t count);
int aiectr_asm_parse_line(struct aiectr_asm_parser *parser, char *text);
int aiectr_asm_add_statement(struct aiectr_asm_parser *parser,
			     struct aiectr_asm_statement statement);

/* asm_link.c */
typedef int aiectr_asm_visit(void *context, struct aiectr_asm_statement *statement);

/* Finds the label of each statement that runs, and refuses code that would take too long to play. */
int aiectr_asm_link(struct aiectr_asm *program);
/* Visits the statements that run, in order, with a PDI's in place of its LOAD_PDI. */
int aiectr_asm_walk(struct aiectr_asm *program, aiectr_asm_visit *visit, void *context);

/* asm_play.c */
int aiectr_asm_play(struct aiectr_asm *program, struct aiectr_shims *shims);

#endif /* AIECTR_DESIGN_CONTROL_ASM_H */
