// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* One line of VE2 assembly. */

#include <stdlib.h>
#include <strings.h>

#include "base/bytes.h"
#include "design/control/asm.h"
#include "design/shim/traffic.h"

/* The limit on statements, list entries and labels together, which bounds the memory. */
#define MAX_ITEMS    4000000
#define MAX_OPERANDS 6

struct line {
	struct aiectr_asm_parser *parser;
	struct aiectr_place place;
	const char *mnemonic;
	char *operands[MAX_OPERANDS];
	u32 numbers[MAX_OPERANDS];
	size_t count;
	/* The first operand that is a label, without its '@'. */
	const char *label;
};

static bool scan_number(const char *text, u32 *number)
{
	text = aiectr_scan_u32(text, number);
	return text && !*text;
}

int aiectr_asm_add_statement(struct aiectr_asm_parser *parser, enum aiectr_asm_kind kind,
			     const char *label, const u32 operands[4])
{
	struct aiectr_asm *program = parser->program;
	struct aiectr_asm_statement statement = { .name = parser->at,
						  .kind = kind,
						  .label = AIECTR_NONE };

	statement.name.text = label;
	memcpy(statement.operands, operands, sizeof(statement.operands));
	if (kind == AIECTR_ASM_COPY)
		return aiectr_push(program->copies, program->copy_count, statement);
	return aiectr_push(program->statements, program->statement_count, statement);
}

int aiectr_asm_begin_scope(struct aiectr_asm_parser *parser, struct aiectr_asm_scope scope)
{
	parser->at.scope = parser->program->scope_count;
	return aiectr_push(parser->program->scopes, parser->program->scope_count, scope);
}

static int add(struct line *line, enum aiectr_asm_kind kind)
{
	return aiectr_asm_add_statement(line->parser, kind, line->label, line->numbers);
}

static int start_job(struct line *line)
{
	struct aiectr_asm_parser *parser = line->parser;

	if (parser->in_job)
		return aiectr_place_fail(&line->place,
					 "a job starts inside another; expected END_JOB");
	parser->in_job = true;
	parser->needs_eof = true;
	parser->after_jobs = true;
	parser->label = AIECTR_NONE;
	return 0;
}

/* The FNV-1a hash of a job's id. A number has the same hash in decimal and in hex. */
static u64 hash_job(const struct line *line)
{
	u64 hash = 0xcbf29ce484222325ULL;
	char id[64];
	u32 number;

	if (scan_number(line->operands[0], &number))
		snprintf(id, sizeof(id), "%u", number);
	else
		snprintf(id, sizeof(id), "%s", line->operands[0]);
	for (const char *next = id; *next; next++)
		hash = (hash ^ (u8)*next) * 0x100000001b3ULL;
	return hash * (hash >> 32 | 1);
}

static int add_job_statement(struct line *line, enum aiectr_asm_kind kind)
{
	if (line->parser->program->job_statements > 2 * (size_t)AIECTR_MAX_PROBED_JOBS)
		return 0;
	line->parser->program->job_statements++;
	return add(line, kind);
}

static int start_plain_job(struct line *line)
{
	return start_job(line) ? -1 : add_job_statement(line, AIECTR_ASM_JOB_START);
}

static int start_deferred_job(struct line *line)
{
	line->parser->program->job_balance += hash_job(line);
	line->parser->program->deferred_jobs++;
	return start_job(line);
}

static int launch_job(struct line *line)
{
	line->parser->program->job_balance -= hash_job(line);
	line->parser->program->launched_jobs++;
	return 0;
}

static int end_job(struct line *line)
{
	line->parser->in_job = false;
	/* Starts and ends alternate, so the count is even after a deferred job. */
	if (line->parser->program->job_statements % 2)
		return add_job_statement(line, AIECTR_ASM_JOB_END);
	return 0;
}

static int end_jobs(struct line *line)
{
	if (line->parser->in_job)
		return aiectr_place_fail(&line->place, "found EOF inside a job; expected END_JOB");
	line->parser->needs_eof = false;
	return 0;
}

/* An operand that is no number names a register, whatever the flags say. */
static int dynamic_write(struct line *line)
{
	if (!scan_number(line->operands[1], &line->numbers[1]))
		line->numbers[0] &= ~AIECTR_IMMEDIATE_ADDRESS;
	if (!scan_number(line->operands[2], &line->numbers[2]))
		line->numbers[0] &= ~AIECTR_IMMEDIATE_VALUE;
	return 0;
}

static int apply_offset(struct line *line)
{
	line->numbers[3] = line->count > 3;
	return 0;
}

/* A pad has a size, or a file with its contents. */
static int set_pad(struct line *line)
{
	struct aiectr_asm *program = line->parser->program;
	u32 size;

	if (program->pad_file || line->count < 2 || scan_number(line->operands[1], &size))
		return 0;
	program->pad_file = aiectr_strdup(aiectr_unquote(line->operands[1]));
	return program->pad_file ? 0 : -1;
}

static int end_block(struct line *line)
{
	line->label = line->operands[0];
	return 0;
}

