// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Attaches a device to the partition of an application that is running already. */

#include "base/clock.h"
#include "collect/follower.h"
#include "device/amd/partition_file.h"

/**
 * struct aiectr_follower - the search for a partition, and what is known of the one that was found
 * @device: what counts
 * @session: the counters that go on from one application to the next; or NULL
 * @own_xdna: lists the contexts, unless the device is amdxdna itself
 * @xdna_due_ns: when to try to open @own_xdna again; at boot the driver may come after us
 * @xdna_error: the errno of the last such try
 * @graphs_due_ns: when to look for applications of zocl again, which takes a walk through /proc
 * @usage: the latest listing of partitions and contexts
 * @previous: the listing before that
 * @joins_device: a device that follows the partition already will do. A run wants its own, whose
 *	counters go to no other partition
 * @failed: attaching has failed, and nothing has changed since
 * @sharers: the most contexts that were seen to share the partition
 * @submitted: commands in that partition, since aiectr_follower_restart_count()
 * @completed: how many the driver has counted as done in that time
 */
struct aiectr_follower {
	struct aiectr_device *device;
	struct aiectr_session *session;
	struct aiectr_xdna own_xdna;
	u64 xdna_due_ns;
	int xdna_error;
	u64 graphs_due_ns;
	struct aiectr_usage usage;
	struct aiectr_usage previous;
	bool joins_device;
	bool failed;
	size_t sharers;
	u64 submitted;
	u64 completed;
};

struct aiectr_follower *aiectr_follower_new(struct aiectr_device *device)
{
	struct aiectr_follower *follower = aiectr_calloc(1, sizeof(*follower));

	if (follower) {
		follower->device = device;
		follower->own_xdna.fd = -1;
	}
	return follower;
}

void aiectr_follower_free(struct aiectr_follower *follower)
{
	if (follower)
		aiectr_xdna_close(&follower->own_xdna);
	free(follower);
}

struct aiectr_device *aiectr_follower_device(const struct aiectr_follower *follower)
{
	return follower->device;
}

struct aiectr_session **aiectr_follower_session(struct aiectr_follower *follower)
{
	return &follower->session;
}

static const struct aiectr_xdna *find_xdna(struct aiectr_follower *follower)
{
	if (follower->device->xdna)
		return follower->device->xdna;
	if (aiectr_clock_ns() >= follower->xdna_due_ns) {
		follower->xdna_error = aiectr_xdna_open_first(&follower->own_xdna) ? errno : 0;
		follower->xdna_due_ns = follower->xdna_error ? aiectr_clock_ns() + NSEC_PER_SEC :
							       U64_MAX;
	}
	return &follower->own_xdna;
}

static void count_sharers(struct aiectr_follower *follower)
{
	const struct aiectr_columns columns = { .first = follower->device->board.info.start_column };
	size_t count = aiectr_usage_contexts_in(&follower->usage, columns);

	if (count > follower->sharers)
		follower->sharers = count;
}

/* Adds what the contexts in the attached partition have done between the last two listings. */
static void count_commands(struct aiectr_follower *follower)
{
	const struct aiectr_usage *usage = &follower->usage;

	for (size_t i = 0; i < usage->context_count; i++) {
		const struct aiectr_context *now = &usage->contexts[i];
		const struct aiectr_context *before = aiectr_usage_find(&follower->previous, now);
		/* Otherwise the context is new, perhaps under an old one's handle. */
		bool goes_on = before && before->submitted <= now->submitted &&
			       before->completed <= now->completed;

		if (now->columns.first != follower->device->board.info.start_column)
			continue;
		follower->submitted += now->submitted - (goes_on ? before->submitted : 0);
		follower->completed += now->completed - (goes_on ? before->completed : 0);
	}
	count_sharers(follower);
}

static void read_usage(struct aiectr_follower *follower)
{
	if (follower->usage.knows_contexts)
		follower->previous = follower->usage;
	aiectr_usage_read(&follower->usage, find_xdna(follower));
	/* A driver that cannot list its contexts logs each attempt. Other failures may pass. */
	if (!follower->usage.knows_contexts && (errno == EINVAL || errno == EOPNOTSUPP))
		aiectr_xdna_close(&follower->own_xdna);
	follower->failed &= aiectr_usage_equal(&follower->usage, &follower->previous);
}

static bool is_wanted(const struct aiectr_follower *follower, struct aiectr_columns columns)
{
	const struct aiectr_device *device = follower->device;

	return (device->wanted_column < 0 || device->wanted_column == columns.first) &&
	       (device->wanted_pid < 0 ||
		aiectr_usage_has_process(&follower->usage, columns, device->wanted_pid));
}

