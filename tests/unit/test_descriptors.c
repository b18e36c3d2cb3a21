// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Random descriptors, against a walk that visits every word. The walk follows the register
 * documentation, and shares no code and no constant with the library.
 */

#include <endian.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "design/traffic/estimate.h"
#include "suites.h"

#define SEEDS	       24
#define DESIGNS_A_SEED 25
#define ARGUMENTS      3
#define MAX_LAYERS     64

struct descriptor {
	u32 length, wraps[2], steps[3];
	u32 iteration, iteration_wrap, iteration_step;
	u32 argument;
	u64 offset;
};

/* The argument is the top of @address. */
struct visit {
	u64 address;
	u32 layer;
};

struct design {
	u64 random;
	FILE *stream;
	u32 operations;
	u32 layer;
	struct descriptor bds[3];

	struct visit *visits;
	size_t visit_count;
	struct {
		u64 moved[2], shortest, longest;
	} expected[ARGUMENTS];
};

static u32 below(struct design *design, u32 limit)
{
	design->random = design->random * 6364136223846793005ULL + 1442695040888963407ULL;
	return (design->random >> 33) % limit;
}

static void put_words(struct design *design, const u32 *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		fwrite(&(u32){ htole32(words[i]) }, sizeof(u32), 1, design->stream);
	design->operations++;
}

#define put(design, ...) \
	put_words(design, (const u32[]){ __VA_ARGS__ }, ARRAY_SIZE(((const u32[]){ __VA_ARGS__ })))

static void put_descriptor(struct design *design, u32 index, bool has_next)
{
	const struct descriptor *bd = &design->bds[index];
	u32 address = 0x1d000 + 0x20 * index;

	put(design, 1, 0, address, 48, bd->length, (u32)bd->offset, 0,
	    bd->wraps[0] << 20 | (bd->steps[0] - 1), bd->wraps[1] << 20 | (bd->steps[1] - 1),
	    bd->steps[2] - 1,
	    bd->iteration << 26 | (bd->iteration_wrap - 1) << 20 | (bd->iteration_step - 1),
	    1 << 25 | has_next << 26 | (index + 1) << 27);
	put(design, 0x81, 48, 0, 0, 0, 0, address + 4, 0, bd->argument, 0, (u32)bd->offset,
	    bd->offset >> 32);
}

static void walk(struct design *design, struct descriptor *bd, int direction)
{
	u64 wrap0 = bd->wraps[0] ? bd->wraps[0] : 1ULL << 31,
	    wrap1 = bd->wraps[1] ? bd->wraps[1] : 1ULL << 31;
	u64 base = bd->offset / 4 + (u64)bd->iteration * bd->iteration_step, run = 0;
	__typeof__(*design->expected) *expected = &design->expected[bd->argument];

	for (u64 i = 0; i < bd->length; i++) {
		u64 word = i % wrap0 * bd->steps[0] + i / wrap0 % wrap1 * bd->steps[1] +
			   i / (wrap0 * wrap1) * bd->steps[2];
		struct visit *visit = aiectr_append(design->visits, design->visit_count);

		if (!visit)
			abort();
		*visit = (struct visit){ (u64)bd->argument << 60 | (base + word), design->layer };
		run += run == i && word == i;
	}
	bd->iteration = (bd->iteration + 1) % bd->iteration_wrap;
	expected->moved[direction] += 4 * bd->length;
	if (!expected->shortest || 4 * run < expected->shortest)
		expected->shortest = 4 * run;
	if (4 * run > expected->longest)
		expected->longest = 4 * run;
}

/* Steps that continue a pattern or share a pitch are the ones with short cuts to get wrong. */
static u32 pick_step(struct design *design, u32 pitch, u32 continuing)
{
	u32 choices[] = { 1,
			  1 + below(design, 40),
			  continuing,
			  continuing,
			  pitch,
			  pitch,
			  pitch * (1 + below(design, 4)),
			  1 + below(design, 1 << 20) };
	u32 step = choices[below(design, ARRAY_SIZE(choices))];

	return step && step <= 1 << 20 ? step : 1;
}

static void invent(struct design *design, struct descriptor *bd, u32 pitch)
{
	bd->wraps[0] = below(design, 12);
	bd->wraps[1] = below(design, 4) ? below(design, 8) : below(design, 200);
	bd->length = 1 + below(design, 400);
	if (below(design, 2) && bd->wraps[0] && bd->wraps[1])
		bd->length = bd->wraps[0] * bd->wraps[1] * (1 + below(design, 3));
	bd->steps[0] = below(design, 4) ? 1 : pick_step(design, pitch, 2);
	bd->steps[1] = pick_step(design, pitch, bd->wraps[0] * bd->steps[0]);
	bd->steps[2] = pick_step(design, pitch, bd->wraps[1] * bd->steps[1]);
	bd->iteration_wrap = below(design, 2) ? 1 : 1 + below(design, 8);
	bd->iteration = below(design, bd->iteration_wrap);
	bd->iteration_step = pick_step(design, pitch, bd->wraps[0]);
	bd->argument = below(design, ARGUMENTS);
	bd->offset = 4 * ((u64)below(design, 8) * pitch + below(design, 30));
	if (!below(design, 10))
		bd->offset += 1ULL << 33;
}

