// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Parses a condition, and compares a figure with its limit. */

#include <math.h>
#include <stdlib.h>

#include "compare/condition.h"
#include "metrics/words.h"

#define SIGNS "<>=!"
/* Values that differ by less than this share are equal, so that 0.9 - 0.1 is 0.8. */
#define ROUNDING 1e-12
/* No array has a rate below this, so such a limit lacks its unit. */
#define MIN_RATE 1e5
/* A limit that is this many times the figure, or as small a part of it, may be in another unit. */
#define MAX_MARGIN 100.0

struct aiectr_operator {
	const char *sign;
	const char *words;
	bool if_less;
	bool if_equal;
	bool if_more;
};

static const struct aiectr_operator operators[] = {
	{ ">=", "at least", .if_equal = true, .if_more = true },
	{ "<=", "at most", .if_less = true, .if_equal = true },
	{ ">", "above", .if_more = true },
	{ "<", "below", .if_less = true },
	{ "==", "equal to", .if_equal = true },
	{ "=", "equal to", .if_equal = true },
	{ "!=", "other than", .if_less = true, .if_more = true },
};

struct aiectr_suffix {
	const char *symbol;
	enum aiectr_figure_unit unit;
	double scale;
};

static const struct aiectr_suffix suffixes[] = {
	{ "%", AIECTR_FIGURE_SHARE, 0.01 },	 { "s", AIECTR_FIGURE_SECONDS, 1 },
	{ "min", AIECTR_FIGURE_SECONDS, 60 },	 { "h", AIECTR_FIGURE_SECONDS, 3600 },
	{ "cycles", AIECTR_FIGURE_CYCLES, 1 },	 { "B", AIECTR_FIGURE_BYTES, 1 },
	{ "B/s", AIECTR_FIGURE_BYTES_PER_S, 1 }, { "/s", AIECTR_FIGURE_PER_S, 1 },
	{ "Hz", AIECTR_FIGURE_PER_S, 1 },	 { "op/B", AIECTR_FIGURE_OPS_PER_BYTE, 1 },
	{ "op/s", AIECTR_FIGURE_OPS_PER_S, 1 },	 { "op/J", AIECTR_FIGURE_OPS_PER_JOULE, 1 },
	{ "W", AIECTR_FIGURE_WATTS, 1 },	 { "J", AIECTR_FIGURE_JOULES, 1 },
};

static const struct {
	const char *symbol;
	double scale;
} prefixes[] = {
	{ "", 1 },	  { "n", 1e-9 },    { "u", 1e-6 },    { "\xc2\xb5", 1e-6 }, { "m", 1e-3 },
	{ "k", 1e3 },	  { "M", 1e6 },	    { "G", 1e9 },     { "T", 1e12 },	    { "P", 1e15 },
	{ "Ki", 0x1p10 }, { "Mi", 0x1p20 }, { "Gi", 0x1p30 },
};

/* Returns NULL for a count, a ratio or a flag. */
static const char *symbol_of(enum aiectr_figure_unit unit)
{
	for (size_t i = 0; i < ARRAY_SIZE(suffixes); i++) {
		if (suffixes[i].unit == unit)
			return suffixes[i].symbol;
	}
	return NULL;
}

static bool accept(const char **rest, const char *word)
{
	*rest += strspn(*rest, " \t");
	if (!aiectr_starts_with(*rest, word))
		return false;
	*rest += strlen(word);
	return true;
}

static int scan_number(const char **rest, double *number)
{
	char *end;

	*rest += strspn(*rest, " \t");
	*number = strtod(*rest, &end);
	if (end == *rest || !isfinite(*number))
		return **rest ? aiectr_bad_input("expected a number at '%s'", *rest) :
				aiectr_bad_input("expected a number at the end");
	*rest = end;
	return 0;
}

/* @rest is all that follows the number. */
static int parse_suffix(const char *rest, struct aiectr_condition *condition)
{
	rest += strspn(rest, " \t");
	if (!*rest)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++) {
		const char *symbol = rest;

		if (!accept(&symbol, prefixes[i].symbol))
			continue;
		for (size_t j = 0; j < ARRAY_SIZE(suffixes); j++) {
			if (strcmp(symbol, suffixes[j].symbol) != 0 || (i && suffixes[j].scale != 1))
				continue;
			condition->suffix = &suffixes[j];
			condition->number *= prefixes[i].scale * suffixes[j].scale;
			return 0;
		}
	}
	if (*rest == ',')
		return aiectr_bad_input(
			"'%s' follows the number; write decimals with a point, and give each condition by itself",
			rest);
	return aiectr_bad_input("'%s' is no unit; expected one such as %%, ms, cycles, MiB, GB/s, Gop/s or W",
				rest);
}

