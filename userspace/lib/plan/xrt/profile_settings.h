/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What [AIE_profile_settings], or the older keys of [Debug], ask for. */
#ifndef AIECTR_PLAN_XRT_PROFILE_SETTINGS_H
#define AIECTR_PLAN_XRT_PROFILE_SETTINGS_H

#include "base/tiles.h"
#include "metrics/metric_set.h"
#include "plan/xrt/settings.h"

struct aiectr_profile_set {
	/* The set and its channel, as --metric names them. */
	char request[AIECTR_SET_NAME_SIZE + 16];
	/* With @everywhere, @tiles are those to leave out. */
	bool everywhere;
	struct aiectr_tiles tiles;
};

struct aiectr_xrt_profile {
	struct aiectr_profile_set *sets;
	size_t count;
	/* The interval is 0 if none is given. */
	u64 interval_ns;
};

/*
 * A setting that cannot be honoured gives a warning, so this fails only for lack of memory. The
 * caller frees @profile, also then.
 */
int aiectr_xrt_profile_read(struct aiectr_xrt_settings *settings,
			    struct aiectr_xrt_profile *profile);
int aiectr_xrt_profile_add_sets(const struct aiectr_xrt_profile *profile, struct aiectr_plan *plan);
void aiectr_xrt_profile_free(struct aiectr_xrt_profile *profile);

#endif /* AIECTR_PLAN_XRT_PROFILE_SETTINGS_H */
