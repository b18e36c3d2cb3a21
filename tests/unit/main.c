// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Runs the unit tests, and prints TAP. */

#include <stdlib.h>

#include "suites.h"

FILE *open_reference(const char *name)
{
	const char *shared = getenv("SHARED");
	char path[4096];

	snprintf(path, sizeof(path), "%s/reference/%s", shared ? shared : "../shared", name);
	return fopen(path, "r");
}

static void add_case(Suite *suite, const char *name, void (*add_tests)(TCase *tests))
{
	TCase *tests = tcase_create(name);

	tcase_set_timeout(tests, 120);
	add_tests(tests);
	suite_add_tcase(suite, tests);
}

int main(void)
{
	FILE *reference = open_reference("registers.tsv");
	Suite *suite = suite_create("aiectr");
	SRunner *runner;
	int failed;

	add_case(suite, "model", add_model_tests);
	add_case(suite, "engine", add_engine_tests);
	add_case(suite, "verdict", add_verdict_tests);
	add_case(suite, "activity", add_activity_tests);
	add_case(suite, "library", add_library_tests);
	if (reference) {
		fclose(reference);
		add_case(suite, "reference", add_reference_tests);
	} else {
		puts("ok - reference # SKIP the reference tables are absent");
		fflush(stdout);
	}

	runner = srunner_create(suite);
	srunner_set_tap(runner, "-");
	srunner_run_all(runner, CK_SILENT);
	failed = srunner_ntests_failed(runner);
	srunner_free(runner);
	return !!failed;
}
