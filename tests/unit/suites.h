/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_SUITES_H
#define AIECTR_SUITES_H

#include <check.h>
#include <stdio.h>

/* Each file adds its tests to the one case that it is handed. */
void add_activity_tests(TCase *tests);
void add_engine_tests(TCase *tests);
void add_library_tests(TCase *tests);
void add_model_tests(TCase *tests);
void add_reference_tests(TCase *tests);
void add_verdict_tests(TCase *tests);

/* Opens one of the reference tables that are kept outside the repository, or returns NULL. */
FILE *open_reference(const char *name);

#endif /* AIECTR_SUITES_H */
