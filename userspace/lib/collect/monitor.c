// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Acts on the interposer's news: numbers the contexts, and sees that the device follows them. */

#include "base/clock.h"
#include "collect/monitor.h"

struct aiectr_watch *aiectr_watch_new(struct aiectr_device *device,
				      const struct aiectr_run_options *options)
{
	struct aiectr_watch *watch = aiectr_calloc(1, sizeof(*watch));

	if (!watch)
		return NULL;
	watch->device = device;
	aiectr_xdna_open_first(&watch->xdna);
	watch->wanted_context = options->context;
	if (__builtin_mul_overflow(options->has_warmup ? options->warmup : 1,
				   options->commands_per_run, &watch->ledger.warmup))
		watch->ledger.warmup = U64_MAX;

	if (!aiectr_listener_open(&watch->listener, options->interposer,
				  device->xdna ? "" : device->name))
		return watch;
	aiectr_watch_free(watch);
	return NULL;
}

void aiectr_watch_free(struct aiectr_watch *watch)
{
	if (!watch)
		return;
	aiectr_xdna_close(&watch->xdna);
	aiectr_listener_close(&watch->listener);
	aiectr_ledger_free(&watch->ledger);
	aiectr_messages_free(&watch->warnings);
	free(watch->due);
	free(watch);
}

static bool is_wanted(const struct aiectr_watch *watch, u32 context)
{
	return !watch->wanted_context || watch->wanted_context == context;
}

static int list_contexts(struct aiectr_watch *watch,
			 struct aiectr_context contexts[AIECTR_MOST_CONTEXTS])
{
	const struct aiectr_xdna *xdna = watch->device->xdna ? watch->device->xdna : &watch->xdna;
	int count = xdna->fd < 0 ? 0 : aiectr_xdna_contexts(xdna, contexts);

	/* A driver that cannot list its contexts logs each attempt. */
	if (count < 0)
		aiectr_xdna_close(&watch->xdna);
	return count;
}

static bool find_context(struct aiectr_watch *watch, int socket, const struct aiectr_news *news,
			 struct aiectr_context *found)
{
	struct aiectr_context contexts[AIECTR_MOST_CONTEXTS];
	int count = list_contexts(watch, contexts);
	pid_t pid = aiectr_listener_peer(socket);

	for (int i = 0; i < count && !news->is_graph; i++) {
		if (contexts[i].pid == pid && contexts[i].handle == news->handle) {
			*found = contexts[i];
			return true;
		}
	}
	return false;
}

/* On the accel bus, we do what on the partition bus the interposer has done. */
static int attach(struct aiectr_watch *watch, int socket, struct aiectr_news *news)
{
	struct aiectr_device *device = watch->device;
	struct aiectr_target target = { .fd = -1 };
	int err;

	if (!device->xdna)
		return news->error ?
			       aiectr_fail(news->error, "%s", aiectr_attach_failure(news->error)) :
			       device->ops->refresh(device);

	if (!find_context(watch, socket, news, &target.context))
		return aiectr_fail(ENOENT, "%s does not list it", device->name);
	news->first_column = target.context.columns.first;
	err = is_wanted(watch, news->context) ? device->ops->attach(device, &target) : 0;
	news->missed_ns += aiectr_clock_ns() - news->time_ns;
	news->time_ns = aiectr_clock_ns();
	return err;
}

static void note_failure(struct aiectr_watch *watch, u32 context)
{
	if (errno == EBUSY) {
		aiectr_messages_add(
			&watch->warnings,
			"some contexts had another partition while one was being measured, and are left out for that time; choose one with --context");
		return;
	}
	snprintf(watch->failure, sizeof(watch->failure), "cannot attach to context %u: %s", context,
		 aiectr_error_message());
}

static bool is_watched(const struct aiectr_watch *watch, pid_t pid)
{
	for (size_t i = 1; i < watch->listener.count; i++) {
		if (aiectr_listener_peer(watch->listener.sockets[i].fd) == pid)
			return true;
	}
	return false;
}

