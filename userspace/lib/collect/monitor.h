/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_COLLECT_MONITOR_H
#define AIECTR_COLLECT_MONITOR_H

#include "collect/command_log.h"
#include "collect/listener.h"
#include "profile/report.h"

/* An answer that the application gets once a reading has been taken. */
struct aiectr_due_answer {
	int socket;
	struct aiectr_answer answer;
};

/**
 * struct aiectr_monitor - a run's view of its command, through the interposer
 * @device: what counts
 * @xdna: lists the contexts of all processes, if it could be opened
 * @listener: the sockets
 * @command_log: the commands
 * @wanted_context: the one to measure, or zero for all
 * @loaded: some process had the interposer
 * @created: how many contexts there have been
 * @attached: how many times one of them has been attached to
 * @graph_due: a context of zocl has been created, and is to be the first that is attached to
 * @graphs: the first context attached to was zocl's, so nothing is known of commands
 * @missed_ns: the most that went by of a first command before the counters were armed
 * @failure: why attaching last failed, or empty
 * @leaving: a context waits for its last reading
 * @due: the answers that wait for a reading
 * @due_count: how many there are
 * @opened: the first xclbin or ELF file that was reported before any context, or empty
 * @opener: the answer for which that file's process waits; its serial is zero if none does
 * @warnings: for the report
 */
struct aiectr_monitor {
	struct aiectr_device *device;
	struct aiectr_xdna xdna;
	struct aiectr_listener listener;
	struct aiectr_command_log command_log;
	u64 wanted_context;
	bool loaded;
	u32 created;
	u32 attached;
	bool graph_due;
	bool graphs;
	u64 missed_ns;
	char failure[AIECTR_MESSAGE_SIZE / 2];
	bool leaving;
	struct aiectr_due_answer *due;
	size_t due_count;
	char opened[PATH_MAX];
	struct aiectr_due_answer opener;
	struct aiectr_messages warnings;
};

struct aiectr_monitor *aiectr_monitor_new(struct aiectr_device *device,
					  const struct aiectr_run_options *options);
void aiectr_monitor_free(struct aiectr_monitor *monitor);
/* Handles the messages that ended aiectr_listener_wait(). */
void aiectr_monitor_receive(struct aiectr_monitor *monitor);
/* Sleeps until a socket has a message or until @until_ns, and handles all messages. */
void aiectr_monitor_wait(struct aiectr_monitor *monitor, u64 until_ns);
/* Lets the application go on. */
void aiectr_monitor_answer(struct aiectr_monitor *monitor);
/* Lets the process go on that waits for its design to be read. */
void aiectr_monitor_release_opener(struct aiectr_monitor *monitor);

#endif
