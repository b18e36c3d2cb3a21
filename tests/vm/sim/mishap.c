// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a test can have happen just before a chosen access: a reset, a gap in time, or bus errors. */

#include <linux/math64.h>
#include <linux/time64.h>

#include <asm/arch_timer.h>

#include "sim.h"

enum mishap_kind {
	MISHAP_NONE,
	MISHAP_RESET,
	MISHAP_GAP,
	MISHAP_ERRORS,
};

static const char *const names[] = { "none", "reset", "gap", "errors" };

static struct mishap {
	enum mishap_kind kind;
	u32 after;
	u32 amount;
} planned;
static DEFINE_RAW_SPINLOCK(planned_lock);

/* As in a suspend, the clock runs on while this CPU does nothing. Under -icount that takes no time. */
static void stand_still(u32 ms)
{
	u64 until, deadline, control;
	unsigned long flags;

	local_irq_save(flags);
	until = read_sysreg(cntvct_el0) + div_u64((u64)ms * arch_timer_get_cntfrq(), MSEC_PER_SEC);
	deadline = read_sysreg(cntv_cval_el0);
	control = read_sysreg(cntv_ctl_el0);
	write_sysreg(until, cntv_cval_el0);
	write_sysreg(ARCH_TIMER_CTRL_ENABLE, cntv_ctl_el0);
	isb();
	while (read_sysreg(cntvct_el0) < until)
		wfi();
	write_sysreg(deadline, cntv_cval_el0);
	write_sysreg(control, cntv_ctl_el0);
	isb();
	local_irq_restore(flags);
}

static struct mishap take_if_due(void)
{
	struct mishap due = { MISHAP_NONE };
	unsigned long flags;

	raw_spin_lock_irqsave(&planned_lock, flags);
	if (planned.after) {
		planned.after--;
	} else if (planned.kind != MISHAP_GAP || !in_hardirq()) {
		/* Within the timer's own interrupt, nothing would end a gap. */
		due = planned;
		if (planned.kind != MISHAP_ERRORS || planned.amount-- <= 1)
			planned.kind = MISHAP_NONE;
	}
	raw_spin_unlock_irqrestore(&planned_lock, flags);
	return due;
}

/* Call this before each access. Returns whether that is to fail. */
bool sim_mishap_strikes(struct sim_array *array)
{
	struct mishap due;
	unsigned long flags;

	if (READ_ONCE(planned.kind) == MISHAP_NONE)
		return false;
	due = take_if_due();
	if (due.kind == MISHAP_RESET) {
		aiectr_model_reset(sim_array_lock(array, &flags));
		sim_array_unlock(array, flags);
	} else if (due.kind == MISHAP_GAP) {
		stand_still(due.amount);
	}
	return due.kind == MISHAP_ERRORS;
}

static ssize_t mishap_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", names[READ_ONCE(planned.kind)]);
}

/* KIND ACCESSES_BEFORE AMOUNT, which is a gap's milliseconds or the number of errors. */
static ssize_t mishap_store(struct device *dev, struct device_attribute *attr, const char *buf,
			    size_t size)
{
	struct mishap mishap;
	char name[8];
	int kind;

	if (sscanf(buf, "%7s %u %u", name, &mishap.after, &mishap.amount) != 3)
		return -EINVAL;
	kind = match_string(names, ARRAY_SIZE(names), name);
	if (kind < 0 || (kind == MISHAP_ERRORS && sim_board.flavour == SIM_MMIO))
		return -EINVAL;
	mishap.kind = kind;

	raw_spin_lock_irq(&planned_lock);
	planned = mishap;
	raw_spin_unlock_irq(&planned_lock);
	return size;
}

struct device_attribute sim_mishap_attr = __ATTR_RW(mishap);
