// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Acts on the interposer's messages: numbers the contexts, and sees that the device follows them. */

#include "base/clock.h"
#include "collect/monitor.h"

struct aiectr_monitor *aiectr_monitor_new(struct aiectr_device *device,
					  const struct aiectr_run_options *options)
{
	struct aiectr_monitor *monitor = aiectr_calloc(1, sizeof(*monitor));

	if (!monitor)
		return NULL;
	monitor->device = device;
	monitor->xdna.fd = -1;
	if (!device->xdna)
		aiectr_xdna_open_first(&monitor->xdna);
	monitor->wanted_context = options->context;
	if (__builtin_mul_overflow(options->has_warmup ? options->warmup : 1,
				   options->commands_per_run, &monitor->command_log.warmup))
		monitor->command_log.warmup = U64_MAX;

	if (!aiectr_listener_open(&monitor->listener, options->interposer,
				  device->xdna ? "" : device->name))
		return monitor;
	aiectr_monitor_free(monitor);
	return NULL;
}

void aiectr_monitor_free(struct aiectr_monitor *monitor)
{
	if (!monitor)
		return;
	aiectr_xdna_close(&monitor->xdna);
	aiectr_listener_close(&monitor->listener);
	aiectr_command_log_free(&monitor->command_log);
	aiectr_messages_free(&monitor->warnings);
	free(monitor->due);
	free(monitor);
}

static bool is_wanted(const struct aiectr_monitor *monitor, u32 context)
{
	return !monitor->wanted_context || monitor->wanted_context == context;
}

static int list_contexts(struct aiectr_monitor *monitor,
			 struct aiectr_context contexts[AIECTR_MAX_CONTEXTS])
{
	const struct aiectr_xdna *xdna = monitor->device->xdna ? monitor->device->xdna :
								 &monitor->xdna;
	int count = xdna->fd < 0 ? 0 : aiectr_xdna_contexts(xdna, contexts);

	/* A driver that cannot list its contexts logs each attempt. */
	if (count < 0)
		aiectr_xdna_close(&monitor->xdna);
	return count;
}

static bool find_context(struct aiectr_monitor *monitor, int socket,
			 const struct aiectr_message *message, struct aiectr_context *found)
{
	struct aiectr_context contexts[AIECTR_MAX_CONTEXTS];
	int count = list_contexts(monitor, contexts);
	pid_t pid = aiectr_listener_peer(socket);

	for (int i = 0; i < count && !message->is_graph; i++) {
		if (contexts[i].pid == pid && contexts[i].handle == message->handle) {
			*found = contexts[i];
			return true;
		}
	}
	return false;
}

/* On the accel bus, we do what on the partition bus the interposer has done. */
static int attach(struct aiectr_monitor *monitor, int socket, struct aiectr_message *message)
{
	struct aiectr_device *device = monitor->device;
	struct aiectr_target target = { .fd = -1 };
	int err;

	if (!device->xdna)
		return message->error ? aiectr_fail(message->error, "%s",
						    aiectr_attach_failure(message->error)) :
					device->ops->refresh(device);

	if (!find_context(monitor, socket, message, &target.context))
		return aiectr_fail(ENOENT, "%s does not list it", device->name);
	message->first_column = target.context.columns.first;
	err = is_wanted(monitor, message->context) ? device->ops->attach(device, &target) : 0;
	message->missed_ns += aiectr_clock_ns() - message->time_ns;
	message->time_ns = aiectr_clock_ns();
	return err;
}

static void note_failure(struct aiectr_monitor *monitor, u32 context)
{
	if (errno == EBUSY) {
		aiectr_messages_add(
			&monitor->warnings,
			"some contexts had another partition while one was being measured, and are left out for that time; choose one with --context");
		return;
	}
	snprintf(monitor->failure, sizeof(monitor->failure), "cannot attach to context %u: %s",
		 context, aiectr_error_message());
}

static bool is_watched(const struct aiectr_monitor *monitor, pid_t pid)
{
	for (size_t i = 1; i < monitor->listener.count; i++) {
		if (aiectr_listener_peer(monitor->listener.sockets[i].fd) == pid)
			return true;
	}
	return false;
}

static void warn_of_other_processes(struct aiectr_monitor *monitor)
{
	struct aiectr_context contexts[AIECTR_MAX_CONTEXTS];
	int count = list_contexts(monitor, contexts);

	for (int i = 0; i < count; i++) {
		if (contexts[i].columns.first == monitor->command_log.first_column &&
		    !is_watched(monitor, contexts[i].pid))
			aiectr_messages_add(
				&monitor->warnings,
				"process %d shares the partition, so some of the counts may be its own",
				contexts[i].pid);
	}
}

/* Returns whether the context has to wait for another partition to be done with. */
static bool note_ready(struct aiectr_monitor *monitor, int socket, struct aiectr_message message)
{
	bool wanted = is_wanted(monitor, message.context);

	if (attach(monitor, socket, &message)) {
		bool busy = errno == EBUSY;

		if (wanted)
			note_failure(monitor, message.context);
		return busy;
	}
	aiectr_command_log_enter(&monitor->command_log, socket, &message, !wanted);
	if (!wanted)
		return false;

	if (!monitor->attached++)
		monitor->graphs = message.is_graph;
	if (monitor->graphs != (bool)message.is_graph)
		aiectr_messages_add(
			&monitor->warnings,
			"the application uses both amdxdna and zocl, whose idle times are found in different ways; choose one context with --context");
	if (message.missed_ns > monitor->missed_ns)
		monitor->missed_ns = message.missed_ns;
	warn_of_other_processes(monitor);
	return false;
}

