// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Answers the loads and stores that trap.h takes from aiectr.ko. */

#include <linux/mm.h>
#include <linux/vmalloc.h>

#include "sim.h"
#include "trap.h"

/* The board's own idea of where the array is, so that a wrong mapping shows. */
#define ARRAY_BASE 0x20000000000ULL

static struct sim_array *array;

/* Anything outside the array's window becomes an address that the model does not know. */
static u32 array_address(const void __iomem *address)
{
	u64 physical = PFN_PHYS(vmalloc_to_pfn((__force const void *)address));

	return min_t(u64, physical + offset_in_page(address) - ARRAY_BASE, U32_MAX);
}

u32 aiectr_sim_readl(const void __iomem *address)
{
	sim_mishap_strikes(array);
	return sim_array_access(array, array_address(address), NULL);
}
EXPORT_SYMBOL_GPL(aiectr_sim_readl);

void aiectr_sim_writel(u32 value, void __iomem *address)
{
	sim_mishap_strikes(array);
	sim_array_access(array, array_address(address), &value);
}
EXPORT_SYMBOL_GPL(aiectr_sim_writel);

/* This replaces an earlier one. */
int sim_mmio_add(void)
{
	if (array)
		sim_array_free(array);
	array = sim_array_new(0, sim_board.shape->columns);
	return array ? 0 : -ENOMEM;
}
