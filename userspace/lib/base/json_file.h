/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_JSON_FILE_H
#define AIECTR_BASE_JSON_FILE_H

#include <json.h>

#include "base/text.h"

/* A JSON value and its path from the root, so that each error can name the file and the key. */
struct aiectr_json {
	const char *file;
	struct json_object *value;
	/*
	 * The key is present. Its value may be null, which means unknown and must not get a
	 * default.
	 */
	bool given;
	char path[160];
};

/* The caller frees @root->value with json_object_put(). */
int aiectr_json_load(const char *file, size_t max_mib, struct aiectr_json *root);
/* A NUL follows the @size bytes of @text. */
int aiectr_json_parse(const char *file, const char *text, size_t size, struct aiectr_json *root);

/* The value is NULL where the key is absent or null. */
struct aiectr_json aiectr_json_get(const struct aiectr_json *object, const char *key);
struct aiectr_json aiectr_json_at(const struct aiectr_json *array, size_t index);

AIECTR_PRINTF(2) int aiectr_json_error(const struct aiectr_json *node, const char *format, ...);
#define aiectr_json_fail(...) aiectr_failure(aiectr_json_error(__VA_ARGS__))
/* Fails with the last error, now naming @node as its place. */
#define aiectr_json_blame(node) aiectr_json_fail(node, "%s", aiectr_error_message())
/* Fails, showing what was found and what was @expected. */
int aiectr_json_unexpected(const struct aiectr_json *node, const char *expected);

/* The typed getters fail on a missing value or another type. Lists of names end with NULL. */
int aiectr_json_object(const struct aiectr_json *node);
int aiectr_json_array(const struct aiectr_json *node, size_t *length);
int aiectr_json_string(const struct aiectr_json *node, const char **text);
int aiectr_json_bool(const struct aiectr_json *node, bool *value);
int aiectr_json_whole(const struct aiectr_json *node, u64 min, u64 max, u64 *value);
int aiectr_json_real(const struct aiectr_json *node, double min, double max, double *value);
int aiectr_json_choice(const struct aiectr_json *node, const char *const *names, int *index);

/* The optional functions leave @value alone where @object has no @key. */
int aiectr_json_optional_whole(const struct aiectr_json *object, const char *key, u64 min, u64 max,
			       u64 *value);
int aiectr_json_optional_bool(const struct aiectr_json *object, const char *key, bool *value);
/* For a string, null also counts as an absent key. */
int aiectr_json_optional_string(const struct aiectr_json *object, const char *key,
				const char **value);

/* Refuses a file from a later release, whose meaning we would only guess. */
int aiectr_json_version(const struct aiectr_json *root, u64 newest);
/* A misspelt key would otherwise change a result in silence. */
void aiectr_json_warn_unknown(const struct aiectr_json *object, const char *const *known,
			      struct aiectr_messages *warnings);

/* The largest whole number that every JSON reader keeps exact. */
#define AIECTR_JSON_MAX (1ULL << 53)

#endif /* AIECTR_BASE_JSON_FILE_H */
