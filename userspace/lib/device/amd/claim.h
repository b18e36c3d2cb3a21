/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * On the accel bus each process programs the counters by itself, so two cannot share them. Locks on
 * amdxdna's node let a measurement take them from 'aiectr top'. They end when the node is closed.
 */
#ifndef AIECTR_DEVICE_AMD_CLAIM_H
#define AIECTR_DEVICE_AMD_CLAIM_H

#include "device/amd/xdna.h"

/* For a measurement: asks for the counters, and waits up to 2 s for a borrower to give them back. */
void aiectr_counters_claim(const struct aiectr_xdna *xdna);
/* Returns whether nobody else wants the counters. Ask again and again; after a no, give them back. */
bool aiectr_counters_borrow(const struct aiectr_xdna *xdna);
void aiectr_counters_give_back(const struct aiectr_xdna *xdna);

#endif
