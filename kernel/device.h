/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DEVICE_H
#define AIECTR_DEVICE_H

#include "driver.h"

int aiectr_class_register(void);
void aiectr_class_unregister(void);
int devm_aiectr_device_add(struct device *parent, const struct aiectr_engine *engine,
			   const struct aiectr_bus_ops *bus_ops);

#endif /* AIECTR_DEVICE_H */
