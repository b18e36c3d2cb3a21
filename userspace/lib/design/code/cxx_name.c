// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Finds the name in a C++ symbol. A demangler would bring in libstdc++, and a name needs only
 * the start of the Itanium ABI's grammar, and a way to step over template arguments.
 */

#include <ctype.h>
#include <stdlib.h>

#include "design/code/cxx_name.h"

#define DEEPEST 64

/* An identifier comes after its length. These return what follows the thing, or NULL. */
static const char *skip_identifier(const char *text)
{
	char *start;
	size_t length = strtoul(text, &start, 10);

	return length && strnlen(start, length) == length ? start + length : NULL;
}

static const char *skip_past(const char *text, char last)
{
	text = text ? strchr(text, last) : NULL;
	return text ? text + 1 : NULL;
}

/* One piece of a template argument, or a list of them from its letter to its 'E'. */
/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it */
static const char *skip_piece(const char *text, int depth)
{
	if (!*text || depth > DEEPEST)
		return NULL;
	if (isdigit((unsigned char)*text))
		return skip_identifier(text);

	/* A constant: its type, then digits that are no identifier's length. */
	if (*text == 'L' && text[1] != '_')
		return skip_past(skip_piece(text + 1, depth + 1), 'E');
	if (strchr("FIJLNX", *text)) {
		for (text++; text && *text != 'E';)
			text = skip_piece(text, depth + 1);
		return text ? text + 1 : NULL;
	}

	/* A vector's or an array's length, or a reference to an earlier type. */
	if (!strncmp(text, "Dv", 2) || *text == 'A' ||
	    (strchr("ST", *text) && !islower((unsigned char)text[1])))
		return skip_past(text, '_');
	return text + (strchr("DST", *text) && text[1] ? 2 : 1);
}

static const char *add_scope(const char *text, struct aiectr_plain_name *name)
{
	const char *start = text + strspn(text, "0123456789"), *end = skip_identifier(text);

	if (end)
		aiectr_text_append(name->text, sizeof(name->text), "%s%.*s",
				   *name->text ? "::" : "", (int)(end - start), start);
	return end;
}

/* @text follows the "_Z". */
static bool read_mangled(const char *text, struct aiectr_plain_name *name)
{
	/* 'L' marks a static function, and the letters after 'N' a member's qualifiers. */
	if (*text != 'N')
		return isdigit((unsigned char)text[*text == 'L']) &&
		       add_scope(text + (*text == 'L'), name);

	for (text += 1 + strspn(text + 1, "rVKRO"); text && *text != 'E';) {
		if (isdigit((unsigned char)*text))
			text = add_scope(text, name);
		else if (*text == 'I')
			text = skip_piece(text, 0);
		else if (*text == 'B')
			text = skip_identifier(text + 1);
		else
			text = *text == 'L' ? text + 1 : NULL;
	}
	return text;
}

/* Drops what is in brackets, the return type before the name, and all after the parameters. */
static void read_demangled(const char *text, struct aiectr_plain_name *name)
{
	size_t length = 0, depth = 0;

	for (; *text && length < sizeof(name->text) - 1; text++) {
		if (strchr("<([", *text))
			depth++;
		else if (depth && strchr(">)]", *text))
			depth--;
		else if (!depth && strchr(" *&", *text))
			length = text[1] == '(' ? length : 0;
		else if (!depth)
			name->text[length++] = *text;

		if (!depth && *text == ')' && text[1] != ':')
			break;
	}
	name->text[length] = '\0';
}

struct aiectr_plain_name aiectr_plain_name(const char *symbol)
{
	struct aiectr_plain_name name = { "" };

	if (strncmp(symbol, "_Z", 2) != 0)
		read_demangled(symbol, &name);
	else if (!read_mangled(symbol + 2, &name))
		snprintf(name.text, sizeof(name.text), "%s", symbol);
	return name;
}

size_t aiectr_name_length(const char *list)
{
	size_t length = 0;

	for (int depth = 0; list[length] && (depth > 0 || list[length] != ','); length++)
		depth += !!strchr("<([", list[length]) - !!strchr(">)]", list[length]);
	return length;
}

bool aiectr_plain_name_matches(const char *name, const char *wanted)
{
	size_t length = strlen(name), tail = strlen(wanted);

	if (!tail || tail > length || strcmp(name + length - tail, wanted) != 0)
		return false;
	return tail == length || name[length - tail - 1] == ':';
}