static int parse_after_baseline(const char *rest, double factor, struct aiectr_condition *condition)
{
	double more = 1;
	bool subtracts;

	if (accept(&rest, "*") && scan_number(&rest, &more))
		return -1;
	condition->uses_baseline = true;
	condition->factor = factor * more;

	subtracts = accept(&rest, "-");
	if (!subtracts && !accept(&rest, "+"))
		return *rest ? aiectr_bad_input("expected *, + or - and a number at '%s'", rest) :
			       0;
	if (scan_number(&rest, &condition->number))
		return -1;
	if (subtracts)
		condition->number = -condition->number;
	return parse_suffix(rest, condition);
}

static int parse_limit(const char *rest, struct aiectr_condition *condition)
{
	double number;

	if (!strcmp(rest, "true") || !strcmp(rest, "false")) {
		condition->number = *rest == 't';
		return 0;
	}
	if (accept(&rest, "baseline"))
		return parse_after_baseline(rest, 1, condition);
	if (scan_number(&rest, &number))
		return -1;
	if (!accept(&rest, "*")) {
		condition->number = number;
		return parse_suffix(rest, condition);
	}
	if (!accept(&rest, "baseline"))
		return aiectr_bad_input("expected baseline after the *");
	return parse_after_baseline(rest, number, condition);
}

static enum aiectr_verdict verdict_named(const char *name)
{
	for (int verdict = AIECTR_VERDICT_NO_DATA; verdict < AIECTR_VERDICTS; verdict++) {
		if (!strcmp(name, aiectr_verdict_name(verdict)))
			return verdict;
	}
	return AIECTR_VERDICT_NONE;
}

static int parse_verdict(char *word, struct aiectr_condition *condition)
{
	if (condition->comparison->if_less != condition->comparison->if_more)
		return aiectr_bad_input("verdicts have no order; expected == or !=");
	aiectr_to_lower(word);
	condition->uses_baseline = !strcmp(word, "baseline");
	condition->number = verdict_named(word);
	if (condition->uses_baseline || condition->number)
		return 0;
	return aiectr_bad_input(
		"'%s' is no verdict; expected compute-bound, memory-bound, balanced, latency-bound or baseline",
		word);
}

static char *trim(char *text)
{
	return aiectr_next_word(&text, "");
}

/* An event's name may hold '=', so the operator is the last run of signs. */
int aiectr_condition_parse(const char *text, struct aiectr_condition *condition)
{
	char copy[AIECTR_FIGURE_NAME_SIZE], *sign, *limit;

	*condition = (struct aiectr_condition){ 0 };
	if (strlen(text) >= sizeof(copy))
		return aiectr_bad_input("it is longer than %zu bytes", sizeof(copy) - 1);
	snprintf(copy, sizeof(copy), "%s", text);
	snprintf(condition->text, sizeof(condition->text), "%s", trim(copy));
	aiectr_text_clean(condition->text);

	for (limit = copy + strlen(copy); limit > copy && !strchr(SIGNS, limit[-1]); limit--)
		;
	for (sign = limit; sign > copy && strchr(SIGNS, sign[-1]); sign--)
		;
	for (size_t i = 0; i < ARRAY_SIZE(operators); i++) {
		if (strlen(operators[i].sign) == (size_t)(limit - sign) &&
		    !strncmp(sign, operators[i].sign, limit - sign))
			condition->comparison = &operators[i];
	}
	if (!condition->comparison)
		return aiectr_bad_input(
			"expected a figure, one of < <= == != >= >, and a limit, such as 'compute_share>=0.8'; a shell needs the quotes");
	*sign = '\0';
	if (!*trim(copy))
		return aiectr_bad_input("expected a figure before the %s",
					condition->comparison->sign);
	if (strpbrk(copy, "<>"))
		return aiectr_bad_input("expected one comparison; give each condition by itself");
	if (aiectr_name_normalise(trim(copy), condition->name))
		return -1;
	aiectr_text_clean(condition->name);

	if (aiectr_name_is_verdict(condition->name))
		return parse_verdict(trim(limit), condition);
	if (verdict_named(trim(limit)))
		return aiectr_bad_input(
			"only verdict, tiles.TILE.verdict, region.ID.verdict and layer.ID.verdict can be %s",
			trim(limit));
	return parse_limit(trim(limit), condition);
}

