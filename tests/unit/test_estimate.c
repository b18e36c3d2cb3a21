// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The options of an estimate, from callers that are older or newer than the library. */

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "aiectr.h"
#include "suites.h"

static struct aiectr_estimate *load(const void *options)
{
	int fd = memfd_create("aie_kernel.json", 0);
	struct aiectr_estimate *estimate;
	char path[64];

	dprintf(fd, "{\"tensors\": [], \"transfers\": []}");
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	estimate = aiectr_estimate_load_with(path, options);
	close(fd);
	return estimate;
}

START_TEST(options_can_grow)
{
	struct {
		struct aiectr_estimate_options known;
		uint64_t later;
	} options = { .known = { .size = sizeof(options), .macs = 77 } };
	struct aiectr_estimate *estimate = load(&options);
	char *text;

	ck_assert_ptr_nonnull(estimate);
	text = aiectr_estimate_kernel_json(estimate);
	ck_assert_ptr_nonnull(strstr(text, "\"count\": 77"));
	free(text);
	aiectr_estimate_free(estimate);

	options.later = 1;
	ck_assert_ptr_null(load(&options));
	ck_assert_ptr_nonnull(strstr(aiectr_error_message(), "newer libaiectr"));
	options.known.size = 0;
	ck_assert_ptr_null(load(&options));
	ck_assert(aiectr_error_is_input());
}
END_TEST

TEST_CASE("estimate")
{
	tcase_add_test(tests, options_can_grow);
}