static void note_progress(struct aiectr_monitor *monitor, int socket, struct aiectr_message message)
{
	bool measured = aiectr_command_log_note(&monitor->command_log, &message);

	if (message.kind == AIECTR_MESSAGE_LEAVING) {
		monitor->leaving = true;
		/* The device may be detached now, and another context's command must attach it. */
		aiectr_queues_wake_on_each(&monitor->listener.queues, true);
		if (measured)
			warn_of_other_processes(monitor);
	} else if (measured && monitor->device->xdna && aiectr_device_is_detached(monitor->device)) {
		attach(monitor, socket, &message);
	}
}

static void owe_answer(struct aiectr_monitor *monitor, int socket,
		       const struct aiectr_message *message, bool busy)
{
	struct aiectr_due_answer *due = aiectr_grow(monitor->due, monitor->due_count, sizeof(*due));
	u32 context = message->kind == AIECTR_MESSAGE_CREATED ? ++monitor->created :
								message->context;
	struct aiectr_context listed = { .columns.first = AIECTR_UNKNOWN_COLUMN };

	if (message->kind == AIECTR_MESSAGE_CREATED)
		find_context(monitor, socket, message, &listed);
	monitor->graph_due |= message->kind == AIECTR_MESSAGE_CREATED && message->is_graph &&
			      !monitor->attached && is_wanted(monitor, context);
	if (!due)
		return;
	due[monitor->due_count++] = (struct aiectr_due_answer){
		socket,
		{ monitor->command_log.warmup, message->serial, context,
		  is_wanted(monitor, context), busy, .first_column = listed.columns.first }
	};
	monitor->due = due;
}

static void note_opened(struct aiectr_monitor *monitor, int socket,
			const struct aiectr_opened *opened)
{
	struct aiectr_due_answer due = { socket, { .serial = opened->message.serial } };

	/* With --context N, the first file is only known to be that of the first context. */
	if (*monitor->opened || monitor->created || monitor->wanted_context > 1) {
		aiectr_listener_answer(&monitor->listener, socket, due.answer);
		return;
	}
	memcpy(monitor->opened, opened->path, sizeof(monitor->opened) - 1);
	monitor->opener = due;
}

void aiectr_monitor_release_opener(struct aiectr_monitor *monitor)
{
	if (monitor->opener.answer.serial)
		aiectr_listener_answer(&monitor->listener, monitor->opener.socket,
				       monitor->opener.answer);
	monitor->opener.answer.serial = 0;
}

static void note_departure(struct aiectr_monitor *monitor, int socket)
{
	aiectr_command_log_drop(&monitor->command_log, socket, aiectr_clock_ns());
	if (monitor->opener.socket == socket)
		monitor->opener.answer.serial = 0;
	for (size_t i = 0; i < monitor->due_count; i++) {
		if (monitor->due[i].socket == socket)
			monitor->due[i].socket = -1;
	}
}

static void handle_message(void *data, int socket, const struct aiectr_message *message)
{
	struct aiectr_monitor *monitor = data;
	bool busy = false;

	if (!message) {
		note_departure(monitor, socket);
		return;
	}
	monitor->loaded = true;
	if (message->kind == AIECTR_MESSAGE_OPENED) {
		note_opened(monitor, socket, (const struct aiectr_opened *)message);
		return;
	}
	if (message->kind == AIECTR_MESSAGE_READY)
		busy = note_ready(monitor, socket, *message);
	else if (message->context)
		note_progress(monitor, socket, *message);
	if (message->serial)
		owe_answer(monitor, socket, message, busy);
}

void aiectr_monitor_receive(struct aiectr_monitor *monitor)
{
	aiectr_listener_drain(&monitor->listener, handle_message, monitor);
}

void aiectr_monitor_wait(struct aiectr_monitor *monitor, u64 until_ns)
{
	aiectr_listener_wait(&monitor->listener, until_ns);
	aiectr_monitor_receive(monitor);
}

void aiectr_monitor_answer(struct aiectr_monitor *monitor)
{
	/* An access in the name of a context that is being destroyed may crash AMD's driver. */
	if (monitor->leaving && monitor->device->xdna)
		monitor->device->ops->detach(monitor->device);
	monitor->leaving = false;
	/* A submission may have to begin the measurement, or to attach the device again. */
	aiectr_queues_wake_on_each(&monitor->listener.queues,
				   !monitor->command_log.counting ||
					   aiectr_device_is_detached(monitor->device));

	for (size_t i = 0; i < monitor->due_count; i++) {
		const struct aiectr_due_answer *due = &monitor->due[i];

		aiectr_command_log_resume(&monitor->command_log, due->answer.context,
					  aiectr_clock_ns());
		aiectr_listener_answer(&monitor->listener, due->socket, due->answer);
	}
	monitor->due_count = 0;
}
