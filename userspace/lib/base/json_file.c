// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The one place that reads JSON files, and the checks that all our formats share. */

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>

#include "base/json_file.h"
#include "base/whole_file.h"

#define MAX_UNKNOWN_KEYS 20

static size_t line_at(const char *text, size_t offset)
{
	size_t line = 1;

	for (size_t i = 0; i < offset; i++)
		line += text[i] == '\n';
	return line;
}

/* json-c has one message for all these common mistakes, so this adds a hint. */
static const char *likely_mistake(const char *text, size_t end)
{
	size_t before = end;

	while (before && strchr(" \t\r\n", text[before - 1]))
		before--;
	if (text[end] == '/' || text[end] == '#')
		return "; JSON has no comments";
	if ((u8)text[end] > 0x7f)
		return "; this one is not ASCII, like a curly quote or a no-break space";
	if (!before || text[before - 1] != ',')
		return "";
	if (text[end] == '}' || text[end] == ']')
		return "; no comma may follow the last item";
	if (before == end && isdigit((u8)text[end]))
		return "; a number has a decimal point, and no comma";
	return "";
}

int aiectr_json_parse(const char *file, const char *text, size_t size, struct aiectr_json *root)
{
	enum json_tokener_error error;
	struct json_tokener *tokener;
	size_t end;

	*root = (struct aiectr_json){ .file = file };
	if (strlen(text) != size)
		return aiectr_json_fail(
			root,
			"holds NUL bytes, so it is binary, or UTF-16 without a byte-order mark; expected JSON saved as UTF-8");
	if (strspn(text, " \t\r\n") == size)
		return aiectr_json_fail(root, "is empty; expected JSON");

	tokener = json_tokener_new();
	if (!tokener)
		return aiectr_fail(ENOMEM, "%s: out of memory", root->file);
	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
	errno = 0;
	root->value = json_tokener_parse_ex(tokener, text, (int)size + 1);
	error = json_tokener_get_error(tokener);
	end = json_tokener_get_parse_end(tokener);
	json_tokener_free(tokener);

	if (error == json_tokener_success && end >= size)
		return 0;
	/* Before 0.17, json-c reports success with a partial document when memory runs out. */
	if (error == json_tokener_success || errno == ENOMEM) {
		json_object_put(root->value);
		root->value = NULL;
		return aiectr_fail(ENOMEM, "%s: out of memory", file);
	}
	end = end < size ? end : size;
	return aiectr_json_fail(root, "line %zu: not valid JSON: %s%s", line_at(text, end),
				json_tokener_error_desc(error), likely_mistake(text, end));
}

int aiectr_json_load(const char *file, size_t max_mib, struct aiectr_json *root)
{
	struct aiectr_whole_file whole;
	int err = aiectr_whole_file_read(file, AIECTR_FILE_OR_PIPE, max_mib, &whole);

	*root = (struct aiectr_json){ .file = file };
	if (!err)
		err = aiectr_json_parse(file, whole.bytes, whole.size, root);
	free(whole.bytes);
	return err;
}

struct aiectr_json aiectr_json_get(const struct aiectr_json *object, const char *key)
{
	struct aiectr_json node = *object;

	node.given = json_object_object_get_ex(object->value, key, &node.value);
	aiectr_text_append(node.path, sizeof(node.path), "%s%s", *node.path ? "." : "", key);
	return node;
}

struct aiectr_json aiectr_json_at(const struct aiectr_json *array, size_t index)
{
	struct aiectr_json node = *array;

	node.value = json_object_array_get_idx(array->value, index);
	aiectr_text_append(node.path, sizeof(node.path), "[%zu]", index);
	return node;
}

