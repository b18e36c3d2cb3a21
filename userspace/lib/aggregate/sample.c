// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <sys/param.h>

#include "aggregate/sample.h"

static int64_t bounded(int64_t ns)
{
	const int64_t most = AIECTR_MAX_NS;

	return ns < -most ? -most : MIN(ns, most);
}

void aiectr_commands_add_times(struct aiectr_commands *commands, int64_t idle_ns, u64 delay_ns)
{
	commands->idle_ns = bounded(commands->idle_ns + bounded(idle_ns));
	commands->delay_ns += MIN(delay_ns, AIECTR_MAX_NS - commands->delay_ns);
}
