// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr_sim.ko: plays the array for an emulated board, by running the model at each access. */

#include <linux/device.h>
#include <linux/firmware.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/spinlock.h>
#include <linux/timekeeping.h>
#include <linux/vmalloc.h>

#include "sim.h"
#include "trap.h"

#define WORKLOAD_FILE "aiectr-workload.bin"

/* The board's own idea of where the array is, so that a wrong mapping shows. */
#define ARRAY_BASE 0x20000000000ULL

static DEFINE_RAW_SPINLOCK(model_lock);
static struct aiectr_model *model;
static const struct firmware *workload;
static struct device *device;
static u64 power_on_ns;

struct aiectr_model *aiectr_sim_lock(unsigned long *flags) __acquires(&model_lock)
{
	raw_spin_lock_irqsave(&model_lock, *flags);
	model->now = (ktime_get_boottime_ns() - power_on_ns) * AIECTR_MODEL_CLOCK_MHZ / 1000;
	return model;
}

void aiectr_sim_unlock(unsigned long flags) __releases(&model_lock)
{
	raw_spin_unlock_irqrestore(&model_lock, flags);
}

/* Anything outside the array's window becomes an address that the model does not know. */
static u32 array_address(const void __iomem *address)
{
	u64 physical = PFN_PHYS(vmalloc_to_pfn((__force const void *)address));

	return min_t(u64, physical + offset_in_page(address) - ARRAY_BASE, U32_MAX);
}

static u32 bus_access(const void __iomem *mapped, const u32 *written)
{
	u32 address = array_address(mapped), violations, value = 0;
	unsigned long flags;

	aiectr_sim_lock(&flags);
	violations = model->violations;
	if (written)
		aiectr_model_write(model, address, *written);
	else
		value = aiectr_model_read(model, address);
	if (model->violations != violations)
		dev_err_ratelimited(device, "violation: %s at %#x\n", model->violation, address);
	aiectr_sim_unlock(flags);
	return value;
}

u32 aiectr_sim_readl(const void __iomem *address)
{
	return bus_access(address, NULL);
}
EXPORT_SYMBOL_GPL(aiectr_sim_readl);

void aiectr_sim_writel(u32 value, void __iomem *address)
{
	bus_access(address, &value);
}
EXPORT_SYMBOL_GPL(aiectr_sim_writel);

static int power_on(void)
{
	const struct aiectr_workload *packed = (const void *)workload->data;

	if (workload->size < sizeof(*packed) ||
	    workload->size != aiectr_workload_size(packed->node_count))
		return -EINVAL;

	model = vmalloc(aiectr_model_size(packed));
	if (!model)
		return -ENOMEM;
	aiectr_model_init(model, packed);
	power_on_ns = ktime_get_boottime_ns();

	return sysfs_create_group(&device->kobj, &aiectr_sim_stimuli);
}

static void power_off(void)
{
	root_device_unregister(device);
	vfree(model);
	release_firmware(workload);
}

static int __init aiectr_sim_init(void)
{
	int err;

	device = root_device_register(KBUILD_MODNAME);
	if (IS_ERR(device))
		return PTR_ERR(device);

	err = request_firmware(&workload, WORKLOAD_FILE, device);
	if (!err)
		err = power_on();
	if (err)
		power_off();
	return err;
}
module_init(aiectr_sim_init);
module_exit(power_off);

MODULE_DESCRIPTION("A modelled AI Engine array, for testing aiectr");
MODULE_LICENSE("Dual MIT/GPL");
