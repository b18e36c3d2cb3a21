/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Members of a structure as keys of a JSON object: one table serves to write and to read them. */
#ifndef AIECTR_RECORDING_MEMBERS_H
#define AIECTR_RECORDING_MEMBERS_H

#include "base/json_file.h"
#include "base/json_writer.h"

enum aiectr_member_type {
	/* Unsigned, of 2, 4 or 8 bytes. */
	AIECTR_MEMBER_WHOLE = 1,
	AIECTR_MEMBER_BOOL,
	AIECTR_MEMBER_REAL,
	/* A char array, and a char pointer that may be NULL. Both get aiectr_text_clean(). */
	AIECTR_MEMBER_CHARS,
	AIECTR_MEMBER_TEXT,
};

/* One member of a structure. A table of these ends with an entry that has no key. */
struct aiectr_member {
	const char *key;
	enum aiectr_member_type type;
	size_t offset;
	size_t size;
	double min;
	/* For a whole number, zero means the largest value that the member can hold. */
	double max;
	/* The key may be missing, which leaves the member as it is. */
	bool is_optional;
};

#define AIECTR_MEMBER(key, type, structure, member, ...)                      \
	{                                                                     \
		key, AIECTR_MEMBER_##type, offsetof(structure, member),       \
			.size = sizeof(((structure *)0)->member), __VA_ARGS__ \
	}

void aiectr_members_put(struct aiectr_writer to, const struct aiectr_member *members,
			const void *base);
/* Adds to @list a list of the values alone, which are all whole. */
void aiectr_members_put_row(struct aiectr_writer list, const struct aiectr_member *members,
			    const void *base);
int aiectr_members_get_row(const struct aiectr_json *row, const struct aiectr_member *members,
			   void *base);
int aiectr_members_get(const struct aiectr_json *object, const struct aiectr_member *members,
		       void *base);

#endif /* AIECTR_RECORDING_MEMBERS_H */
