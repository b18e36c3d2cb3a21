// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Says which resource is busy, and who holds it. */

#include "device/conflict.h"

struct aiectr_resource_word aiectr_resource_word(u32 resource, struct aiectr_ioc_unit unit)
{
	static const char *const things[] = {
		[AIECTR_RESOURCE_COUNTER] = "counter",
		[AIECTR_RESOURCE_PC_EVENT] = "PC event",
		[AIECTR_RESOURCE_GROUP_MASK] = "the mask of group event",
		[AIECTR_RESOURCE_PORT_SLOT] = "port slot",
		[AIECTR_RESOURCE_DMA_SELECTOR] = "DMA selector",
		[AIECTR_RESOURCE_BROADCAST] = "broadcast channel",
		[AIECTR_RESOURCE_COMBO] = "combo event",
	};
	const char *thing = resource < ARRAY_SIZE(things) ? things[resource] : NULL;
	struct aiectr_resource_word word = { "the stall mask" };
	const char *owner = "tile";

	if (unit.module == AIECTR_MODULE_MEMORY)
		owner = "the memory module of tile";
	else if (unit.module == AIECTR_MODULE_MEMTILE)
		owner = "memory tile";
	else if (unit.module == AIECTR_MODULE_SHIM)
		owner = "shim tile";

	if (resource != AIECTR_RESOURCE_STALL_MASK)
		snprintf(word.text, sizeof(word.text), "%s %u", thing ? thing : "resource",
			 unit.index);
	aiectr_text_append(word.text, sizeof(word.text), " of %s %u_%u", owner, unit.column,
			   unit.row);
	return word;
}

int aiectr_explain_conflict(const struct aiectr_ioc_conflict *conflict)
{
	struct aiectr_resource_word word = aiectr_resource_word(conflict->resource, conflict->unit);
	const char *what = word.text;

	switch (conflict->holder) {
	case AIECTR_HOLDER_SESSION:
		if (!conflict->pid)
			return aiectr_fail(EBUSY, "%s is busy: another user of aiectr has it", what);
		return aiectr_fail(EBUSY, "%s is busy: process %u has it", what, conflict->pid);
	case AIECTR_HOLDER_KEPT:
		return aiectr_fail(EBUSY,
				   "%s is busy: 'aiectr arm' left it running, and 'aiectr disarm' frees it",
				   what);
	case AIECTR_HOLDER_PERF:
		return aiectr_fail(EBUSY, "%s is busy: a perf event has it", what);
	case AIECTR_HOLDER_DEBUGGER:
		return aiectr_fail(
			EBUSY,
			"%s would halt the core, because a debugger has set bit 0 of Debug_Control2; --force cannot help, but --metric compute_io_stalls needs no PC events",
			what);
	default:
		return aiectr_fail(
			EBUSY,
			"%s is busy: another program has set it up. It may be a leftover, which --force clears",
			what);
	}
}
