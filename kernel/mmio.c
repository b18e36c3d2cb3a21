// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The mmio bus: plain loads and stores. An access that meets a reset of the array, or a clock that
 * was gated since we looked, can hang the system, and nothing tells us that either is coming. So
 * this bus binds only to our own device-tree node, by which the board's owner rules both out.
 */

#include <linux/io.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>

#include "device.h"
#include "discovery.h"
#include "mmio.h"
#include "topology.h"
#include "worker.h"

struct mmio_bus {
	struct aiectr_bus bus;
	void __iomem *base;
	raw_spinlock_t lock; /* sessions, rings' timers and perf share the tiles */
	unsigned long irq_flags;
};

static struct mmio_bus *from_bus(struct aiectr_bus *bus)
{
	return container_of(bus, struct mmio_bus, bus);
}

static u32 mmio_read(struct aiectr_bus *bus, u32 address)
{
	return readl(from_bus(bus)->base + address);
}

static void mmio_write(struct aiectr_bus *bus, u32 address, u32 value)
{
	writel(value, from_bus(bus)->base + address);
}

/* A batch is at most one column's registers. An interrupt between them would skew their ratios. */
static void mmio_read_batch(struct aiectr_bus *bus, const u32 *addresses, u32 *values, u32 count)
{
	const u32 *pairs_end = addresses + (count & ~1U);
	void __iomem *base = from_bus(bus)->base;
	unsigned long flags;

	local_irq_save(flags);
	/* Handling two registers at a time halves the loads and stores to memory. */
	for (; addresses != pairs_end; addresses += 2, values += 2) {
		union aiectr_pair pair = aiectr_load_pair(addresses);
		u32 first = readl_relaxed(base + pair.word[0]);
		u32 second = readl_relaxed(base + pair.word[1]);

		values[0] = first;
		values[1] = second;
	}
	if (count % 2)
		*values = readl_relaxed(base + *addresses);
	local_irq_restore(flags);
}

static void mmio_lock(struct aiectr_bus *bus) __acquires(&from_bus(bus)->lock)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&from_bus(bus)->lock, flags);
	from_bus(bus)->irq_flags = flags;
}

static void mmio_unlock(struct aiectr_bus *bus) __releases(&from_bus(bus)->lock)
{
	raw_spin_unlock_irqrestore(&from_bus(bus)->lock, from_bus(bus)->irq_flags);
}

/* The array is always there, and an access never sleeps. */
static const struct aiectr_bus_ops mmio_ops = { .sleeps = false };

static const struct aiectr_bus mmio_accessors = {
	.name = "mmio",
	.read = mmio_read,
	.write = mmio_write,
	.read_batch = mmio_read_batch,
	.now_ns = aiectr_now_ns,
	.lock = mmio_lock,
	.unlock = mmio_unlock,
};

static int read_node(struct device *dev, struct aiectr_engine *engine, phys_addr_t *base)
{
	struct aiectr_columns columns;
	struct device_node *array;
	u32 cells[2] = { 0 };
	bool whole;
	int err;

	err = of_property_read_u32_array(dev->of_node, "aiectr,columns", cells, ARRAY_SIZE(cells));
	whole = err == -EINVAL;
	if (err && !whole)
		return dev_err_probe(dev, err, "aiectr,columns needs a first column and a count\n");
	columns = (struct aiectr_columns){ cells[0], cells[1] };

	array = of_parse_phandle(dev->of_node, "aiectr,array", 0);
	if (!array)
		return dev_err_probe(dev, -EINVAL, "aiectr,array must point to the AI Engine\n");
	err = aiectr_topology_read(dev, array, whole ? NULL : &columns, engine, base);
	of_node_put(array);
	return err;
}

static int mmio_probe(struct platform_device *pdev)
{
	struct aiectr_engine engine = { 0 };
	struct device *dev = &pdev->dev;
	struct mmio_bus *mmio;
	phys_addr_t base = 0;
	int err;

	err = read_node(dev, &engine, &base);
	if (err)
		return err;

	mmio = devm_kzalloc(dev, sizeof(*mmio), GFP_KERNEL);
	if (!mmio)
		return -ENOMEM;
	mmio->bus = mmio_accessors;
	raw_spin_lock_init(&mmio->lock);

	/* The region is not requested, because AMD's driver holds it. */
	mmio->base = devm_ioremap(dev, base, (size_t)engine.columns << AIECTR_COLUMN_SHIFT);
	if (!mmio->base)
		return dev_err_probe(dev, -ENOMEM, "cannot map the array at %pa\n", &base);

	aiectr_discovery_remove_devices();
	engine.bus = &mmio->bus;
	return devm_aiectr_device_add(dev, &engine, &mmio_ops);
}

static const struct of_device_id mmio_of_match[] = {
	{ .compatible = AIECTR_MMIO_COMPATIBLE },
	{},
};
MODULE_DEVICE_TABLE(of, mmio_of_match);

struct platform_driver aiectr_mmio_driver = {
	.probe = mmio_probe,
	.driver = {
		.name = "aiectr-mmio",
		.of_match_table = mmio_of_match,
	},
};
