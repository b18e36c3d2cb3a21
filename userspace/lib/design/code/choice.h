/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_CHOICE_H
#define AIECTR_DESIGN_CODE_CHOICE_H

#include "design/code/code.h"
#include "design/code/pc_file.h"

#define AIECTR_INLINED_ADVICE \
	"mark it __attribute__((noinline)), or use --metric compute_io_stalls, which needs no PCs"

/* The PC window chosen for one program. */
struct aiectr_choice {
	struct aiectr_window window;
	/*
	 * What the window measures, and any warning. Neither names the file, so tiles can share
	 * them.
	 */
	char subject[256];
	char warning[AIECTR_MESSAGE_SIZE];
	/* The plain name of the window's function; empty around a dispatch. */
	char kernel[64];
	/* If the main kernel was chosen by weight: the number of kernels, and the others' names. */
	size_t kernel_count;
	char others[512];
	/*
	 * The other kernels together outweigh the main one, so no single window covers the compute.
	 */
	bool is_minor;
	/* The program has no such call or function, which is normal for some tiles. */
	bool is_absent;
	/* After a failure: the options that the user could give instead. The caller frees them. */
	struct aiectr_messages candidates;
};

AIECTR_PRINTF(2) void aiectr_choice_warn(struct aiectr_choice *choice, const char *format, ...);
/* Adds an option that the user could give instead. Returns false once the list is full. */
AIECTR_PRINTF(2) bool aiectr_suggest(struct aiectr_choice *choice, const char *format, ...);
bool aiectr_suggest_function(struct aiectr_choice *choice, const struct aiectr_code *code,
			     const struct aiectr_function *function);
void aiectr_suggest_functions(struct aiectr_choice *choice, const struct aiectr_code *code);

bool aiectr_has_function(const struct aiectr_code *code, const char *name);
int aiectr_choose_function(const struct aiectr_code *code, const char *name,
			   const struct aiectr_pcs_options *options, struct aiectr_choice *choice);
/* Like aiectr_choose_function(), for a function that has already been looked up. */
int aiectr_choose_window(const struct aiectr_code *code, const struct aiectr_function *function,
			 const struct aiectr_pcs_options *options, struct aiectr_choice *choice);

/* Sets @kernel to the heaviest kernel that main() calls, or NULL. Lists the others in @choice. */
int aiectr_find_main_kernel(const struct aiectr_code *code, struct aiectr_choice *choice,
			    const struct aiectr_function **kernel);

/* Chooses the window around the dispatch or, if there is none, around the main kernel. */
int aiectr_choose_dispatch(const struct aiectr_code *code, const struct aiectr_pcs_options *options,
			   struct aiectr_choice *choice);

#endif /* AIECTR_DESIGN_CODE_CHOICE_H */
