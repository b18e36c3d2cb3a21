// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the readers of dumps share. */

#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>

#include "import/dump.h"
#include "import/metadata.h"

/* The variable by which a dump says that it was played on the array model. */
#define MODEL_VARIABLE "aiectr_model"

int aiectr_dump_error(const struct aiectr_input *dump, const char *format, ...)
{
	char cause[AIECTR_MESSAGE_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	if (!dump->ct_path)
		return aiectr_bad_input("%s does not match the first metadata that was read: %s",
					dump->file.path, cause);
	return aiectr_bad_input("%s does not match the CT file %s: %s. Give the one that the run used",
				dump->file.path, dump->ct_path, cause);
}

int aiectr_dump_note_variable(struct aiectr_input *dump, const char *name)
{
	struct aiectr_capture *capture = dump->capture;

	capture->modelled |= !strcmp(name, MODEL_VARIABLE);
	/* Without a CT file the hash is not known yet, because a dump's metadata comes later. */
	if (!aiectr_starts_with(name, AIECTR_SEAL_PREFIX) || !capture->lane_count ||
	    !strcmp(name, capture->seal))
		return 0;
	return aiectr_dump_mismatch(dump, "it is from the file that has the variable %.40s", name);
}

void aiectr_lane_drop_run(struct aiectr_lane *lane, u32 run)
{
	while (lane->firing_count && aiectr_lane_firing(lane, lane->firing_count - 1)->run == run)
		lane->firing_count--;
}

/* AMD's tests return 0xabcdabcd, and dtrace leaves 0xfbadcafe where no probe has written. */
static bool is_filler(u64 value)
{
	return value == 0xabcdabcd || value == 0xfbadcafe;
}

static bool has_filler(const struct aiectr_lane *lane, const struct aiectr_firing *firing)
{
	for (size_t i = 0; i < lane->read_count; i++) {
		if (is_filler(firing->values[i]))
			return true;
	}
	return is_filler(firing->time);
}

void aiectr_capture_drop_fillers(struct aiectr_capture *capture)
{
	if (capture->is_timer)
		return;
	aiectr_for_each_lane(lane, capture) {
		size_t kept = 0;

		for (size_t i = 0; i < lane->firing_count; i++) {
			const struct aiectr_firing *firing = aiectr_lane_firing(lane, i);

			if (!has_filler(lane, firing))
				memmove(aiectr_lane_firing(lane, kept++), firing,
					aiectr_firing_size(lane));
		}
		capture->fillers += lane->firing_count - kept;
		lane->firing_count = kept;
	}
}
