/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A scope is a piece of work, with what was counted in it and its diagnosis. A live run, a
 * recording and an import differ only in how they fill scopes. A figure that is unknown is NAN.
 */
#ifndef AIECTR_PROFILE_SCOPE_H
#define AIECTR_PROFILE_SCOPE_H

#include "base/tiles.h"
#include "profile/diagnosis.h"
#include "profile/figure.h"

/**
 * struct aiectr_scope_core - what one core did in a scope
 * @tile: where the core is
 * @compute_share: the share that the verdict uses: @stall_share if @waits_inside or if there is no
 *                 PC window, else @window_share
 * @window_share: the share of the working time in which the PC window was open
 * @stall_share: the share of the working time in which the core did not wait
 * @waits_inside: the core waits inside its PC window, so @window_share is too high
 */
struct aiectr_scope_core {
	struct aiectr_tile tile;
	double compute_share;
	double window_share;
	double stall_share;
	bool waits_inside;
};

/**
 * struct aiectr_scope - a piece of work
 * @kind: the run, a region, a copy site, a layer or a tile
 * @name: for people; clean text
 * @id: as the names of its figures have it; unique among the scopes of its kind
 * @count: how many calls or runs were measured
 * @ns: how long one of those took
 * @coverage: the share of the work that the verdict rests on
 * @no_data: why the counts allow no verdict; NULL if they do
 * @core: the core that computes longest
 * @diagnosis: what follows from all of the above
 * @figures: the scope's part of a list that the report owns
 */
struct aiectr_scope {
	enum aiectr_scope_kind kind;
	const char *name;
	const char *id;
	double count;
	double ns;
	double coverage;

	const char *no_data;
	struct aiectr_scope_core core;

	struct aiectr_diagnosis diagnosis;
	struct aiectr_figures figures;
};

/* The regions by falling time, then the copy sites by falling time, or the layers in order. */
struct aiectr_scopes {
	struct aiectr_scope **items;
	size_t count;
};

/* A tile's scope, with room for its ID. Of a diagnosis it has only the verdict. */
struct aiectr_tile_scope {
	struct aiectr_scope scope;
	struct aiectr_word id;
};

static inline bool aiectr_scope_is_tile(const struct aiectr_scope *scope)
{
	return scope->kind >= AIECTR_SCOPE_CORE;
}

static inline bool aiectr_scope_has_verdict(const struct aiectr_scope *scope)
{
	return scope->diagnosis.verdict > AIECTR_VERDICT_NO_DATA;
}

/* The result has nothing counted and no verdict. @name and @id must outlive it. */
struct aiectr_scope aiectr_scope_of(enum aiectr_scope_kind kind, const char *name, const char *id);
/* Frees what the scope holds, and not the scope. */
void aiectr_scope_free(struct aiectr_scope *scope);
/* A scope for which memory is lacking is left out. */
void aiectr_scopes_add(struct aiectr_scopes *scopes, struct aiectr_scope *scope);

/* Such as "region" or "shim", as the names of figures and the rows of CSV have it. */
const char *aiectr_scope_kind_name(enum aiectr_scope_kind kind);
/* Where the memory load comes from, as JSON has it, such as "wait_share"; NULL without a verdict. */
const char *aiectr_scope_load_source(const struct aiectr_scope *scope);
const char *aiectr_load_source_name(enum aiectr_load_source source);

#endif /* AIECTR_PROFILE_SCOPE_H */
