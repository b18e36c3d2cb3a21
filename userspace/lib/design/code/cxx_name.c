// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reduces C++ symbols to the names that users give to --function. */

#include <libiberty/demangle.h>
#include <stdlib.h>

/* libiberty has a macro of the same name as ours. */
#undef ARRAY_SIZE

#include "design/code/cxx_name.h"

/* Takes the identifiers from the tree. Printing all of it could take exponential time. */
/* NOLINTNEXTLINE(misc-no-recursion): the symbol's length bounds it */
static bool add_identifiers(const struct demangle_component *part, struct aiectr_plain_name *name)
{
	switch (part->type) {
	case DEMANGLE_COMPONENT_NAME:
		aiectr_text_append(name->text, sizeof(name->text), "%s%.*s",
				   *name->text ? "::" : "", part->u.s_name.len, part->u.s_name.s);
		return true;
	case DEMANGLE_COMPONENT_QUAL_NAME:
		return add_identifiers(part->u.s_binary.left, name) &&
		       add_identifiers(part->u.s_binary.right, name);
	case DEMANGLE_COMPONENT_TEMPLATE:
	case DEMANGLE_COMPONENT_TAGGED_NAME:
		return add_identifiers(part->u.s_binary.left, name);
	default:
		return false;
	}
}

/* Drops what is in brackets, the return type before the name, and all after the parameters. */
static void strip_types(const char *text, struct aiectr_plain_name *name)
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
	const struct demangle_component *tree;
	void *memory = NULL;

	if (!aiectr_starts_with(symbol, "_Z")) {
		strip_types(symbol, &name);
		return name;
	}
	/* Without DMGL_PARAMS, a parameter of a type that libiberty does not know does no harm. */
	tree = cplus_demangle_v3_components(symbol, DMGL_NO_OPTS, &memory);
	if (!tree || !add_identifiers(tree, &name))
		snprintf(name.text, sizeof(name.text), "%s", symbol);
	free(memory);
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
