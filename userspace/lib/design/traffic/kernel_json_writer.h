/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_WRITER_H
#define AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_WRITER_H

#include "base/json_writer.h"
#include "design/traffic/estimate.h"

/* Adds the key "consumers", which has the same form in a report as in aie_kernel.json. */
void aiectr_put_consumers(struct aiectr_writer to, const struct aiectr_estimate *estimate,
			  const struct aiectr_load *load);

#endif /* AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_WRITER_H */
