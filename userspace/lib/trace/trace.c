// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What the readers of traces have in common. */

#include <stdlib.h>

#include "trace/trace.h"

int aiectr_trace_check(const struct aiectr_event_trace *trace, const char *path)
{
	const char *untimed = NULL;

	aiectr_for_each_traced_core(core, trace)
	{
		if (core->call_count)
			return 0;
		untimed = core->has_pcs ? core->name : untimed;
	}
	if (untimed)
		return aiectr_bad_input("%s: '%.60s' " AIECTR_TRACE_EVENT_PC, path, untimed);
	return aiectr_bad_input(
		"%s: no whole kernel call; expected INSTR_EVENT_0 and then INSTR_EVENT_1, from event0() and event1() in the kernel",
		path);
}

int aiectr_trace_blame(const char *path)
{
	if (aiectr_error_is_input())
		return aiectr_bad_input("%s: %s", path, aiectr_error_message());
	return aiectr_fail(errno, "%s: %s", path, aiectr_error_message());
}

void aiectr_trace_free(struct aiectr_event_trace *trace)
{
	aiectr_for_each_traced_core(core, trace) aiectr_trace_core_free(core);
	free(trace->cores);
}
