// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Mutations that tend to leave a file well-formed. Most of libFuzzer's own end in json-c's or
 * inih's syntax errors, short of our code.
 */

#include <ctype.h>
#include <stdlib.h>

#include "fuzz.h"
#include "base/bytes.h"

#define PIECE_SIZE 4096

struct text {
	u8 *bytes;
	size_t size;
	size_t room;
};

struct span {
	size_t start;
	size_t end;
};

static unsigned int state;

void seed_mutations(unsigned int seed)
{
	state = seed;
}

size_t random_below(size_t bound)
{
	return bound ? rand_r(&state) % bound : 0;
}

/* Limits lie at and beside powers of two. */
static u64 edge_number(u64 old)
{
	switch (random_below(6)) {
	case 0:
		return random_below(10);
	case 1:
		return old + random_below(3) - 1;
	case 2:
		return random_below(2) ? old * 2 : old / 2;
	case 3:
		return old ^ 1ULL << random_below(32);
	default:
		return (2ULL << random_below(1 + random_below(64))) + random_below(3) - 1;
	}
}

static void replace(struct text *text, struct span span, const void *piece, size_t size)
{
	size_t rest = text->size - span.end;

	if (span.start + size + rest > text->room)
		return;
	memmove(text->bytes + span.start + size, text->bytes + span.end, rest);
	memcpy(text->bytes + span.start, piece, size);
	text->size = span.start + size + rest;
}

/* With a NUL, and room for two more bytes. */
static size_t copy(const struct text *text, struct span span, char piece[PIECE_SIZE])
{
	size_t size = span.end - span.start < PIECE_SIZE - 3 ? span.end - span.start : 0;

	memcpy(piece, text->bytes + span.start, size);
	piece[size] = '\0';
	return size;
}

static int is_in_word(int letter)
{
	return isalnum(letter) || letter == '_';
}

static int is_in_line(int letter)
{
	return letter != '\n';
}

/* From a random place on to a letter that @begins one, and all round it that @belongs. */
static struct span random_run(const struct text *text, int (*begins)(int), int (*belongs)(int))
{
	struct span span = { random_below(text->size), 0 };

	while (span.start < text->size && !begins(text->bytes[span.start]))
		span.start++;
	for (span.end = span.start; span.end < text->size && belongs(text->bytes[span.end]);)
		span.end++;
	while (span.start && belongs(text->bytes[span.start - 1]))
		span.start--;
	return span;
}

/* A member or an element of JSON, or an item of a comma list. It ends before its comma. */
static struct span random_item(const struct text *text)
{
	struct span span = { random_below(text->size), 0 };
	int depth = 0;

	while (span.start && !strchr(",[{", text->bytes[span.start - 1]))
		span.start--;
	for (span.end = span.start; span.end < text->size; span.end++) {
		u8 letter = text->bytes[span.end];

		depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
		if (depth < 0 || (!depth && letter == ','))
			break;
	}
	return span;
}

static struct span random_line(const struct text *text)
{
	return random_run(text, is_in_line, is_in_line);
}

static void change_number(struct text *text)
{
	static const char *const odd[] = { "-1",   "0.5",  "1e-320", "1e308", "1e999", "NaN",
					   "1e15", "null", "true",   "[]",    "{}",    "\"\"" };
	struct span span = random_run(text, isdigit, isalnum);
	char piece[PIECE_SIZE];
	size_t size = copy(text, span, piece);
	bool has_prefix = !strncmp(piece, "0x", 2), is_hex = has_prefix || size == 8;
	u64 number = edge_number(strtoull(piece, NULL, is_hex ? 16 : 10));

	if (!random_below(8))
		snprintf(piece, sizeof(piece), "%s", odd[random_below(ARRAY_SIZE(odd))]);
	else if (is_hex)
		snprintf(piece, sizeof(piece), "%s%08llx", has_prefix ? "0x" : "", number);
	else
		snprintf(piece, sizeof(piece), "%llu", number);
	replace(text, span, piece, strlen(piece));
}

/* From nothing, libFuzzer makes a word of its dictionary, or of a comparison that it has seen. */
static void change_word(struct text *text)
{
	struct span span = random_run(text, isalpha, is_in_word);
	char piece[PIECE_SIZE];
	size_t size = copy(text, random_below(2) ? span : random_run(text, isalpha, is_in_word),
			   piece);

	if (random_below(3))
		size = LLVMFuzzerMutate((u8 *)piece, random_below(2) ? size : 0,
					size + (size < PIECE_SIZE / 2 ? 64 : 0));
	replace(text, span, piece, size);
}

/* Fixed buffers end at such lengths. */
static void stretch_word(struct text *text)
{
	struct span span = random_run(text, isalnum, is_in_word);
	char piece[PIECE_SIZE];
	size_t size = (16U << random_below(8)) - random_below(24) % 16;

	memset(piece, span.end > span.start ? text->bytes[span.end - 1] : '(', size);
	replace(text, (struct span){ span.end, span.end }, piece, size);
}

/* Removes a part, repeats it, or copies it before or over another. */
static void move_part(struct text *text, struct span (*random_part)(const struct text *),
		      char separator)
{
	struct span from = random_part(text), to = random_below(2) ? from : random_part(text);
	char piece[PIECE_SIZE];
	size_t size = copy(text, from, piece);

	piece[size] = separator;
	if (!random_below(3)) {
		if (from.end < text->size && text->bytes[from.end] == (u8)separator)
			from.end++;
		else if (from.start && text->bytes[from.start - 1] == (u8)separator)
			from.start--;
		replace(text, from, "", 0);
	} else if (to.start != from.start && random_below(2)) {
		replace(text, to, piece, size);
	} else {
		for (size_t times = random_below(8) ? 1 : random_below(70); times; times--)
			replace(text, (struct span){ to.start, to.start }, piece, size + 1);
	}
}

size_t mutate_text(u8 *data, size_t size, size_t room)
{
	struct text text = { data, size, room };
	size_t way = random_below(32);

	if (way < 10)
		change_number(&text);
	else if (way < 16)
		change_word(&text);
	else if (way < 17)
		stretch_word(&text);
	else if (way < 22)
		move_part(&text, random_item, ',');
	else if (way < 26)
		move_part(&text, random_line, '\n');
	else
		return LLVMFuzzerMutate(data, size, room);
	return text.size;
}

/* Binary formats hold sizes and offsets, so most changes here move nothing. */
size_t mutate_words(u8 *data, size_t size, size_t room)
{
	u8 *word;

	if (size < sizeof(u64) || !random_below(4))
		return LLVMFuzzerMutate(data, size, room);
	word = data + (random_below(size - sizeof(u64) + 1) & (random_below(2) ? ~3UL : ~0UL));
	if (!random_below(3)) {
		size_t end = LLVMFuzzerMutate(data, size, size);

		return end > size ? end : size;
	}
	if (random_below(3))
		aiectr_put_le32(word, (u32)edge_number(aiectr_le32(word)));
	else
		aiectr_put_le64(word, edge_number(aiectr_le64(word)));
	return size;
}
