// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* One line of VE2 assembly. */

#include <stdlib.h>
#include <strings.h>

#include "base/bytes.h"
#include "design/control/asm_line.h"
#include "design/shim/traffic.h"

/* The limit on statements, list entries and labels together, which bounds the memory. */
#define MAX_ITEMS    4000000
#define MAX_OPERANDS 6

/* The flags of WRITE_32_D say which operands are immediate. The others come from registers. */
#define IMMEDIATE_ADDRESS 1U
#define IMMEDIATE_VALUE	  2U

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

int aiectr_asm_add_statement(struct aiectr_asm_parser *parser, struct aiectr_asm_statement statement)
{
	struct aiectr_asm *program = parser->program;
	const char *label = statement.name.text;
	struct aiectr_asm_statement *added;

	if (statement.kind == AIECTR_ASM_COPY)
		added = aiectr_append(program->copies, program->copy_count);
	else
		added = aiectr_append(program->statements, program->statement_count);
	if (!added)
		return -1;
	*added = statement;
	added->name = parser->at;
	added->name.text = label;
	added->label = AIECTR_NONE;
	return 0;
}

int aiectr_asm_begin_scope(struct aiectr_asm_parser *parser, struct aiectr_asm_scope scope)
{
	struct aiectr_asm_scope *added = aiectr_append(parser->program->scopes,
						       parser->program->scope_count);

	if (!added)
		return -1;
	*added = scope;
	parser->at.scope = parser->program->scope_count - 1;
	return 0;
}

#define add(line, what, ...)                                                                \
	aiectr_asm_add_statement((line)->parser,                                            \
				 (struct aiectr_asm_statement){ .name.text = (line)->label, \
								.kind = what,               \
								.operands = { __VA_ARGS__ } })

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
	return add(line, kind, 0);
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
	return line->parser->program->job_statements % 2 ?
		       add_job_statement(line, AIECTR_ASM_JOB_END) :
		       0;
}

static int end_jobs(struct line *line)
{
	if (line->parser->in_job)
		return aiectr_place_fail(&line->place, "found EOF inside a job; expected END_JOB");
	line->parser->needs_eof = false;
	return 0;
}

static int plain_write(struct line *line)
{
	return add(line, AIECTR_ASM_WRITE, line->numbers[0], line->numbers[1], U32_MAX);
}

static int masked_write(struct line *line)
{
	return add(line, AIECTR_ASM_WRITE, line->numbers[0], line->numbers[2], line->numbers[1]);
}

static int dynamic_write(struct line *line)
{
	u32 flags = line->numbers[0], address, value;

	if (!(flags & IMMEDIATE_ADDRESS) || !scan_number(line->operands[1], &address))
		return add(line, AIECTR_ASM_UNKNOWN_ADDRESS, 0);
	if (!(flags & IMMEDIATE_VALUE) || !scan_number(line->operands[2], &value))
		return add(line, AIECTR_ASM_UNKNOWN_VALUE, address);
	return add(line, AIECTR_ASM_WRITE, address, value, U32_MAX);
}

static int run_list(struct line *line)
{
	return add(line, AIECTR_ASM_RUN_LIST, 0);
}