/* A number without a unit is in the figure's own. This refuses one that cannot have been meant so. */
static int check_bare_number(const struct aiectr_condition *condition, enum aiectr_figure_unit unit)
{
	double number = fabs(condition->number);

	if (condition->suffix || number <= 1)
		return 0;
	if (unit == AIECTR_FIGURE_SHARE && condition->uses_baseline)
		return aiectr_bad_input("a share is a fraction; for %g points, write baseline%+g",
					number, condition->number / 100);
	if (unit == AIECTR_FIGURE_SHARE)
		return aiectr_bad_input("a share is a fraction, so %g would be %g%%; write %g%% or %g",
					number, 100 * number, number, number / 100);
	if (number < MIN_RATE &&
	    (unit == AIECTR_FIGURE_BYTES_PER_S || unit == AIECTR_FIGURE_OPS_PER_S ||
	     unit == AIECTR_FIGURE_OPS_PER_JOULE))
		return aiectr_bad_input("%g would be %s; write the unit, such as %gG%s", number,
					aiectr_value_word(number, unit).text, number,
					symbol_of(unit));
	return 0;
}

const char *aiectr_condition_doubtful_unit(const struct aiectr_condition *condition,
					   const struct aiectr_figure *figure)
{
	double ratio = fabs(condition->number / figure->value);
	enum aiectr_figure_unit unit = figure->unit;

	if (condition->suffix || !condition->number || !figure->value || unit == AIECTR_FIGURE_SHARE)
		return NULL;
	/* What is added to a baseline is meant to be small. */
	if (ratio > MAX_MARGIN || (ratio < 1 / MAX_MARGIN && !condition->uses_baseline))
		return unit == AIECTR_FIGURE_NS ? "ns" : symbol_of(unit);
	return NULL;
}

int aiectr_condition_limit(const struct aiectr_condition *condition,
			   const struct aiectr_figure *figure, double baseline, double *limit)
{
	const struct aiectr_suffix *suffix = condition->suffix;
	enum aiectr_figure_unit unit = figure->unit;
	bool in_ns = unit == AIECTR_FIGURE_NS;
	double base = condition->uses_baseline ? condition->factor * baseline : 0;

	if (condition->uses_baseline && suffix && suffix->unit == AIECTR_FIGURE_SHARE) {
		if (unit == AIECTR_FIGURE_SHARE)
			return aiectr_bad_input(
				"of a share, that could be points or a part; write baseline%+g or baseline*%g",
				condition->number, 1 + condition->number);
		*limit = base * (1 + condition->number);
		return 0;
	}
	if (suffix && suffix->unit != (in_ns ? AIECTR_FIGURE_SECONDS : unit))
		return aiectr_bad_input("the unit of %s is %s, which %s does not measure",
					condition->name, aiectr_figure_unit_name(figure->unit),
					suffix->symbol);
	*limit = base + condition->number * (suffix && in_ns ? 1e9 : 1);
	return check_bare_number(condition, unit);
}

bool aiectr_condition_holds(const struct aiectr_condition *condition, double value, double limit)
{
	if (!isfinite(value - limit))
		return false;
	if (fabs(value - limit) <= ROUNDING * fabs(limit))
		return condition->comparison->if_equal;
	return value < limit ? condition->comparison->if_less : condition->comparison->if_more;
}

const char *aiectr_condition_operator_words(const struct aiectr_condition *condition)
{
	return condition->comparison->words;
}

struct aiectr_word aiectr_limit_word(enum aiectr_figure_unit unit, double value)
{
	if (unit == AIECTR_FIGURE_FLAG && (value == 0 || value == 1))
		return aiectr_word_of(value ? "true" : "false");
	/* A mean, or a limit, of a count need not be whole. */
	if ((unit == AIECTR_FIGURE_COUNT || unit == AIECTR_FIGURE_FLAG) && fabs(value) < 1e3)
		return aiectr_word_of("%.4g", value);
	return aiectr_value_word(value, unit);
}