static int explain_choice(const struct aiectr_follower *follower)
{
	struct aiectr_process processes[AIECTR_MAX_PROCESSES];
	const struct aiectr_usage *usage = &follower->usage;
	char list[AIECTR_MESSAGE_SIZE] = "";

	for (size_t i = 0; i < usage->partition_count; i++) {
		struct aiectr_columns columns = usage->partitions[i].columns;

		aiectr_text_append(list, sizeof(list), "%s%u_%u of process ", i ? "; " : "",
				   columns.first, columns.count);
		aiectr_processes_format(processes,
					aiectr_usage_processes(usage, columns, processes), list,
					sizeof(list));
	}
	return aiectr_bad_input("several partitions are in use; choose one with --partition or --pid: %s",
				list);
}

/* Without the list of contexts, a partition may be zocl's, and its owner is not known. */
static int refuse_unlisted(const struct aiectr_follower *follower)
{
	if (follower->xdna_error == EACCES)
		return aiectr_fail(
			EACCES,
			"attaching takes access to amdxdna's node in /dev/accel. " AIECTR_RUN_INSTEAD);
	return aiectr_fail(
		EOPNOTSUPP,
		"attaching takes an amdxdna that lists its contexts: xdna-driver 1.7 or vai_6.1, or later. " AIECTR_RUN_INSTEAD);
}

const struct aiectr_usage *aiectr_follower_list(struct aiectr_follower *follower)
{
	const struct aiectr_usage *usage = &follower->usage;

	read_usage(follower);
	if (usage->knows_contexts || follower->xdna_error == ENODEV || !usage->partition_count)
		return usage;
	refuse_unlisted(follower);
	return NULL;
}

/* From outside the application, we could not let go of the file before zocl frees it. */
static int refuse_graph(struct aiectr_columns columns)
{
	return aiectr_fail(
		EOPNOTSUPP,
		"partition %u_%u is not amdxdna's, and attaching under zocl could crash the kernel at its next load of an xclbin. " AIECTR_RUN_INSTEAD,
		columns.first, columns.count);
}

/* zocl keeps a partition after its application has ended, and such a one is in nobody's way. */
static bool has_graph(struct aiectr_follower *follower, struct aiectr_columns columns)
{
	struct aiectr_process processes[AIECTR_MAX_PROCESSES];
	struct aiectr_usage later;

	if (!aiectr_usage_processes(&follower->usage, columns, processes))
		return false;
	/* amdxdna makes a partition a moment before it lists the context. */
	aiectr_usage_read(&later, find_xdna(follower));
	return !aiectr_usage_contexts_in(&later, columns);
}

/* Returns whether there is one partition to attach to, or -1. */
static int find_partition(struct aiectr_follower *follower, struct aiectr_columns *columns)
{
	const struct aiectr_usage *usage = &follower->usage;
	bool graphs_due = aiectr_clock_ns() >= follower->graphs_due_ns;
	size_t count = 0;

	if (graphs_due)
		follower->graphs_due_ns = aiectr_clock_ns() + NSEC_PER_SEC;
	if (!usage->knows_contexts && follower->xdna_error != ENODEV)
		return usage->partition_count ? refuse_unlisted(follower) : 0;

	for (size_t i = 0; i < usage->partition_count; i++) {
		struct aiectr_columns these = usage->partitions[i].columns;
		bool is_listed = aiectr_usage_contexts_in(usage, these);

		if ((is_listed || graphs_due) && is_wanted(follower, these) &&
		    (is_listed || has_graph(follower, these))) {
			*columns = these;
			count++;
		}
	}
	if (count > 1)
		return explain_choice(follower);
	if (count && !aiectr_usage_contexts_in(usage, *columns))
		return refuse_graph(*columns);
	return (int)count;
}

/* The accel bus needs a context that is on the array, and searches by itself if this one is not. */
static bool choose_context(const struct aiectr_follower *follower, struct aiectr_target *target)
{
	const struct aiectr_usage *usage = &follower->usage;
	bool found = false;

	for (size_t i = 0; i < usage->context_count; i++) {
		const struct aiectr_context *context = &usage->contexts[i];

		if (context->columns.first == target->context.columns.first && context->submitted &&
		    (!found || context->active)) {
			target->context = *context;
			found = true;
		}
	}
	return found;
}

