/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DIAGNOSE_PEAKS_H
#define AIECTR_DIAGNOSE_PEAKS_H

#include "design/traffic/estimate.h"

/* The multiply-accumulates of one core in a cycle; zero if they are not known. */
struct aiectr_peak {
	unsigned int macs;
	bool unverified;
};

/* The two types may come in either order. */
struct aiectr_peak aiectr_core_peak(const char *generation, const struct aiectr_dtype *left,
				    const struct aiectr_dtype *right);

#endif /* AIECTR_DIAGNOSE_PEAKS_H */
