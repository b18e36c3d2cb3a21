// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Builds a JSON document. What is unknown is null. */

#include <json.h>
#include <math.h>

#include "base/json_writer.h"

#define SCHEMA 1

static int add(struct json_object *to, const char *key, struct json_object *value)
{
	return key ? json_object_object_add(to, key, value) : json_object_array_add(to, value);
}

void aiectr_put_null(struct aiectr_writer to, const char *key)
{
	if (!to.object || add(to.object, key, NULL))
		*to.failed = true;
}

static struct aiectr_writer put(struct aiectr_writer to, const char *key, struct json_object *value)
{
	if (!to.object || !value || add(to.object, key, value)) {
		json_object_put(value);
		value = NULL;
		*to.failed = true;
	}
	return (struct aiectr_writer){ value, to.failed };
}

void aiectr_put_count(struct aiectr_writer to, const char *key, u64 count)
{
	put(to, key, json_object_new_uint64(count));
}

void aiectr_put_count_if(bool known, struct aiectr_writer to, const char *key, u64 count)
{
	if (known)
		aiectr_put_count(to, key, count);
	else
		aiectr_put_null(to, key);
}

void aiectr_put_real(struct aiectr_writer to, const char *key, double real)
{
	static char format[] = "%.9g";
	struct json_object *value;

	if (isnan(real)) {
		aiectr_put_null(to, key);
		return;
	}
	value = put(to, key, json_object_new_double(real)).object;
	if (value)
		json_object_set_serializer(value, json_object_double_to_json_string, format, NULL);
}

void aiectr_put_text(struct aiectr_writer to, const char *key, const char *text)
{
	if (text)
		put(to, key, json_object_new_string(text));
	else
		aiectr_put_null(to, key);
}

void aiectr_put_messages(struct aiectr_writer to, const char *key,
			 const struct aiectr_messages *messages)
{
	struct aiectr_writer list = aiectr_put_array(to, key);

	for (size_t i = 0; i < messages->count; i++)
		aiectr_put_text(list, NULL, messages->texts[i]);
}

void aiectr_put_bool(struct aiectr_writer to, const char *key, bool value)
{
	put(to, key, json_object_new_boolean(value));
}

struct aiectr_writer aiectr_put_object(struct aiectr_writer to, const char *key)
{
	return put(to, key, json_object_new_object());
}

struct aiectr_writer aiectr_put_array(struct aiectr_writer to, const char *key)
{
	return put(to, key, json_object_new_array());
}

struct aiectr_writer aiectr_writer_new(bool *failed)
{
	struct aiectr_writer root = { json_object_new_object(), failed };

	aiectr_put_count(root, "schema", SCHEMA);
	return root;
}

int aiectr_writer_print(struct aiectr_writer root, FILE *stream)
{
	const int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
			  JSON_C_TO_STRING_NOSLASHESCAPE;
	const char *text = *root.failed ? NULL : json_object_to_json_string_ext(root.object, style);

	if (text)
		fprintf(stream, "%s\n", text);
	json_object_put(root.object);
	return text ? 0 : aiectr_fail(ENOMEM, "out of memory");
}
