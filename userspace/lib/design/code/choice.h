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
};

AIECTR_PRINTF(2) void aiectr_choice_warn(struct aiectr_choice *choice, const char *format, ...);
/* Adds an option that the user could give instead. Returns false once the list is full. */
AIECTR_PRINTF(2) bool aiectr_offer(struct aiectr_messages *candidates, const char *format, ...);
bool aiectr_offer_function(struct aiectr_messages *candidates, const struct aiectr_code *code,
			   const struct aiectr_function *function);
void aiectr_offer_functions(struct aiectr_messages *candidates, const struct aiectr_code *code);

#endif /* AIECTR_DESIGN_CODE_CHOICE_H */
