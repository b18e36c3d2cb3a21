// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The list of what 'aiectr doctor' has found. */

#include <math.h>
#include <stdarg.h>
#include <sys/utsname.h>

#include "doctor/checkup.h"

struct aiectr_checkup *aiectr_checkup_new(void)
{
	struct aiectr_checkup *checkup = aiectr_calloc(1, sizeof(*checkup));
	struct utsname system;

	if (!checkup)
		return NULL;
	aiectr_board_identify(&checkup->board);
	if (!uname(&system))
		snprintf(checkup->kernel, sizeof(checkup->kernel), "%s", system.release);
	checkup->read_ns = NAN;
	return checkup;
}

void aiectr_checkup_free(struct aiectr_checkup *checkup)
{
	if (checkup)
		free(checkup->checks);
	free(checkup);
}

void aiectr_checkup_add(struct aiectr_checkup *checkup, const char *name,
			enum aiectr_outcome outcome, const char *fix, const char *format, ...)
{
	struct aiectr_check check = { .outcome = outcome };
	va_list arguments;

	if (!checkup || !name || !format)
		return;
	va_start(arguments, format);
	vsnprintf(check.finding, sizeof(check.finding), format, arguments);
	va_end(arguments);
	snprintf(check.name, sizeof(check.name), "%s", name);
	snprintf(check.fix, sizeof(check.fix), "%s", fix ? fix : "");
	aiectr_text_clean(check.name);
	aiectr_text_clean(check.finding);
	aiectr_text_clean(check.fix);

	if (aiectr_append(checkup->checks, checkup->count))
		checkup->checks[checkup->count - 1] = check;
	else
		checkup->incomplete = true;
}

bool aiectr_checkup_passed(const struct aiectr_checkup *checkup)
{
	if (!checkup)
		return false;
	for (size_t i = 0; i < checkup->count; i++) {
		if (checkup->checks[i].outcome == AIECTR_OUTCOME_FAILED)
			return false;
	}
	return !checkup->incomplete;
}
