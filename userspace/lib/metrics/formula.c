// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A formula is compiled by recursive descent into steps for a stack. */

#include <math.h>
#include <stdlib.h>

#include "metrics/formula.h"
#include "metrics/words.h"

#define MAX_STEPS 256
#define MAX_DEPTH 32

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" AIECTR_DIGITS

enum operation {
	PUSH_NUMBER,
	PUSH_COUNT,
	PUSH_INPUT,
	ADD,
	SUBTRACT,
	MULTIPLY,
	DIVIDE,
	MINIMUM,
	MAXIMUM,
};

struct step {
	enum operation operation;
	/* The index of a label, or an index into known_inputs[]. */
	unsigned int index;
	double number;
};

struct aiectr_formula {
	u32 labels;
	size_t count;
	struct step steps[];
};

static const struct {
	const char *name;
	size_t offset;
} known_inputs[] = {
	{ "cycles", offsetof(struct aiectr_formula_inputs, cycles) },
	{ "seconds", offsetof(struct aiectr_formula_inputs, seconds) },
	{ "clock_hz", offsetof(struct aiectr_formula_inputs, clock_hz) },
	{ "port_bytes", offsetof(struct aiectr_formula_inputs, port_bytes) },
	{ "ddr_bytes_per_s", offsetof(struct aiectr_formula_inputs, ddr_bytes_per_s) },
};

struct parser {
	const char *rest;
	const char *const *labels;
	size_t label_count;
	unsigned int depth;
	u32 used;
	size_t count;
	struct step steps[MAX_STEPS];
};

static int parse_sum(struct parser *parser);

static bool accept(struct parser *parser, char sign)
{
	parser->rest += strspn(parser->rest, " \t");
	if (*parser->rest != sign)
		return false;
	parser->rest++;
	return true;
}

static int expected(const struct parser *parser, const char *what)
{
	if (!*parser->rest)
		return aiectr_bad_input("expected %s at the end", what);
	return aiectr_bad_input("expected %s at '%.20s'", what, parser->rest);
}

static int emit(struct parser *parser, struct step step)
{
	if (parser->count == MAX_STEPS)
		return aiectr_bad_input("more than the limit of %d terms and operators", MAX_STEPS);
	parser->steps[parser->count++] = step;
	return 0;
}

static int emit_operation(struct parser *parser, enum operation operation)
{
	return emit(parser, (struct step){ .operation = operation });
}

static int parse_number(struct parser *parser)
{
	double number;
	char *end;

	number = strtod(parser->rest, &end);
	if (end == parser->rest || !isfinite(number))
		return expected(parser, "a finite number");
	parser->rest = end;
	return emit(parser, (struct step){ .operation = PUSH_NUMBER, .number = number });
}

static int parse_arguments(struct parser *parser, enum operation operation)
{
	if (!accept(parser, '('))
		return expected(parser, "'('");
	if (parse_sum(parser))
		return -1;
	if (!accept(parser, ','))
		return expected(parser, "',' and a second argument");
	do {
		if (parse_sum(parser) || emit_operation(parser, operation))
			return -1;
	} while (accept(parser, ','));
	return accept(parser, ')') ? 0 : expected(parser, "')'");
}

static int unknown_name(const struct parser *parser, const char *name)
{
	struct aiectr_nearest nearest = { .wanted = name };

	for (size_t i = 0; i < parser->label_count; i++)
		aiectr_nearest_offer(&nearest, parser->labels[i], parser->labels[i]);
	for (size_t i = 0; i < ARRAY_SIZE(known_inputs); i++)
		aiectr_nearest_offer(&nearest, known_inputs[i].name, known_inputs[i].name);
	if (*nearest.best)
		return aiectr_bad_input("unknown name '%s'; did you mean %s?", name, nearest.best);
	return aiectr_bad_input(
		"unknown name '%s'; expected a label of [events], cycles, seconds, clock_hz, port_bytes, ddr_bytes_per_s, min or max",
		name);
}

static int parse_name(struct parser *parser, size_t length)
{
	char name[64];

	snprintf(name, sizeof(name), "%.*s", (int)length, parser->rest);
	aiectr_to_lower(name);
	parser->rest += length;
	if (!strcmp(name, "min") || !strcmp(name, "max"))
		return parse_arguments(parser, strcmp(name, "min") ? MAXIMUM : MINIMUM);
	for (unsigned int i = 0; i < ARRAY_SIZE(known_inputs); i++) {
		if (!strcmp(known_inputs[i].name, name))
			return emit(parser, (struct step){ .operation = PUSH_INPUT, .index = i });
	}
	for (unsigned int i = 0; i < parser->label_count; i++) {
		if (!strcmp(parser->labels[i], name)) {
			parser->used |= BIT(i);
			return emit(parser, (struct step){ .operation = PUSH_COUNT, .index = i });
		}
	}
	return unknown_name(parser, name);
}

