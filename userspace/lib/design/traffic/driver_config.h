/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_DRIVER_CONFIG_H
#define AIECTR_DESIGN_TRAFFIC_DRIVER_CONFIG_H

#include "design/traffic/boards.h"

/* How an array's registers are addressed. */
struct aiectr_geometry {
	const struct aiectr_known_board *board;
	unsigned int column_shift;
	unsigned int row_shift;
	unsigned int shim_row;
	unsigned int columns;
	unsigned int rows;
};

/*
 * Reads aie_control_config.json, aie_trace_config.json or an xclbin. An xclbin without metadata
 * leaves all zero but the columns, which are its partition's if it has one.
 */
int aiectr_driver_config_load(const char *path, struct aiectr_geometry *geometry);

#endif /* AIECTR_DESIGN_TRAFFIC_DRIVER_CONFIG_H */