static int apply_offset(struct line *line)
{
	return add(line, AIECTR_ASM_APPLY_OFFSET, line->numbers[1], line->numbers[2],
		   line->count > 3);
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

static int save_timestamps(struct line *line)
{
	return add(line, AIECTR_ASM_MARK, line->numbers[0]);
}

static int load_pdi(struct line *line)
{
	return add(line, AIECTR_ASM_LOAD_PDI, 0);
}

static int end_block(struct line *line)
{
	line->label = line->operands[0];
	return add(line, AIECTR_ASM_END_BLOCK, 0);
}

static int attach_to_group(struct line *line)
{
	if (aiectr_asm_begin_scope(line->parser,
				   line->parser->program->scopes[line->parser->at.scope]))
		return -1;
	return add(line, AIECTR_ASM_CONTROLLER, line->numbers[0]);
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

static struct aiectr_asm_label *owner(const struct line *line)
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
	struct aiectr_asm_word *word = aiectr_append(program->words, program->word_count);

	if (!word)
		return -1;
	*word = (struct aiectr_asm_word){ value, AIECTR_ABSOLUTE };
	program->labels[parser->label].word_count++;
	return 0;
}

static int data_word(struct line *line)
{
	return owner(line) ? add_word(line->parser, line->numbers[0]) : -1;
}

static int list_entry(struct line *line)
{
	struct aiectr_asm_label *label = owner(line);
	const u32 *numbers = line->numbers;

	if (!label)
		return -1;
	label->copy_count++;
	return add(line, AIECTR_ASM_COPY, numbers[0], numbers[1], numbers[3],
		   (numbers[4] ? AIECTR_ASM_COPY_EXTERNAL : 0) |
			   (numbers[5] ? AIECTR_ASM_COPY_MORE : 0));
}

enum context {
	ANYWHERE,
	IN_JOB,
};

/*
 * A letter for each operand: n is a number, @ a label, x anything, and ? anything or nothing.
 * With no @operands, they are not looked at. The commonest come first.
 */
static const struct mnemonic {
	const char *name;
	enum context context;
	const char *operands;
	int (*parse)(struct line *line);
} mnemonics[] = {
	{ ".long", ANYWHERE, "n", data_word },
	{ "UC_DMA_BD", ANYWHERE, "nn@nnn", list_entry },
	{ "UC_DMA_WRITE_DES_SYNC", IN_JOB, "@", run_list },
	{ "UC_DMA_WRITE_DES", IN_JOB, "x@", run_list },
	{ "APPLY_OFFSET_57", IN_JOB, "@nn?", apply_offset },
	{ "WRITE_32", IN_JOB, "nn", plain_write },
	{ "MASK_WRITE_32", IN_JOB, "nnn", masked_write },
	{ "WRITE_32_D", IN_JOB, "nxx", dynamic_write },
	{ "SAVE_TIMESTAMPS", IN_JOB, "n", save_timestamps },
	{ "LOAD_PDI", IN_JOB, "x@", load_pdi },
	{ "START_JOB", ANYWHERE, NULL, start_plain_job },
	{ "START_JOB_DEFERRED", ANYWHERE, "x??", start_deferred_job },
	{ "LAUNCH_JOB", IN_JOB, "x", launch_job },
	{ "END_JOB", IN_JOB, "", end_job },
	{ "EOF", ANYWHERE, "", end_jobs },
	{ "WORD", ANYWHERE, "n", data_word },
	{ ".include", ANYWHERE, "x", include },
	{ ".attach_to_group", ANYWHERE, "n", attach_to_group },
	{ ".endl", ANYWHERE, "x", end_block },
	{ ".target", ANYWHERE, "x", check_target },
	{ ".setpad", ANYWHERE, "??", set_pad },
	{ ".partition", ANYWHERE, "?", note_partition },
};

/* These operations write no register of a shim's DMA in a run that is not preempted. */
static const char *const harmless[] = {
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
	size_t least = strcspn(kinds, "?");

	if (!*rest)
		rest = NULL;
	while (rest && kinds[line->count]) {
		if (read_operand(line, kinds[line->count],
				 aiectr_trim(strsep(&rest, ","), AIECTR_BLANKS)))
			return -1;
	}
	if (rest || line->count < least)
		return aiectr_place_fail(&line->place, "%s has too %s operands; expected %zu",
					 line->mnemonic, rest ? "many" : "few", least);
	return 0;
}

static int add_label(struct aiectr_asm_parser *parser, const char *name)
{
	struct aiectr_asm *program = parser->program;
	struct aiectr_asm_label *label = aiectr_append(program->labels, program->label_count);

	if (!label)
		return -1;
	*label = (struct aiectr_asm_label){
		.name = parser->at,
		.after_jobs = parser->after_jobs,
		.first_statement = program->statement_count,
		.first_copy = program->copy_count,
		.first_word = program->word_count,
	};
	label->name.text = name;
	parser->label = program->label_count - 1;
	return 0;
}

static int parse_statement(struct line *line, char *rest)
{
	const struct mnemonic *known = find_mnemonic(line->mnemonic);

	if (known) {
		if (known->context == IN_JOB && !line->parser->in_job)
			return aiectr_place_fail(&line->place,
						 "found %s outside a job; expected START_JOB before it",
						 known->name);
		if (known->operands && read_operands(line, known->operands, rest))
			return -1;
		return known->parse(line);
	}
	for (size_t i = 0; i < ARRAY_SIZE(harmless); i++) {
		if (!strcasecmp(line->mnemonic, harmless[i]))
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

/* Most lines are data words as the compiler writes them, so those take a short way. */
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