/* The module needs the partition's file, which any of its contexts may give. Returns 1, 0 or -1. */
static int open_partition(struct aiectr_follower *follower, struct aiectr_target *target)
{
	const struct aiectr_usage *usage = &follower->usage;
	int result = 0;

	for (size_t i = 0; i < usage->context_count && target->fd < 0; i++) {
		if (usage->contexts[i].columns.first != target->context.columns.first)
			continue;
		target->context = usage->contexts[i];
		target->fd = aiectr_partition_open(find_xdna(follower), &target->context);
		if (target->fd < 0 && errno != ESRCH)
			result = -1;
	}
	if (target->fd < 0)
		return result;

	/* If the context has gone meanwhile, the file may be that of zocl in the same columns. */
	read_usage(follower);
	return !!aiectr_usage_find(usage, &target->context);
}

/* Returns whether the device has a partition now, or -1. A device that is in use @stays. */
static int attach(struct aiectr_follower *follower, bool stays)
{
	struct aiectr_device *device = follower->device;
	struct aiectr_target target = { .fd = -1 };
	int found;

	read_usage(follower);
	found = find_partition(follower, &target.context.columns);
	if (found <= 0 || follower->failed)
		return found < 0 ? -1 : 0;

	if (!stays &&
	    device->ops->choose(device, follower->joins_device ? &target.context.columns : NULL))
		return -1;
	found = device->xdna ? choose_context(follower, &target) :
			       open_partition(follower, &target);
	if (found > 0 && device->ops->attach(device, &target))
		found = -1;
	if (target.fd >= 0)
		close(target.fd);
	/* Another try would only fill AMD's log. */
	follower->failed = found < 0;
	if (found <= 0)
		return found;

	count_sharers(follower);
	return !aiectr_device_is_detached(device);
}

int aiectr_follower_begin(struct aiectr_follower *follower, u64 patience_ns)
{
	struct aiectr_device *device = follower->device;
	u64 begin_ns = aiectr_clock_ns();

	for (;;) {
		int found = attach(follower, false);

		if (found)
			return found;
		if (aiectr_clock_ns() - begin_ns >= patience_ns)
			return device->ops->choose(device, NULL);
		aiectr_sleep_until(aiectr_clock_ns() + AIECTR_LOOK_NS);
	}
}

int aiectr_follower_look(struct aiectr_follower *follower)
{
	struct aiectr_device *device = follower->device;

	if (device->ops->refresh(device))
		return -1;
	if (aiectr_device_is_detached(device))
		return attach(follower, true);
	read_usage(follower);
	count_commands(follower);
	return 1;
}

void aiectr_follower_restart_count(struct aiectr_follower *follower)
{
	read_usage(follower);
	follower->submitted = 0;
	follower->completed = 0;
}

/* Each of the driver's two counts can stand still while the array works; see struct aiectr_context. */
struct aiectr_driver_count aiectr_follower_count(struct aiectr_follower *follower)
{
	if (!follower->device->ops->refresh(follower->device) &&
	    !aiectr_device_is_detached(follower->device)) {
		read_usage(follower);
		count_commands(follower);
	}
	return (struct aiectr_driver_count){
		.commands = follower->submitted > follower->completed ? follower->submitted :
									follower->completed,
		.contexts = follower->sharers,
	};
}

void aiectr_follower_warn(const struct aiectr_follower *follower, struct aiectr_messages *warnings)
{
	if (follower->sharers > 1)
		aiectr_messages_add(
			warnings,
			"%zu contexts share the partition, so the counts may belong to any of them, and each switch loses an interval",
			follower->sharers);
}

int aiectr_await_partition(struct aiectr_device *device, u64 patience_ns,
			   struct aiectr_messages *warnings)
{
	struct aiectr_follower *follower = aiectr_follower_new(device);
	int found;

	if (!follower)
		return -1;
	follower->joins_device = true;
	found = aiectr_follower_begin(follower, patience_ns);
	if (found > 0 && warnings)
		aiectr_follower_warn(follower, warnings);
	aiectr_follower_free(follower);
	return found;
}

struct aiectr_word aiectr_wanted_partition(const struct aiectr_device *device)
{
	struct aiectr_word wanted = { "a partition" };

	if (device->wanted_column >= 0)
		aiectr_text_append(wanted.text, sizeof(wanted.text), " at column %ld",
				   device->wanted_column);
	if (device->wanted_pid >= 0)
		aiectr_text_append(wanted.text, sizeof(wanted.text), " of process %d",
				   device->wanted_pid);
	return wanted;
}