static int parse_operand(struct parser *parser)
{
	size_t length;

	if (accept(parser, '(')) {
		if (parse_sum(parser))
			return -1;
		return accept(parser, ')') ? 0 : expected(parser, "')'");
	}
	if (strspn(parser->rest, AIECTR_DIGITS "."))
		return parse_number(parser);
	length = strspn(parser->rest, NAME_LETTERS);
	return length ? parse_name(parser, length) : expected(parser, "a name, a number or '('");
}

static int parse_signed(struct parser *parser)
{
	if (!accept(parser, '-'))
		return parse_operand(parser);
	if (emit(parser, (struct step){ .operation = PUSH_NUMBER }) || parse_operand(parser))
		return -1;
	return emit_operation(parser, SUBTRACT);
}

static int parse_product(struct parser *parser)
{
	int err = parse_signed(parser);

	while (!err && (accept(parser, '*') || accept(parser, '/'))) {
		enum operation operation = parser->rest[-1] == '*' ? MULTIPLY : DIVIDE;

		err = parse_signed(parser) || emit_operation(parser, operation);
	}
	return err ? -1 : 0;
}

static int parse_sum(struct parser *parser)
{
	int err;

	if (++parser->depth > MAX_DEPTH)
		return aiectr_bad_input("parentheses deeper than the limit of %d", MAX_DEPTH);
	err = parse_product(parser);
	while (!err && (accept(parser, '+') || accept(parser, '-'))) {
		enum operation operation = parser->rest[-1] == '+' ? ADD : SUBTRACT;

		err = parse_product(parser) || emit_operation(parser, operation);
	}
	parser->depth--;
	return err ? -1 : 0;
}

struct aiectr_formula *aiectr_formula_parse(const char *text, const char *const *labels,
					    size_t label_count)
{
	struct parser parser = { .rest = text, .labels = labels, .label_count = label_count };
	struct aiectr_formula *formula;

	if (parse_sum(&parser) || (*parser.rest && expected(&parser, "an operator")))
		return NULL;
	formula = aiectr_calloc(1, sizeof(*formula) + parser.count * sizeof(struct step));
	if (!formula)
		return NULL;
	formula->labels = parser.used;
	formula->count = parser.count;
	memcpy(formula->steps, parser.steps, parser.count * sizeof(struct step));
	return formula;
}

u32 aiectr_formula_labels(const struct aiectr_formula *formula)
{
	return formula->labels;
}

bool aiectr_formula_reserves(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(known_inputs); i++) {
		if (!strcmp(known_inputs[i].name, name))
			return true;
	}
	return !strcmp(name, "min") || !strcmp(name, "max");
}

static double value_of(const struct step *step, const struct aiectr_formula_inputs *inputs,
		       const double *operands)
{
	switch (step->operation) {
	case PUSH_NUMBER:
		return step->number;
	case PUSH_COUNT:
		return inputs->counts[step->index];
	case PUSH_INPUT:
		return *(const double *)((const char *)inputs + known_inputs[step->index].offset);
	case ADD:
		return operands[0] + operands[1];
	case SUBTRACT:
		return operands[0] - operands[1];
	case MULTIPLY:
		return operands[0] * operands[1];
	case DIVIDE:
		return operands[1] == 0 ? NAN : operands[0] / operands[1];
	case MINIMUM:
		return fmin(operands[0], operands[1]);
	case MAXIMUM:
		return fmax(operands[0], operands[1]);
	}
	return NAN;
}

double aiectr_formula_evaluate(const struct aiectr_formula *formula,
			       const struct aiectr_formula_inputs *inputs)
{
	double stack[MAX_STEPS] = { 0 };
	size_t height = 0;

	for (size_t i = 0; i < formula->count; i++) {
		if (formula->steps[i].operation >= ADD)
			height -= 2;
		stack[height] = value_of(&formula->steps[i], inputs, &stack[height]);
		/* Stop at an unknown value, because fmin() and fmax() would drop it. */
		if (!isfinite(stack[height++]))
			return NAN;
	}
	return stack[0];
}