static void start(struct design *design, u32 chain, int direction)
{
	u32 runs = 1 + below(design, 5);

	put(design, 0, 0, (direction == AIECTR_READ_DDR ? 0x1d214 : 0x1d204) + 8 * below(design, 2),
	    0, (runs - 1) << 16, 24);
	while (runs--) {
		for (u32 i = 0; i < chain; i++)
			walk(design, &design->bds[i], direction);
	}
}

static void add_step(struct design *design, u32 pitch, bool first)
{
	u32 chain = 1 + below(design, ARRAY_SIZE(design->bds));
	u32 tiles = below(design, 3) ? 1 : 2 + below(design, 4),
	    shift = pick_step(design, pitch, 4);

	if (first || !below(design, 3)) {
		design->layer += !first;
		put(design, 0x83, 12, design->layer);
	}
	for (u32 i = 0; i < chain; i++)
		invent(design, &design->bds[i], pitch);
	while (tiles--) {
		for (u32 i = 0; i < chain; i++) {
			design->bds[i].offset += 4ULL * shift;
			put_descriptor(design, i, i + 1 < chain);
		}
		/* With no write at all, it would pass for control packets. */
		start(design, chain,
		      first || !below(design, 3) ? AIECTR_WRITE_DDR : AIECTR_READ_DDR);
		if (!below(design, 3))
			start(design, chain, AIECTR_READ_DDR);
	}
}

static struct aiectr_estimate *estimate_random_design(struct design *design)
{
	static const u32 pitches[] = { 16, 50, 1000, 4096, 100003, 1 << 18 };
	u32 pitch = pitches[below(design, ARRAY_SIZE(pitches))], size;
	struct aiectr_estimate *estimate;
	char path[64];

	design->stream = fdopen(memfd_create("insts", 0), "w");
	ck_assert_ptr_nonnull(design->stream);
	put(design, 0, 0, 0, 0);
	for (u32 i = 0, steps = 1 + below(design, 8); i < steps; i++)
		add_step(design, pitch, !i);
	size = ftell(design->stream);
	rewind(design->stream);
	put(design, 0x06040100, 0x108, design->operations - 1, size);
	fflush(design->stream);

	snprintf(path, sizeof(path), "/proc/self/fd/%d", fileno(design->stream));
	estimate = aiectr_estimate_load(path);
	fclose(design->stream);
	ck_assert_msg(estimate, "%s", aiectr_error_message());
	ck_assert_pstr_eq(estimate->incomplete_reason, NULL);
	return estimate;
}

static int by_address(const void *left, const void *right)
{
	const struct visit *a = left, *b = right;

	if (a->address != b->address)
		return a->address < b->address ? -1 : 1;
	return (int)a->layer - (int)b->layer;
}

static void compare(struct design *design, const struct aiectr_estimate *estimate)
{
	u64 distinct[ARGUMENTS] = { 0 }, in_layer[MAX_LAYERS] = { 0 };
	const struct aiectr_tensor *tensor = estimate->tensors;
	const struct visit *visits = design->visits;

	qsort(design->visits, design->visit_count, sizeof(*visits), by_address);
	for (size_t i = 0; i < design->visit_count; i++) {
		distinct[visits[i].address >> 60] +=
			!i || visits[i].address != visits[i - 1].address ? 4 : 0;
		in_layer[visits[i].layer] += !i || by_address(&visits[i], &visits[i - 1]) ? 4 : 0;
	}
	for (int i = 0; i < ARGUMENTS; i++) {
		if (!distinct[i])
			continue;
		ck_assert_uint_eq(tensor->bytes, distinct[i]);
		ck_assert_uint_eq(tensor->moved[0], design->expected[i].moved[0]);
		ck_assert_uint_eq(tensor->moved[1], design->expected[i].moved[1]);
		ck_assert_uint_eq(tensor->shortest_run, design->expected[i].shortest);
		ck_assert_uint_eq(tensor->longest_run, design->expected[i].longest);
		tensor++;
	}
	ck_assert_uint_eq(tensor - estimate->tensors, estimate->tensor_count);
	ck_assert_uint_eq(estimate->layer_count, design->layer + 1);
	for (u32 i = 0; i <= design->layer; i++)
		ck_assert_uint_eq(estimate->layers[i].tensor_bytes, in_layer[i]);
}

START_TEST(agrees_with_a_walk_of_every_word)
{
	for (u64 i = 0; i < DESIGNS_A_SEED; i++) {
		struct design design = { .random = (_i * DESIGNS_A_SEED + i) *
						   0x9e3779b97f4a7c15ULL };
		struct aiectr_estimate *estimate = estimate_random_design(&design);

		compare(&design, estimate);
		aiectr_estimate_free(estimate);
		free(design.visits);
	}
}
END_TEST

TEST_CASE("descriptors")
{
	tcase_add_loop_test(tests, agrees_with_a_walk_of_every_word, 0, SEEDS);
}
