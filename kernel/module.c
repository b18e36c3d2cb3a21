// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * aiectr.ko: the performance counters of AMD's AI Engine, as 64-bit totals.
 *
 * The module knows counters and events; metrics and verdicts belong to user space. In return it
 * takes no register offset from there, since a stray access to this array can hang the system.
 */

#include <linux/module.h>

#include "device.h"
#include "discovery.h"
#include "mmio.h"
#include "partition.h"
#include "pmu.h"

static struct platform_driver *const drivers[] = {
	&aiectr_mmio_driver,
	&aiectr_partition_driver,
};

static int __init aiectr_init(void)
{
	int err;

	err = aiectr_class_register();
	if (err)
		return err;

	err = aiectr_pmu_init();
	if (err)
		goto unregister_class;

	err = platform_register_drivers(drivers, ARRAY_SIZE(drivers));
	if (err)
		goto remove_pmus;

	err = aiectr_discovery_start();
	if (err)
		goto unregister_drivers;
	return 0;

unregister_drivers:
	platform_unregister_drivers(drivers, ARRAY_SIZE(drivers));
remove_pmus:
	aiectr_pmu_exit();
unregister_class:
	aiectr_class_unregister();
	return err;
}
module_init(aiectr_init);

static void __exit aiectr_exit(void)
{
	aiectr_discovery_stop();
	platform_unregister_drivers(drivers, ARRAY_SIZE(drivers));
	aiectr_pmu_exit();
	aiectr_class_unregister();
}
module_exit(aiectr_exit);

MODULE_DESCRIPTION("AMD AI Engine performance counters");
MODULE_LICENSE("Dual MIT/GPL");