static int attach_to_group(struct line *line)
{
	struct aiectr_asm_parser *parser = line->parser;

	return aiectr_asm_begin_scope(parser, parser->program->scopes[parser->at.scope]);
}

static int include(struct line *line)
{
	line->parser->include = aiectr_unquote(line->operands[0]);
	return 0;
}

static int check_target(struct line *line)
{
	if (!strcasecmp(line->operands[0], "aie2ps"))
		return 0;
	return aiectr_place_fail(&line->place,
				 "the target is '%.40s', whose registers differ; expected aie2ps",
				 line->operands[0]);
}

/* Only ".partition Ncolumn" gives the width. The form in cores and memory is ignored. */
static int note_partition(struct line *line)
{
	char *unit = NULL;
	u64 columns = line->count ? strtoull(line->operands[0], &unit, 10) : 0;

	if (columns && columns <= AIECTR_SHIM_COLUMNS && !strcasecmp(unit, "column"))
		line->parser->program->estimate->marks.columns = columns;
	return 0;
}

static struct aiectr_asm_label *current_label(const struct line *line)
{
	if (line->parser->label != AIECTR_NONE)
		return &line->parser->program->labels[line->parser->label];
	aiectr_place_fail(&line->place, "found %s without a label; expected one before it",
			  line->mnemonic);
	return NULL;
}

static int add_word(struct aiectr_asm_parser *parser, u32 value)
{
	struct aiectr_asm *program = parser->program;

	program->labels[parser->label].word_count++;
	return aiectr_push(program->words, program->word_count,
			   { .value = value, .argument = AIECTR_ABSOLUTE });
}

static int data_word(struct line *line)
{
	return current_label(line) ? add_word(line->parser, line->numbers[0]) : -1;
}

static int list_entry(struct line *line)
{
	struct aiectr_asm_label *label = current_label(line);
	u32 *numbers = line->numbers;

	if (!label)
		return -1;
	label->copy_count++;
	numbers[2] = numbers[3];
	numbers[3] = (numbers[4] ? AIECTR_ASM_COPY_EXTERNAL : 0) |
		     (numbers[5] ? AIECTR_ASM_COPY_MORE : 0);
	return 0;
}

enum context {
	ANYWHERE,
	IN_JOB,
};

/* The most frequent mnemonics come first. */
static const struct mnemonic {
	const char *name;
	enum context context;
	/*
	 * A letter for each operand: n is a number, @ a label, x anything, and ? is optional. With
	 * NULL, the operands are not checked.
	 */
	const char *operands;
	/* The statement that is added, after @parse has run. Both are optional. */
	enum aiectr_asm_kind kind;
	int (*parse)(struct line *line);
} mnemonics[] = {
	{ ".long", ANYWHERE, "n", .parse = data_word },
	{ "UC_DMA_BD", ANYWHERE, "nn@nnn", .kind = AIECTR_ASM_COPY, .parse = list_entry },
	{ "UC_DMA_WRITE_DES_SYNC", IN_JOB, "@", .kind = AIECTR_ASM_RUN_LIST },
	{ "UC_DMA_WRITE_DES", IN_JOB, "x@", .kind = AIECTR_ASM_RUN_LIST },
	{ "APPLY_OFFSET_57", IN_JOB, "@nn?", .kind = AIECTR_ASM_APPLY_OFFSET,
	  .parse = apply_offset },
	{ "WRITE_32", IN_JOB, "nn", .kind = AIECTR_ASM_WRITE },
	{ "MASK_WRITE_32", IN_JOB, "nnn", .kind = AIECTR_ASM_MASK_WRITE },
	{ "WRITE_32_D", IN_JOB, "nxx", .kind = AIECTR_ASM_DYNAMIC_WRITE, .parse = dynamic_write },
	{ "SAVE_TIMESTAMPS", IN_JOB, "n", .kind = AIECTR_ASM_MARK },
	{ "LOAD_PDI", IN_JOB, "x@", .kind = AIECTR_ASM_LOAD_PDI },
	{ "START_JOB", ANYWHERE, NULL, .parse = start_plain_job },
	{ "START_JOB_DEFERRED", ANYWHERE, "x??", .parse = start_deferred_job },
	{ "LAUNCH_JOB", IN_JOB, "x", .parse = launch_job },
	{ "END_JOB", IN_JOB, "", .parse = end_job },
	{ "EOF", ANYWHERE, "", .parse = end_jobs },
	{ "WORD", ANYWHERE, "n", .parse = data_word },
	{ ".include", ANYWHERE, "x", .parse = include },
	{ ".attach_to_group", ANYWHERE, "n", .kind = AIECTR_ASM_CONTROLLER,
	  .parse = attach_to_group },
	{ ".endl", ANYWHERE, "x", .kind = AIECTR_ASM_END_BLOCK, .parse = end_block },
	{ ".target", ANYWHERE, "x", .parse = check_target },
	{ ".setpad", ANYWHERE, "??", .parse = set_pad },
	{ ".partition", ANYWHERE, "?", .parse = note_partition },
};

