// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "design/traffic/estimate.h"
#include "recording/members.h"

static u64 load_whole(const void *place, size_t size)
{
	if (size == sizeof(u16))
		return *(const u16 *)place;
	return size == sizeof(u32) ? *(const u32 *)place : *(const u64 *)place;
}

/* A name that a device gave may hold anything. */
static void put_clean(struct aiectr_writer to, const char *key, const char *text)
{
	char *clean = text ? aiectr_clean_copy(text) : NULL;

	*to.failed |= text && !clean;
	aiectr_put_text(to, key, clean);
	free(clean);
}

void aiectr_members_put(struct aiectr_writer to, const struct aiectr_member *members,
			const void *base)
{
	for (const struct aiectr_member *member = members; member->key; member++) {
		const void *place = (const char *)base + member->offset;

		switch (member->type) {
		case AIECTR_MEMBER_WHOLE:
			aiectr_put_count(to, member->key, load_whole(place, member->size));
			break;
		case AIECTR_MEMBER_BOOL:
			aiectr_put_bool(to, member->key, *(const bool *)place);
			break;
		case AIECTR_MEMBER_REAL:
			aiectr_put_real(to, member->key, *(const double *)place);
			break;
		case AIECTR_MEMBER_CHARS:
			put_clean(to, member->key, place);
			break;
		case AIECTR_MEMBER_TEXT:
			put_clean(to, member->key, *(char *const *)place);
			break;
		}
	}
}

static int get_whole(const struct aiectr_json *node, const struct aiectr_member *member, void *place)
{
	u64 max = member->size < sizeof(u64) ? BIT_ULL(8 * member->size) - 1 : U64_MAX, value;

	if (aiectr_json_whole(node, (u64)member->min, member->max ? (u64)member->max : max, &value))
		return -1;
	if (member->size == sizeof(u16))
		*(u16 *)place = value;
	else if (member->size == sizeof(u32))
		*(u32 *)place = value;
	else
		*(u64 *)place = value;
	return 0;
}

static int get_chars(const struct aiectr_json *node, char *place, size_t size)
{
	const char *text;

	if (aiectr_json_string(node, &text))
		return -1;
	snprintf(place, size, "%s", text);
	aiectr_text_clean(place);
	return 0;
}

static int get_text(const struct aiectr_json *node, char **place)
{
	const char *text;

	free(*place);
	*place = NULL;
	if (!node->value)
		return 0;
	if (!aiectr_json_string(node, &text))
		*place = aiectr_clean_copy(text);
	return *place ? 0 : -1;
}

static int get(const struct aiectr_json *node, const struct aiectr_member *member, void *place)
{
	switch (member->type) {
	case AIECTR_MEMBER_WHOLE:
		return get_whole(node, member, place);
	case AIECTR_MEMBER_BOOL:
		return aiectr_json_bool(node, place);
	case AIECTR_MEMBER_REAL:
		return aiectr_json_real(node, member->min, member->max, place);
	case AIECTR_MEMBER_CHARS:
		return get_chars(node, place, member->size);
	default:
		return get_text(node, place);
	}
}

int aiectr_members_get(const struct aiectr_json *object, const struct aiectr_member *members,
		       void *base)
{
	if (aiectr_json_object(object))
		return -1;
	for (const struct aiectr_member *member = members; member->key; member++) {
		struct aiectr_json node = aiectr_json_get(object, member->key);

		if (!node.given && member->is_optional)
			continue;
		if (get(&node, member, (char *)base + member->offset))
			return -1;
	}
	return 0;
}

void aiectr_members_put_row(struct aiectr_writer list, const struct aiectr_member *members,
			    const void *base)
{
	struct aiectr_writer row = aiectr_put_array(list, NULL);

	for (const struct aiectr_member *member = members; member->key; member++)
		aiectr_put_count(row, NULL,
				 load_whole((const char *)base + member->offset, member->size));
}

int aiectr_members_get_row(const struct aiectr_json *row, const struct aiectr_member *members,
			   void *base)
{
	size_t length;

	if (aiectr_json_array(row, &length))
		return -1;
	for (const struct aiectr_member *member = members; member->key; member++) {
		struct aiectr_json node = aiectr_json_at(row, member - members);

		if (get_whole(&node, member, (char *)base + member->offset))
			return -1;
	}
	return 0;
}
