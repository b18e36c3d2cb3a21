// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reads the arguments of mlir-aie's runtime sequences, which are the control code's tensors:
 *
 *	aie.runtime_sequence @name(%arg0: memref<512x64xbf16>, %arg1: memref<4096xi32>) {
 *
 * A folder may hold several builds, and a file several sequences. The one whose sizes fit best is
 * taken, so no file is chosen by its name.
 */

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/folder.h"
#include "base/whole_file.h"
#include "design/traffic/estimate.h"
#include "design/traffic/intensity.h"

#define MAX_MIB	      16
#define MAX_FILES     256
#define MAX_ARGUMENTS 32
#define SEQUENCE      ".runtime_sequence"

enum fit {
	FITS_NOT,
	FITS_WITHIN,
	FITS_EXACTLY
};

struct argument {
	/* NULL unless it is a memref of a fixed shape and a known type. */
	const struct aiectr_dtype *dtype;
	double elements;
	char shape[40];
};

struct sequence {
	struct argument arguments[MAX_ARGUMENTS];
	size_t count;
	bool calls_matmul;
};

struct search {
	const struct aiectr_estimate *estimate;
	size_t files;
	struct sequence best;
	enum fit fit;
	/* Another sequence fits as well as the best, and differs from it. */
	bool is_ambiguous;
};

static const struct aiectr_dtype *find_dtype(const char *name)
{
	if (aiectr_starts_with(name, "ui"))
		return aiectr_dtype_find(aiectr_word_of("u%s", name + 2).text);
	if (aiectr_starts_with(name, "f"))
		return aiectr_dtype_find(aiectr_word_of("fp%s", name + 1).text);
	return aiectr_dtype_find(name + aiectr_starts_with(name, "si"));
}

/* @text follows "%name:". */
static void read_argument(const char *text, struct argument *argument)
{
	const char *shape = text + strspn(text, AIECTR_SPACE);
	char type[16] = "", *end;

	if (!aiectr_starts_with(shape, "memref<"))
		return;
	text = shape += strlen("memref<");
	for (argument->elements = 1; isdigit((unsigned char)*text); text = end + 1) {
		argument->elements *= (double)strtoull(text, &end, 10);
		if (*end != 'x' || end - shape > (int)(sizeof(argument->shape) - sizeof(type)))
			return;
	}
	memccpy(type, text, '\0', sizeof(type) - 1);
	type[strcspn(type, ",> ")] = '\0';
	argument->dtype = find_dtype(type);
	snprintf(argument->shape, sizeof(argument->shape), "%.*s%s", (int)(text - shape), shape,
		 type);
}

/* Returns where the sequence's body begins. */
static const char *read_sequence(const char *text, struct sequence *sequence)
{
	const char *end = strchrnul(text, '{');

	while ((text = memchr(text, '%', end - text)) && sequence->count < MAX_ARGUMENTS &&
	       (text = memchr(text, ':', end - text)))
		read_argument(++text, &sequence->arguments[sequence->count++]);
	return end;
}

/* Returns N for the tensor "argN", and MAX_ARGUMENTS for any other. */
static size_t argument_of(const struct aiectr_tensor *tensor)
{
	u32 number;

	return aiectr_starts_with(tensor->name, "arg") &&
			       aiectr_scan_u32(tensor->name + strlen("arg"), &number) ?
		       number :
		       MAX_ARGUMENTS;
}

static enum fit fit_of(const struct aiectr_estimate *estimate, const struct sequence *sequence)
{
	enum fit fit = FITS_EXACTLY;
	bool any = false;

	for (size_t i = 0; i < estimate->tensor_count; i++) {
		size_t number = argument_of(&estimate->tensors[i]);
		double touched = (double)estimate->tensors[i].bytes, bytes;

		if (number == MAX_ARGUMENTS)
			continue;
		if (number >= sequence->count)
			return FITS_NOT;
		if (!sequence->arguments[number].dtype)
			continue;
		bytes = sequence->arguments[number].elements *
			sequence->arguments[number].dtype->bits / CHAR_BIT;
		if (touched > bytes)
			return FITS_NOT;
		if (touched < bytes)
			fit = FITS_WITHIN;
		any = true;
	}
	return any ? fit : FITS_NOT;
}

static bool is_same(const struct sequence *a, const struct sequence *b)
{
	for (size_t i = 0; i < a->count; i++) {
		if (strcmp(a->arguments[i].shape, b->arguments[i].shape) != 0)
			return false;
	}
	return a->count == b->count;
}

static void read_text(struct search *search, char *text)
{
	bool calls_matmul = strstr(text, "call @matmul") || strstr(text, "call @matvec");

	for (const char *next = text; (next = strstr(next, SEQUENCE));) {
		struct sequence sequence = { .calls_matmul = calls_matmul };
		enum fit fit;

		next = read_sequence(next, &sequence);
		fit = fit_of(search->estimate, &sequence);
		if (fit > search->fit) {
			search->best = sequence;
			search->fit = fit;
			search->is_ambiguous = false;
		} else if (fit == search->fit) {
			search->is_ambiguous |= !is_same(&sequence, &search->best);
			search->best.calls_matmul &= calls_matmul;
		}
	}
}

/* Of the many stages that aiecc keeps in its project folder, one is enough. */
static int visit(FTS *walk, FTSENT *entry, void *context)
{
	struct search *search = context;
	struct aiectr_whole_file file;

	if (entry->fts_level && fnmatch("*.prj", entry->fts_name, 0))
		fts_set(walk, entry, FTS_SKIP);
	if (fnmatch(entry->fts_level == 1 ? "*.mlir" : "input_with_addresses.mlir", entry->fts_name,
		    0))
		return 0;
	if (++search->files > MAX_FILES)
		return -1;
	if (!aiectr_whole_file_read(entry->fts_path, AIECTR_FILE_REGULAR, MAX_MIB, &file))
		read_text(search, file.bytes);
	free(file.bytes);
	return 0;
}

/* The arguments are mostly flat, but the sizes MK, KN and MN leave one choice of M, K and N. */
static int add_matmul(struct aiectr_estimate *estimate, const struct sequence *sequence)
{
	const struct argument *of = sequence->arguments;
	double m = round(sqrt(of[0].elements * of[2].elements / of[1].elements));
	double k = round(of[0].elements / m), n = round(of[2].elements / m);

	if (estimate->tensor_count != 3 || m * k != of[0].elements || k * n != of[1].elements ||
	    m * n != of[2].elements || 2 * m * k * n > AIECTR_MAX_SUM)
		return 0;
	for (size_t i = 0; i < estimate->tensor_count; i++) {
		if (!estimate->tensors[i].dtype ||
		    (estimate->tensors[i].role == AIECTR_ROLE_OUTPUT) !=
			    (argument_of(&estimate->tensors[i]) == 2))
			return 0;
	}
	snprintf(estimate->matmul, sizeof(estimate->matmul), "%.0f x %.0f x %.0f", m, k, n);
	estimate->matmul_dtype = of->dtype;
	return aiectr_estimate_set_macs(estimate, (u64)(m * k * n));
}

int aiectr_estimate_add_mlir(struct aiectr_estimate *estimate)
{
	const char *code = *estimate->sources.items;
	struct search search = { .estimate = estimate };
	const struct sequence *best = &search.best;
	char folder[PATH_MAX];

	snprintf(folder, sizeof(folder), "%.*s.", aiectr_folder_length(code), code);
	if (aiectr_walk(folder, visit, &search) || !search.fit || search.is_ambiguous)
		return 0;

	for (size_t i = 0; i < estimate->tensor_count; i++) {
		size_t number = argument_of(&estimate->tensors[i]);

		if (number >= best->count || !best->arguments[number].dtype)
			continue;
		estimate->tensors[i].dtype = best->arguments[number].dtype;
		aiectr_text_append(estimate->shapes, sizeof(estimate->shapes), "%s%s",
				   *estimate->shapes ? ", " : "", best->arguments[number].shape);
	}
	return search.fit == FITS_EXACTLY && best->calls_matmul ? add_matmul(estimate, best) : 0;
}
