// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Runs the unit tests, and prints TAP. */

#include <stdlib.h>

#include "suites.h"

static Suite *suite;

FILE *open_reference(const char *name)
{
	const char *shared = getenv("SHARED");
	char path[4096];

	snprintf(path, sizeof(path), "%s/reference/%s", shared ? shared : "../shared", name);
	return fopen(path, "r");
}

bool have_reference(const char *name)
{
	FILE *reference = open_reference("registers.tsv");

	if (reference) {
		fclose(reference);
		return true;
	}
	printf("ok - %s # SKIP the reference tables are absent\n", name);
	fflush(stdout);
	return false;
}

void add_case(const char *name, void (*add_tests)(TCase *tests))
{
	TCase *tests = tcase_create(name);

	if (!suite)
		suite = suite_create("aiectr");
	tcase_set_timeout(tests, 120);
	add_tests(tests);
	suite_add_tcase(suite, tests);
}

int main(void)
{
	SRunner *runner = srunner_create(suite);
	int failed;

	srunner_set_tap(runner, "-");
	srunner_run_all(runner, CK_SILENT);
	failed = srunner_ntests_failed(runner);
	srunner_free(runner);
	return !!failed;
}
