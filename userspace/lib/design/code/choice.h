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
	 * What the window measures, and any doubt about it. Neither names the file, so that tiles
	 * can share them.
	 */
	char subject[256];
	char warning[AIECTR_MESSAGE_SIZE];
	/* The plain name of the window's function; empty around a dispatch. */
	char kernel[64];
	/* Where the main kernel was looked for: how many there are, and the names of the rest. */
	size_t kernel_count;
	char others[512];
	/* The rest together outweigh the main kernel, so no one window holds the compute. */
	bool is_minor;
	/*
	 * The choice failed because the program has no such call or function. That is normal for
	 * some tiles.
	 */
	bool is_absent;
	/* After a failure: the options that the user could give instead. The caller frees them. */
	struct aiectr_messages candidates;
};

AIECTR_PRINTF(2) void aiectr_choice_warn(struct aiectr_choice *choice, const char *format, ...);
/* Adds an option that the user could give instead. Returns false once the list is full. */
AIECTR_PRINTF(2) bool aiectr_offer(struct aiectr_choice *choice, const char *format, ...);
bool aiectr_offer_function(struct aiectr_choice *choice, const struct aiectr_code *code,
			   const struct aiectr_function *function);
void aiectr_offer_functions(struct aiectr_choice *choice, const struct aiectr_code *code);

bool aiectr_has_function(const struct aiectr_code *code, const char *name);
/* A failure may add to @candidates what the user could choose instead. */
int aiectr_choose_function(const struct aiectr_code *code, const char *name,
			   const struct aiectr_pcs_options *options, struct aiectr_choice *choice);
/* The same, for a function that has been found. */
int aiectr_choose_window(const struct aiectr_code *code, const struct aiectr_function *function,
			 const struct aiectr_pcs_options *options, struct aiectr_choice *choice);

/*
 * Finds the main one of the kernels that the core calls directly, and notes the rest in @choice.
 * @kernel is NULL if it calls none.
 */
int aiectr_find_main_kernel(const struct aiectr_code *code, struct aiectr_choice *choice,
			    const struct aiectr_function **kernel);

/*
 * With no dispatch, this takes the main kernel. A failure may add to @candidates what the user
 * could choose instead.
 */
int aiectr_choose_dispatch(const struct aiectr_code *code, const struct aiectr_pcs_options *options,
			   struct aiectr_choice *choice);

#endif /* AIECTR_DESIGN_CODE_CHOICE_H */
