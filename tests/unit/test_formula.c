// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <math.h>

#include "base/text.h"
#include "metrics/formula.h"
#include "suites.h"

static const char *const labels[] = { "six", "zero", "unknown", "two" };

static const struct aiectr_formula_inputs inputs = {
	.counts = (const double[]){ 6, 0, NAN, 2 },
	.cycles = 100,
	.seconds = 0.5,
	.clock_hz = 200,
	.port_bytes = 8,
	.ddr_bytes_per_s = 1000,
};

static struct aiectr_formula *parse(const char *text)
{
	return aiectr_formula_parse(text, labels, ARRAY_SIZE(labels));
}

static const struct {
	const char *text;
	double value;
	u32 labels;
} good[] = {
	{ "1 + six * two", 13, 0x9 },
	{ "(1+six)*two", 14, 0x9 },
	{ "six - two - 1", 3, 0x9 },
	{ "six / two / 2", 1.5, 0x9 },
	{ "six * -two - -1", -11, 0x9 },
	{ "\t.5 + 1e3 + 0x10 + 1.25 ", 1017.75, 0 },
	{ "min(six, 4, 5) + MAX (zero, two - six)", 4, 0xb },
	{ "cycles", 100, 0 },
	{ "clock_hz / seconds", 400, 0 },
	{ "ddr_bytes_per_s / port_bytes", 125, 0 },
	{ "zero / six", 0, 0x3 },
	{ "six / zero", NAN, 0x3 },
	{ "1 / (six / zero)", NAN, 0x3 },
	{ "0 * unknown", NAN, 0x4 },
	{ "max(0, unknown)", NAN, 0x4 },
	{ "min(unknown, 1)", NAN, 0x4 },
	{ "min(1, zero / zero)", NAN, 0x2 },
	{ "min(1, 1e308 * six)", NAN, 0x1 },
};

START_TEST(a_formula_has_its_value)
{
	struct aiectr_formula *formula = parse(good[_i].text);
	double value;

	ck_assert_msg(formula, "%s", aiectr_error_message());
	value = aiectr_formula_evaluate(formula, &inputs);
	ck_assert_msg(isnan(good[_i].value) ? isnan(value) : value == good[_i].value, "%g", value);
	ck_assert_uint_eq(aiectr_formula_labels(formula), good[_i].labels);
	free(formula);
}
END_TEST

static const char *const bad[][2] = {
	{ "", "expected a name, a number or '(' at the end" },
	{ "six +", "at the end" },
	{ "six two", "expected an operator at 'two'" },
	{ "six ^ 2", "expected an operator at '^ 2'" },
	{ "0,5 * six", "expected an operator at ',5" },
	{ "(six", "expected ')'" },
	{ "six)", "expected an operator at ')'" },
	{ "min(six)", "a second argument" },
	{ "max six", "expected '('" },
	{ "1e999", "a finite number" },
	{ ".", "a finite number" },
	{ "cycle", "did you mean cycles?" },
	{ "sqrt(six)", "unknown name 'sqrt'" },
};

START_TEST(a_bad_formula_is_told_where)
{
	ck_assert_ptr_null(parse(bad[_i][0]));
	ck_assert_msg(strstr(aiectr_error_message(), bad[_i][1]), "%s", aiectr_error_message());
}
END_TEST

START_TEST(length_and_depth_have_limits)
{
	char text[2048] = "";

	for (int i = 0; i < 200; i++)
		aiectr_text_append(text, sizeof(text), "%s", _i ? "(" : "1+");
	aiectr_text_append(text, sizeof(text), "1");
	ck_assert_ptr_null(parse(text));
	ck_assert_ptr_nonnull(strstr(aiectr_error_message(), "the limit of"));
}
END_TEST

TEST_CASE("formulas")
{
	tcase_add_loop_test(tests, a_formula_has_its_value, 0, ARRAY_SIZE(good));
	tcase_add_loop_test(tests, a_bad_formula_is_told_where, 0, ARRAY_SIZE(bad));
	tcase_add_loop_test(tests, length_and_depth_have_limits, 0, 2);
}
