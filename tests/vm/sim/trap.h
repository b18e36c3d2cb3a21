/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Forced into a build of aiectr.ko with -include, this hands the module's register accesses to
 * the simulator. The module's own source knows nothing of it.
 */
#ifndef AIECTR_SIM_TRAP_H
#define AIECTR_SIM_TRAP_H

#include <linux/io.h>

u32 aiectr_sim_readl(const void __iomem *address);
void aiectr_sim_writel(u32 value, void __iomem *address);

#undef readl
#undef readl_relaxed
#undef writel
#undef writel_relaxed
#define readl	       aiectr_sim_readl
#define readl_relaxed  aiectr_sim_readl
#define writel	       aiectr_sim_writel
#define writel_relaxed aiectr_sim_writel

#endif /* AIECTR_SIM_TRAP_H */
