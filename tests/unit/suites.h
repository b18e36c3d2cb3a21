/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SUITES_H
#define AIECTR_SUITES_H

#include <check.h>
#include <stdbool.h>
#include <stdio.h>

void add_case(const char *name, void (*add_tests)(TCase *tests));

/* Each file ends with this, and adds its tests to the case that it is handed as "tests". */
#define TEST_CASE(name)                                              \
	static void add_tests(TCase *tests);                         \
	__attribute__((constructor)) static void add_this_case(void) \
	{                                                            \
		add_case(name, add_tests);                           \
	}                                                            \
	static void add_tests(TCase *tests)

/* Opens one of the reference tables that are kept outside the repository, or returns NULL. */
FILE *open_reference(const char *name);
/* If they are absent, this prints that the case @name is skipped. */
bool have_reference(const char *name);

#endif /* AIECTR_SUITES_H */
