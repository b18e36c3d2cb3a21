/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the diagnosis knows besides the scope. This header has types only. */
#ifndef AIECTR_DIAGNOSE_SETUP_H
#define AIECTR_DIAGNOSE_SETUP_H

#include "design/traffic/estimate.h"

/**
 * struct aiectr_diagnosis_setup - the design, and how it was measured; the same for all its scopes
 * @estimate: the static estimate of one whole run; or NULL
 * @port_bytes: what a channel moves in a cycle
 * @ddr_gb_per_s: DDR's peak rate
 * @has_roofline: the run has a roofline
 * @peak_unverified: no manual gives the cores' peak rate
 * @has_layer_operations: the layers' operations are known
 * @metric: the name of the set that gave the compute shares
 * @rotated: some events were counted in turns, and scaled
 * @is_sampled: samples of the status stood in for counters
 * @minimal: the cross-checks were switched off
 * @sets_fill_shims: the sets left no counter for the shim channels' waits for DDR and latency
 * @idle_is_inferred: idle time is the long gaps in the compute, as nothing better showed it
 * @counts_omit_idle: the events were not counted in idle time
 * @can_change_metric: another measurement could take the other method for the compute share
 * @can_count_more: another measurement could add the set speed_of_light
 */
struct aiectr_diagnosis_setup {
	const struct aiectr_estimate *estimate;
	double port_bytes;
	double ddr_gb_per_s;
	bool has_roofline;
	bool peak_unverified;
	bool has_layer_operations;

	const char *metric;
	bool rotated;
	bool is_sampled;
	bool minimal;
	bool sets_fill_shims;
	bool idle_is_inferred;
	bool counts_omit_idle;
	bool can_change_metric;
	bool can_count_more;
};

#endif /* AIECTR_DIAGNOSE_SETUP_H */
