// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The names of the events, against the reference table. */

#include <stdlib.h>

#include "aiectr_ioctl.h"
#include "engine/chip.h"
#include "engine/events.h"
#include "suites.h"

/* Returns how many rows the reference has for this module, all of which we have too. */
static unsigned int check_rows(const struct aiectr_chip *chip, unsigned int module)
{
	FILE *table = open_reference("events.tsv");
	char line[256], key[64];
	int length = snprintf(key, sizeof(key), "%s\t%s\t", chip->name, aiectr_module_name(module));
	unsigned int rows = 0;

	while (fgets(line, sizeof(line), table)) {
		unsigned int number;
		char *name;

		if (strncmp(line, key, length) != 0)
			continue;
		line[strcspn(line, "\n")] = '\0';
		number = strtoul(line + length, &name, 10);
		name++;
		ck_assert_pstr_eq(aiectr_event_name(chip->vendor_generation, module, number), name);
		ck_assert_int_eq(aiectr_event_number(chip->vendor_generation, module, name), number);
		rows++;
	}
	fclose(table);
	return rows;
}

START_TEST(names_equal_the_reference)
{
	static const unsigned int generations[] = { AIECTR_AIE2, AIECTR_AIE2P, AIECTR_AIE2PS };
	unsigned int generation = generations[_i / 4], module = AIECTR_MODULE_CORE + _i % 4;
	unsigned int ours = 0;

	for (unsigned int number = 0; number < 2 * AIECTR_EVENT_NUMBERS; number++)
		ours += !!aiectr_event_name(generation, module, number);
	ck_assert_uint_gt(ours, 100);
	ck_assert_uint_eq(check_rows(aiectr_chip_find(generation), module), ours);
}
END_TEST

START_TEST(what_does_not_exist_has_no_name)
{
	ck_assert_ptr_null(aiectr_module_name(0));
	ck_assert_ptr_null(aiectr_module_name(5));
	ck_assert_ptr_null(aiectr_event_name(3, AIECTR_MODULE_CORE, 1));
	ck_assert_ptr_null(aiectr_event_name(6, AIECTR_MODULE_CORE, 1));
	ck_assert_ptr_null(aiectr_event_name(AIECTR_AIE2, 0, 1));
	ck_assert_int_eq(aiectr_event_number(AIECTR_AIE2, AIECTR_MODULE_CORE, "lock"), -1);
	ck_assert_int_eq(aiectr_event_number(AIECTR_AIE2, 5, "true"), -1);
}
END_TEST

TEST_CASE("event names")
{
	tcase_add_test(tests, what_does_not_exist_has_no_name);
	if (have_reference("event names"))
		tcase_add_loop_test(tests, names_equal_the_reference, 0, 3 * 4);
}