/* These operations write no register of a shim's DMA in a run that is not preempted. */
static const char *const ignored[] = {
	"MASK_POLL_32",
	"POLL_32",
	"WAIT_TCTS",
	"WAIT_UC_DMA",
	"YIELD",
	"READ_32",
	"READ_32_D",
	"ADD",
	"MOV",
	"LOCAL_BARRIER",
	"REMOTE_BARRIER",
	"TRACE",
	"NOP",
	"SLEEP",
	"SAVE_REGISTER",
	"PREEMPT",
	"PREEMPTION_CHECKPOINT",
	"LOAD_LAST_PDI",
	"ALIGN",
	".align",
	".eop",
	".section",
	".aie_row_topology",
};

static const struct mnemonic *find_mnemonic(const char *word)
{
	for (const struct mnemonic *known = mnemonics; known < mnemonics + ARRAY_SIZE(mnemonics);
	     known++) {
		/* Comparing the first letter first saves most of the calls. */
		if ((*known->name | ' ') == (*word | ' ') && !strcasecmp(known->name, word))
			return known;
	}
	return NULL;
}

static int read_operand(struct line *line, char kind, char *text)
{
	line->operands[line->count] = text;
	if (kind == '@' && *text == '@')
		line->label = text + 1;
	else if (kind == '@' || !*text ||
		 (kind == 'n' && !scan_number(text, &line->numbers[line->count])))
		return aiectr_place_fail(&line->place, "operand %zu of %s is '%.40s'; expected %s",
					 line->count + 1, line->mnemonic, text,
					 kind == 'n' ? "a number of 32 bits" :
					 kind == '@' ? "@label" :
						       "one");
	line->count++;
	return 0;
}

static int read_operands(struct line *line, const char *kinds, char *rest)
{
	size_t required = strcspn(kinds, "?");

	if (!*rest)
		rest = NULL;
	while (rest && kinds[line->count]) {
		if (read_operand(line, kinds[line->count],
				 aiectr_trim(strsep(&rest, ","), AIECTR_BLANKS)))
			return -1;
	}
	if (rest || line->count < required)
		return aiectr_place_fail(&line->place, "%s has too %s operands; expected %zu",
					 line->mnemonic, rest ? "many" : "few", required);
	return 0;
}

static int add_label(struct aiectr_asm_parser *parser, const char *name)
{
	struct aiectr_asm *program = parser->program;
	struct aiectr_asm_label label = {
		.name = parser->at,
		.after_jobs = parser->after_jobs,
		.first_statement = program->statement_count,
		.first_copy = program->copy_count,
		.first_word = program->word_count,
	};

	label.name.text = name;
	parser->label = program->label_count;
	return aiectr_push(program->labels, program->label_count, label);
}

static int parse_statement(struct line *line, char *rest)
{
	const struct mnemonic *known = find_mnemonic(line->mnemonic);

	if (known) {
		if (known->context == IN_JOB && !line->parser->in_job)
			return aiectr_place_fail(&line->place,
						 "found %s outside a job; expected START_JOB before it",
						 known->name);
		if ((known->operands && read_operands(line, known->operands, rest)) ||
		    (known->parse && known->parse(line)))
			return -1;
		return known->kind ? add(line, known->kind) : 0;
	}
	for (size_t i = 0; i < ARRAY_SIZE(ignored); i++) {
		if (!strcasecmp(line->mnemonic, ignored[i]))
			return 0;
	}
	return aiectr_place_fail(
		&line->place,
		"found '%.40s'; expected an operation, a directive or a label of VE2 assembly",
		line->mnemonic);
}

static int parse_any_line(struct aiectr_asm_parser *parser, char *text)
{
	struct line line = { .parser = parser,
			     .place = aiectr_asm_place(parser->program, &parser->at) };
	char *end;

	if (aiectr_asm_items(parser->program) > MAX_ITEMS)
		return aiectr_place_fail(&line.place,
					 "too many statements and labels; expected at most %d",
					 MAX_ITEMS);
	text[strcspn(text, ";#")] = '\0';
	end = text + strcspn(text, AIECTR_BLANKS ":");
	if (*end == ':' && end > text) {
		*end = '\0';
		if (add_label(parser, text))
			return -1;
		text = end + 1;
	}
	text = aiectr_trim(text, AIECTR_BLANKS);
	if (!*text)
		return 0;
	line.mnemonic = strsep(&text, AIECTR_BLANKS);
	return parse_statement(&line, text ? text : (char[]){ "" });
}

/* Most lines are ".long 0x12345678", so that form has a fast path. */
int aiectr_asm_parse_line(struct aiectr_asm_parser *parser, char *text)
{
	const size_t digits_at = strlen(".long 0x");
	u32 word;

	if (parser->label != AIECTR_NONE && aiectr_starts_with(text, ".long") &&
	    (text[5] == ' ' || text[5] == '\t') && text[6] == '0' && text[7] == 'x' &&
	    aiectr_scan_hex_word(text + digits_at, &word) && !text[digits_at + AIECTR_WORD_DIGITS])
		return add_word(parser, word);
	return parse_any_line(parser, text);
}
