// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The kinds of value that several options take. */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

#define MIN_NS 1e3
#define MAX_NS 3.6e15

int parse_time(const char *name, struct option_value *value)
{
	static const struct {
		const char *name;
		double ns;
	} units[] = { { "ns", 1 },  { "us", 1e3 },   { "ms", 1e6 },
		      { "s", 1e9 }, { "min", 60e9 }, { "h", 3600e9 } };
	const char *text = value->text, *unit = text + strspn(text, "0123456789.");
	char *end;
	double number = strtod(text, &end);

	for (size_t i = 0; i < ARRAY_SIZE(units) && end == unit && end != text; i++) {
		if (strcmp(unit, units[i].name) != 0)
			continue;
		number *= units[i].ns;
		if (number < MIN_NS || number > MAX_NS)
			return fail(STATUS_BAD_INPUT,
				    "--%s: %s is out of range; expected 1us to 1000h", name, text);
		value->number = (uint64_t)(number + 0.5);
		return 0;
	}
	return fail(STATUS_BAD_INPUT,
		    "--%s: '%s' is no time; expected a number with a unit, such as 500us, 10ms or 2s",
		    name, text);
}

static int parse_at_least(uint64_t least, const char *name, struct option_value *value)
{
	const char *text = value->text;

	errno = 0;
	value->number = strtoull(text, NULL, 10);
	if (errno || !*text || value->number < least || text[strspn(text, "0123456789")])
		return fail(STATUS_BAD_INPUT, "--%s: '%s' is no %s", name, text,
			    least ? "count; expected 1 or more" : "number; expected 0 or more");
	return 0;
}

int parse_number(const char *name, struct option_value *value)
{
	return parse_at_least(0, name, value);
}

int parse_count(const char *name, struct option_value *value)
{
	return parse_at_least(1, name, value);
}

int parse_pc(const char *name, struct option_value *value)
{
	uint32_t pc;

	if (aiectr_pc_parse(value->text, &pc))
		return fail(STATUS_BAD_INPUT, "--%s: %s", name, aiectr_error_message());
	value->number = pc;
	return 0;
}