int aiectr_json_error(const struct aiectr_json *node, const char *format, ...)
{
	char cause[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	return aiectr_bad_input("%s: %s%s%s", node->file, node->path, *node->path ? ": " : "",
				cause);
}

int aiectr_json_unexpected(const struct aiectr_json *node, const char *expected)
{
	if (!node->value)
		return aiectr_json_fail(node, "missing or null; expected %s", expected);
	return aiectr_json_fail(node, "found %.60s; expected %s",
				json_object_to_json_string_ext(node->value,
							       JSON_C_TO_STRING_NOSLASHESCAPE),
				expected);
}

static int expect(const struct aiectr_json *node, enum json_type type, const char *expected)
{
	return json_object_is_type(node->value, type) ? 0 : aiectr_json_unexpected(node, expected);
}

int aiectr_json_object(const struct aiectr_json *node)
{
	return expect(node, json_type_object, "an object");
}

int aiectr_json_array(const struct aiectr_json *node, size_t *length)
{
	if (expect(node, json_type_array, "an array"))
		return -1;
	*length = json_object_array_length(node->value);
	return 0;
}

int aiectr_json_string(const struct aiectr_json *node, const char **text)
{
	if (expect(node, json_type_string, "a string"))
		return -1;
	*text = json_object_get_string(node->value);
	if (strlen(*text) != (size_t)json_object_get_string_len(node->value))
		return aiectr_json_unexpected(node, "a string without NUL");
	return 0;
}

int aiectr_json_bool(const struct aiectr_json *node, bool *value)
{
	if (expect(node, json_type_boolean, "true or false"))
		return -1;
	*value = json_object_get_boolean(node->value);
	return 0;
}

static double number_of(const struct aiectr_json *node)
{
	if (json_object_is_type(node->value, json_type_int) ||
	    json_object_is_type(node->value, json_type_double))
		return json_object_get_double(node->value);
	return NAN;
}

/* 1e6 and 4096.0 are whole numbers too. */
int aiectr_json_whole(const struct aiectr_json *node, u64 min, u64 max, u64 *value)
{
	double number = number_of(node);
	char expected[80];

	if (number >= (double)min && number <= (double)max && number == floor(number) &&
	    json_object_get_uint64(node->value) <= max) {
		*value = json_object_get_uint64(node->value);
		return 0;
	}
	snprintf(expected, sizeof(expected), "a whole number from %llu to %llu", min, max);
	return aiectr_json_unexpected(node, expected);
}

int aiectr_json_real(const struct aiectr_json *node, double min, double max, double *value)
{
	double number = number_of(node);
	char expected[80];

	if (number >= min && number <= max) {
		*value = number;
		return 0;
	}
	snprintf(expected, sizeof(expected), "a number from %g to %g", min, max);
	return aiectr_json_unexpected(node, expected);
}

int aiectr_json_choice(const struct aiectr_json *node, const char *const *names, int *index)
{
	char expected[AIECTR_MESSAGE_SIZE] = "one of";
	const char *text = "";

	if (json_object_is_type(node->value, json_type_string) && aiectr_json_string(node, &text))
		return -1;
	for (int i = 0; names[i]; i++) {
		if (!strcasecmp(text, names[i])) {
			*index = i;
			return 0;
		}
	}
	for (int i = 0; names[i]; i++)
		aiectr_text_append(expected, sizeof(expected), "%s \"%s\"", i ? "," : "", names[i]);
	return aiectr_json_unexpected(node, expected);
}

int aiectr_json_optional_whole(const struct aiectr_json *object, const char *key, u64 min, u64 max,
			       u64 *value)
{
	struct aiectr_json node = aiectr_json_get(object, key);

	return node.given ? aiectr_json_whole(&node, min, max, value) : 0;
}

int aiectr_json_optional_bool(const struct aiectr_json *object, const char *key, bool *value)
{
	struct aiectr_json node = aiectr_json_get(object, key);

	return node.given ? aiectr_json_bool(&node, value) : 0;
}

int aiectr_json_optional_string(const struct aiectr_json *object, const char *key,
				const char **value)
{
	struct aiectr_json node = aiectr_json_get(object, key);

	return node.value ? aiectr_json_string(&node, value) : 0;
}

int aiectr_json_version(const struct aiectr_json *root, u64 newest)
{
	u64 version = 1;

	if (aiectr_json_optional_whole(root, "version", 1, AIECTR_JSON_MAX, &version))
		return -1;
	if (version > newest)
		return aiectr_json_fail(root,
					"version %llu needs a newer aiectr; this one reads up to version %llu",
					version, newest);
	return 0;
}

static const char *listed_in_any_case(const char *key, const char *const *names)
{
	while (*names && strcasecmp(*names, key) != 0)
		names++;
	return *names;
}

void aiectr_json_warn_unknown(const struct aiectr_json *object, const char *const *known,
			      struct aiectr_messages *warnings)
{
	struct json_object_iter member;

	json_object_object_foreachC(object->value, member) {
		const char *meant = listed_in_any_case(member.key, known);

		/* JSON has no comments of its own. */
		if ((meant && !strcmp(member.key, meant)) || !strcmp(member.key, "comment"))
			continue;
		if (warnings->count < MAX_UNKNOWN_KEYS)
			aiectr_messages_add(warnings, "%s: %s: unknown key, ignored%s",
					    object->file, aiectr_json_get(object, member.key).path,
					    meant ? "; keys are in lower case" : "");
	}
}
