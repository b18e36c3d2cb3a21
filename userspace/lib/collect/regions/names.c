// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include "collect/regions/names.h"

/* One pool of regions, and one of copy sites. */
#define POOLS 2

#define FNV_BASIS 2166136261U
#define FNV_PRIME 16777619U

static u32 copy_text(char *to, const char *text, u32 hash)
{
	size_t length = strnlen(text, AIECTR_REGION_NAME_SIZE - 1);

	/* A long name is cut between characters, which have up to three bytes after their first. */
	for (int i = 0; i < 3 && (text[length] & 0xc0) == 0x80; i++)
		length--;
	memcpy(to, text, length);
	to[length] = '\0';
	aiectr_text_clean(to);

	for (size_t i = 0; i <= length; i++)
		hash = (hash ^ (u8)to[i]) * FNV_PRIME;
	return hash;
}

void aiectr_name_format(struct aiectr_name *name, bool is_copy, const char *kernel,
			const char *stage)
{
	name->is_copy = is_copy;
	name->hash = copy_text(name->kernel, kernel && *kernel ? kernel : "(unnamed)", FNV_BASIS);
	name->hash = copy_text(name->stage, stage ? stage : "", name->hash);
}

static bool is_same(const struct aiectr_name *a, const struct aiectr_name *b)
{
	return a->hash == b->hash && a->is_copy == b->is_copy && !strcmp(a->kernel, b->kernel) &&
	       !strcmp(a->stage, b->stage);
}

static u16 *slot_of(struct aiectr_names *names, const struct aiectr_name *name)
{
	size_t at = name->hash % ARRAY_SIZE(names->slots);

	while (names->slots[at] && !is_same(&names->items[names->slots[at] - 1], name))
		at = (at + 1) % ARRAY_SIZE(names->slots);
	return &names->slots[at];
}

u16 aiectr_names_number(struct aiectr_names *names, const struct aiectr_name *name, bool *pooled)
{
	u16 *slot = slot_of(names, name);
	struct aiectr_name pool;

	*pooled = !*slot && names->count >= AIECTR_MAX_REGIONS - POOLS;
	if (*pooled) {
		aiectr_name_format(&pool, name->is_copy, "(other)", NULL);
		name = &pool;
		slot = slot_of(names, name);
	}
	if (!*slot) {
		names->items[names->count++] = *name;
		*slot = (u16)names->count;
	}
	return *slot - 1;
}
