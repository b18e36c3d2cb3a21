/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_TESTS_AIE_APP_H
#define AIECTR_TESTS_AIE_APP_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MAX_CONTEXTS 8
#define MAX_LIST     96

/* The usage text in aie-app-options.c says what each means. */
extern struct options {
	uint64_t runs, length_ns, gap_ns, column, columns, depth, list, contexts, linger_ns;
	const char *wait, *order, *leave;
	bool graph, aie_only, reload, hold_files, spawn, bad_calls, time;
} options;

static inline bool is(const char *option, const char *choice)
{
	return !strcmp(option, choice);
}

void parse_options(int argc, char **argv);

#endif /* AIECTR_TESTS_AIE_APP_H */
