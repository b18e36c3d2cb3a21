// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What a running system tells us: the interposer's news, and the files of sysfs. */

#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"
#include "collect/hwmon.h"
#include "collect/span.h"
#include "device/amd/partition_name.h"
#include "device/amd/tree.h"

#define SENDERS	     2
#define MAX_MESSAGES 24

static int refresh(struct aiectr_device *device)
{
	return 0;
}

static void ignore(struct aiectr_device *device)
{
}

/* As aiectr_monitor_new() makes it, but on socket pairs, which nothing else can reach. */
static struct aiectr_monitor *new_monitor(struct aiectr_device *device, int senders[SENDERS])
{
	struct aiectr_monitor *monitor = calloc(1, sizeof(*monitor));
	struct pollfd *sockets = calloc(1 + SENDERS, sizeof(*sockets));

	if (!monitor || !sockets)
		abort();
	*monitor = (struct aiectr_monitor){
		.device = device,
		.xdna.fd = -1,
		.listener = { sockets, 1 + SENDERS, .interposer_fd = -1 },
		.command_log.warmup = choice(3),
		.wanted_context = choice(4) ? 0 : 1,
	};
	sockets->fd = -1;
	for (int i = 0; i < SENDERS; i++) {
		int pair[2];

		require(!socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, pair),
			"there are sockets");
		sockets[1 + i] = (struct pollfd){ pair[0], POLLIN, 0 };
		senders[i] = pair[1];
	}
	return monitor;
}

/* The input is messages, and the last may be short. A reading follows each. */
static void send_message(struct aiectr_run *run, const int senders[SENDERS])
{
	FILE *input = fopen(INPUT, "re");

	for (int i = 0; i < MAX_MESSAGES; i++) {
		struct aiectr_message message = { 0 };
		size_t size = fread(&message, 1, sizeof(message), input);

		if (!size)
			break;
		send(senders[message.handle % SENDERS], &message, size, MSG_NOSIGNAL);
		aiectr_monitor_wait(run->monitor, 0);
		aiectr_device_sleep_until(run->device,
					  run->reader.pairs.end_ns + AIECTR_IDLE_NS / 2);
		require(!aiectr_reader_take(&run->reader, AIECTR_FULL_READING) &&
				!aiectr_run_use_reading(run, 0),
			"the run goes on");
		aiectr_monitor_answer(run->monitor);
	}
	fclose(input);
}

static void receive_messages(void)
{
	static struct aiectr_device_ops ops;
	struct aiectr_device *device = small_device();
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_report *report;
	struct aiectr_run *run;
	int senders[SENDERS];

	ops = *device->ops;
	ops.refresh = refresh;
	ops.detach = ignore;
	device->ops = &ops;
	aiectr_plan_set_pcs(plan, 0x337e, 0x33a0);
	aiectr_plan_set_minimal(plan, choice(4));
	run = aiectr_run_start(device, plan, NULL);
	require(run, "the run starts");
	run->monitor = new_monitor(device, senders);
	run->options.commands_per_run = 1 + choice(2);
	run->waiting = true;

	send_message(run, senders);
	for (int i = 0; i < SENDERS; i++)
		close(senders[i]);
	report = aiectr_run_finish(run);
	write_report(report);
	aiectr_report_free(report);
	aiectr_plan_free(plan);
}

/* The current folder plays a chip of hwmon and a node of the device tree. The input is a name. */
static void read_sysfs(void)
{
	struct aiectr_columns columns;
	struct aiectr_hwmon sensor;
	char name[256];
	u64 value;

	aiectr_read_line(".", INPUT, name, sizeof(name));
	aiectr_columns_parse(name, &columns);
	aiectr_tree_is_compatible(".", name);
	if (*name != '/' && !strstr(name, "..") &&
	    is_accepted(!aiectr_hwmon_find("..", name, &sensor)))
		is_accepted(!aiectr_hwmon_read(&sensor, &value));
}

void fuzz_system(void)
{
	if (if_unpacked("name"))
		read_sysfs();
	else
		receive_messages();
}
