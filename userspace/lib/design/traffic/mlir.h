/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_MLIR_H
#define AIECTR_DESIGN_TRAFFIC_MLIR_H

#include "design/traffic/estimate.h"

/*
 * Gives an estimate of control code the element types, the shapes and, for a matrix multiplication,
 * the operations that the MLIR beside that code has. A file that does not fit it is passed over.
 */
int aiectr_estimate_add_mlir(struct aiectr_estimate *estimate);

#endif /* AIECTR_DESIGN_TRAFFIC_MLIR_H */
