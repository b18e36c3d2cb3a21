// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A class of sensors as the kernel's documentation of hwmon's sysfs has it. */

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "collect/hwmon.h"
#include "suites.h"

static char class[] = "/tmp/aiectr-test-XXXXXX";

static void make_class(void)
{
	static const char *const files[][2] = {
		{ "hwmon0/name", "cpu_thermal" },    { "hwmon0/temp1_input", "41000" },
		{ "hwmon1/name", "ina226" },	     { "hwmon1/label", "VCCINT" },
		{ "hwmon1/power1_input", "1000" },   { "hwmon2/name", "ina226" },
		{ "hwmon2/power1_input", "2000" },   { "hwmon2/power1_average", "2000" },
		{ "hwmon3/name", "meter" },	     { "hwmon3/energy1_input", "3000" },
		{ "hwmon3/energy1_label", "Array" }, { "hwmon3/power2_input", "4000" },
	};

	ck_assert(mkdtemp(class) && !chdir(class));
	for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
		char folder[8];
		FILE *file;

		snprintf(folder, sizeof(folder), "%.6s", files[i][0]);
		mkdir(folder, 0700);
		file = fopen(files[i][0], "w");
		fprintf(file, "%s\n", files[i][1]);
		fclose(file);
	}
	ck_assert(!chdir("/"));
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	return remove(path);
}

static void remove_class(void)
{
	nftw(class, remove_one, 4, FTW_DEPTH);
}

static const struct {
	const char *wish;
	u64 value;
	const char *name;
} sensors[] = {
	{ "vccint", 1000, "ina226 power1 (VCCINT)" },
	{ "hwmon2", 2000, "ina226 power1" },
	{ "array", 3000, "meter energy1 (Array)" },
	{ "meter/power2", 4000, "meter power2" },
	{ "hwmon3/power2_input", 4000, "meter power2" },
	{ "ina226", 0,
	  "several sensors; choose one of hwmon1/power1 = ina226 power1 (VCCINT), hwmon2/" },
	{ "cpu_thermal", 0, "no sensor of power or energy; there are hwmon1/power1" },
	{ "", 0, "No such file" },
};

START_TEST(a_sensor_is_found_by_any_of_its_names)
{
	struct aiectr_hwmon sensor;
	u64 value;

	if (!sensors[_i].value) {
		ck_assert_int_eq(aiectr_hwmon_find(class, sensors[_i].wish, &sensor), -1);
		ck_assert_msg(strstr(aiectr_error_message(), sensors[_i].name), "%s",
			      aiectr_error_message());
		return;
	}
	ck_assert_int_eq(aiectr_hwmon_find(class, sensors[_i].wish, &sensor), 0);
	ck_assert_int_eq(aiectr_hwmon_read(&sensor, &value), 0);
	ck_assert_uint_eq(value, sensors[_i].value);
	ck_assert_str_eq(sensor.name, sensors[_i].name);
	ck_assert_int_eq(sensor.counts_energy, value == 3000);
}
END_TEST

TEST_CASE("hwmon")
{
	tcase_add_checked_fixture(tests, make_class, remove_class);
	tcase_add_loop_test(tests, a_sensor_is_found_by_any_of_its_names, 0, ARRAY_SIZE(sensors));
}
