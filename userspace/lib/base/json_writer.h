/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_JSON_WRITER_H
#define AIECTR_BASE_JSON_WRITER_H

#include "base/text.h"

/* The output is whole or it is not written, so a lack of memory is remembered until the end. */
struct aiectr_writer {
	struct json_object *object;
	bool *failed;
};

/* Keys may be added in later releases, but never renamed or removed. The root has "schema". */
struct aiectr_writer aiectr_writer_new(bool *failed);
/* Prints the document and frees it. */
int aiectr_writer_print(struct aiectr_writer root, FILE *stream);

/* @key is NULL where @to is an array. */
struct aiectr_writer aiectr_put_object(struct aiectr_writer to, const char *key);
struct aiectr_writer aiectr_put_array(struct aiectr_writer to, const char *key);
void aiectr_put_null(struct aiectr_writer to, const char *key);
void aiectr_put_bool(struct aiectr_writer to, const char *key, bool value);
void aiectr_put_count(struct aiectr_writer to, const char *key, u64 count);
void aiectr_put_count_if(bool known, struct aiectr_writer to, const char *key, u64 count);
void aiectr_put_real(struct aiectr_writer to, const char *key, double real);
void aiectr_put_text(struct aiectr_writer to, const char *key, const char *text);
void aiectr_put_messages(struct aiectr_writer to, const char *key,
			 const struct aiectr_messages *messages);

#endif /* AIECTR_BASE_JSON_WRITER_H */
