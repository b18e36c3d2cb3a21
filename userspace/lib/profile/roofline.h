/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PROFILE_ROOFLINE_H
#define AIECTR_PROFILE_ROOFLINE_H

#include <math.h>

#include "base/units.h"
#include "profile/verdict.h"

/**
 * struct aiectr_ceiling - one of a roofline's two lines
 * @rate: operations, or bytes, in a second or a cycle
 * @label: a few words for a picture, such as "8 cores, int8" or "3 shim channels"
 * @unverified: it rests on a figure that no manual gives
 */
struct aiectr_ceiling {
	double rate;
	char label[64];
	bool unverified;
};

/**
 * struct aiectr_roofline - a run under its ceilings; each figure that is not known is NAN
 * @exists: there is a verdict and an estimate with operations. Otherwise, read nothing else
 * @per_cycle: no clock is known, so all rates are of a cycle and not of a second
 * @operations: of one run
 * @bytes: to and from DDR, in one run
 * @bytes_measured: @bytes is the shims' count, and not the estimate's
 * @intensity: operations a byte; the point's x
 * @achieved: operations in the busiest tile's working time; the point's y
 * @compute: the flat line
 * @core_peak: the operations that one core can do in a cycle
 * @core_rate: the operations that a core does in each cycle in which it computes
 * @bandwidth: the slope
 * @cores: how many cores @compute is of
 * @channels: how many shim channels are in use
 * @ridge: the intensity at which the two meet
 * @ceiling: the lower of the two at @intensity
 * @bandwidth_limits: @ceiling is the slope's
 * @share: @achieved over @ceiling
 * @notes: what is missing or doubtful, and what to supply
 */
struct aiectr_roofline {
	bool exists;
	bool per_cycle;
	double operations;
	double bytes;
	bool bytes_measured;
	double intensity;
	double achieved;
	struct aiectr_ceiling compute;
	double core_peak;
	double core_rate;
	struct aiectr_ceiling bandwidth;
	size_t cores;
	size_t channels;
	double ridge;
	double ceiling;
	bool bandwidth_limits;
	double share;
	struct aiectr_messages notes;
};

/* Counts that are a little off may put a run just above a ceiling. Far above, the share is NAN. */
static inline double aiectr_share_of_ceiling(double rate, double ceiling)
{
	return rate / ceiling <= aiectr_thresholds.plausible_load ? fmin(rate / ceiling, 1) : NAN;
}

static inline double aiectr_roofline_compute_share(const struct aiectr_roofline *roofline)
{
	return aiectr_share_of_ceiling(roofline->achieved, roofline->compute.rate);
}

static inline double aiectr_roofline_bandwidth_share(const struct aiectr_roofline *roofline)
{
	return aiectr_share_of_ceiling(roofline->achieved,
				       roofline->bandwidth.rate * roofline->intensity);
}

#endif /* AIECTR_PROFILE_ROOFLINE_H */