static void look_for_strangers(struct aiectr_watch *watch)
{
	struct aiectr_context contexts[AIECTR_MOST_CONTEXTS];
	int count = list_contexts(watch, contexts);

	for (int i = 0; i < count; i++) {
		if (contexts[i].columns.first == watch->ledger.first_column &&
		    !is_watched(watch, contexts[i].pid))
			aiectr_messages_add(
				&watch->warnings,
				"process %d shares the partition, so some of the counts may be its own",
				contexts[i].pid);
	}
}

/* Returns whether the context has to wait for another partition to be done with. */
static bool note_ready(struct aiectr_watch *watch, int socket, struct aiectr_news news)
{
	bool wanted = is_wanted(watch, news.context);

	if (attach(watch, socket, &news)) {
		bool busy = errno == EBUSY;

		if (wanted)
			note_failure(watch, news.context);
		return busy;
	}
	aiectr_ledger_enter(&watch->ledger, socket, &news, !wanted);
	if (!wanted)
		return false;

	if (!watch->attached++)
		watch->graphs = news.is_graph;
	if (watch->graphs != (bool)news.is_graph)
		aiectr_messages_add(
			&watch->warnings,
			"the application uses both amdxdna and zocl, whose idle times are found in different ways; choose one context with --context");
	if (news.missed_ns > watch->missed_ns)
		watch->missed_ns = news.missed_ns;
	look_for_strangers(watch);
	return false;
}

static void note_progress(struct aiectr_watch *watch, int socket, struct aiectr_news news)
{
	bool measured = aiectr_ledger_note(&watch->ledger, &news, aiectr_clock_ns());

	if (news.kind == AIECTR_NEWS_LEAVING) {
		watch->leaving = true;
		if (measured)
			look_for_strangers(watch);
	} else if (measured && watch->device->xdna && aiectr_device_is_detached(watch->device)) {
		attach(watch, socket, &news);
	}
}

static void owe_answer(struct aiectr_watch *watch, int socket, const struct aiectr_news *news,
		       bool busy)
{
	struct aiectr_due_answer *due = aiectr_grow(watch->due, watch->due_count, sizeof(*due));
	u32 context = news->kind == AIECTR_NEWS_CREATED ? ++watch->created : news->context;
	struct aiectr_context listed = { .columns.first = AIECTR_UNKNOWN_COLUMN };

	if (news->kind == AIECTR_NEWS_CREATED)
		find_context(watch, socket, news, &listed);
	watch->graph_due |= news->kind == AIECTR_NEWS_CREATED && news->is_graph &&
			    !watch->attached && is_wanted(watch, context);
	if (!due)
		return;
	due[watch->due_count++] = (struct aiectr_due_answer){
		socket,
		{ news->serial, context, is_wanted(watch, context), busy, listed.columns.first }
	};
	watch->due = due;
}

static void note_departure(struct aiectr_watch *watch, int socket)
{
	aiectr_ledger_drop(&watch->ledger, socket, aiectr_clock_ns());
	for (size_t i = 0; i < watch->due_count; i++) {
		if (watch->due[i].socket == socket)
			watch->due[i].socket = -1;
	}
}

static void handle_news(void *data, int socket, const struct aiectr_news *news)
{
	struct aiectr_watch *watch = data;
	bool busy = false;

	if (!news) {
		note_departure(watch, socket);
		return;
	}
	watch->loaded = true;
	if (news->kind == AIECTR_NEWS_READY)
		busy = note_ready(watch, socket, *news);
	else if (news->context)
		note_progress(watch, socket, *news);
	if (news->serial)
		owe_answer(watch, socket, news, busy);
}

void aiectr_watch_wait(struct aiectr_watch *watch, u64 until_ns)
{
	aiectr_listener_wait(&watch->listener, until_ns);
	aiectr_listener_drain(&watch->listener, handle_news, watch);
}

void aiectr_watch_answer(struct aiectr_watch *watch)
{
	/* An access in the name of a context that is being destroyed may crash AMD's driver. */
	if (watch->leaving && watch->device->xdna)
		watch->device->ops->detach(watch->device);
	watch->leaving = false;

	for (size_t i = 0; i < watch->due_count; i++)
		aiectr_listener_answer(watch->due[i].socket, &watch->due[i].answer);
	watch->due_count = 0;
}
