// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * AMD's driver lists a partition a little before and after it has a file, and uses that file
 * unchecked when it is asked for the partitions. So we ask once for each, and only when nothing has
 * come or gone for a while. That makes the race rare; only the driver could close it.
 */

#include <fcntl.h>

#include "common/clock.h"
#include "run/follower.h"

#define STEADY_NS (20 * NSEC_PER_MSEC)
/* A system that does not settle within this is left to later looks. */
#define SETTLING_NS (10 * STEADY_NS)

struct aiectr_follower {
	struct aiectr_device *device;
	struct aiectr_session *session;
	struct aiectr_xdna xdna;
	/* When to look for amdxdna again, which at boot may come after us. */
	u64 xdna_due_ns;
	int aie_fd;
	struct aiectr_census census;
	struct aiectr_census previous;
	u64 steady_since_ns;
	/* The partitions have been asked for since then. */
	bool asked;
	/* The most contexts that were seen to share the partition that we follow. */
	size_t sharers;
};

struct aiectr_follower *aiectr_follower_new(struct aiectr_device *device)
{
	struct aiectr_follower *follower = aiectr_calloc(1, sizeof(*follower));

	if (!follower)
		return NULL;
	follower->device = device;
	follower->aie_fd = -1;
	if (device->xdna) {
		follower->xdna = *device->xdna;
		follower->xdna.fd = fcntl(device->xdna->fd, F_DUPFD_CLOEXEC, 0);
		follower->xdna_due_ns = U64_MAX;
		return follower;
	}

	follower->xdna.fd = -1;
	follower->aie_fd = open(AIECTR_AIE_NODE, O_RDWR | O_CLOEXEC | O_NOCTTY);
	if (follower->aie_fd >= 0)
		return follower;
	aiectr_fail(errno,
		    AIECTR_AIE_NODE
		    ": %s. Attaching to a running application needs that node of AMD's driver; 'aiectr run -- APP' does not",
		    strerror(errno));
	aiectr_follower_free(follower);
	return NULL;
}

void aiectr_follower_free(struct aiectr_follower *follower)
{
	if (!follower)
		return;
	aiectr_xdna_close(&follower->xdna);
	if (follower->aie_fd >= 0)
		close(follower->aie_fd);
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

/* Returns whether all is steady. */
static bool take_census(struct aiectr_follower *follower)
{
	/* A board with zocl alone has no amdxdna, and no contexts. */
	if (aiectr_clock_ns() >= follower->xdna_due_ns)
		follower->xdna_due_ns = aiectr_xdna_open_first(&follower->xdna) ?
						aiectr_clock_ns() + NSEC_PER_SEC :
						U64_MAX;
	follower->previous = follower->census;
	aiectr_census_take(&follower->census, &follower->xdna);
	if (!aiectr_census_equal(&follower->census, &follower->previous)) {
		follower->steady_since_ns = aiectr_clock_ns();
		follower->asked = false;
	}
	return aiectr_clock_ns() - follower->steady_since_ns >= STEADY_NS;
}

static bool is_wanted(const struct aiectr_follower *follower, struct aiectr_columns columns)
{
	const struct aiectr_device *device = follower->device;

	return (device->wanted_column < 0 || device->wanted_column == columns.first) &&
	       (device->wanted_pid < 0 ||
		aiectr_census_has_process(&follower->census, columns, device->wanted_pid));
}

static int explain_choice(const struct aiectr_follower *follower)
{
	struct aiectr_process processes[AIECTR_MOST_PROCESSES];
	const struct aiectr_census *census = &follower->census;
	char list[AIECTR_MESSAGE_SIZE] = "";

	for (size_t i = 0; i < census->partition_count; i++) {
		struct aiectr_columns columns = census->partitions[i].columns;

		aiectr_text_append(list, sizeof(list), "%s%u_%u of process ", i ? "; " : "",
				   columns.first, columns.count);
		aiectr_processes_spell(processes,
				       aiectr_census_processes(census, columns, processes), list,
				       sizeof(list));
	}
	return aiectr_bad_input("several partitions are in use; choose one with --partition or --pid: %s",
				list);
}

/* The accel bus needs a context that is on the array. The module can wait for the clocks. */
static bool complete_target(const struct aiectr_follower *follower, struct aiectr_target *target)
{
	const struct aiectr_census *census = &follower->census;

	for (size_t i = 0; i < census->context_count; i++) {
		if (census->contexts[i].active &&
		    census->contexts[i].columns.first == target->context.columns.first) {
			target->context = census->contexts[i];
			return true;
		}
	}
	return !follower->device->xdna;
}

/* Returns whether there is one to attach to, or -1. */
static int find_target(struct aiectr_follower *follower, struct aiectr_target *target)
{
	const struct aiectr_census *census = &follower->census;
	size_t count = 0;

	*target = (struct aiectr_target){ .fd = -1 };
	if (!take_census(follower))
		return 0;
	for (size_t i = 0; i < census->partition_count; i++) {
		if (is_wanted(follower, census->partitions[i].columns)) {
			target->context.columns = census->partitions[i].columns;
			count++;
		}
	}
	if (count > 1)
		return explain_choice(follower);
	return count && complete_target(follower, target);
}

static void count_sharers(struct aiectr_follower *follower)
{
	const struct aiectr_columns columns = { .first = follower->device->board.info.start_column };
	size_t count = aiectr_census_contexts_in(&follower->census, columns);

	if (count > follower->sharers)
		follower->sharers = count;
}

static int attach(struct aiectr_follower *follower, struct aiectr_target *target)
{
	struct aiectr_device *device = follower->device;
	int err;

	/* Choosing took time, and the census must be fresh. */
	if (!take_census(follower) || follower->asked)
		return 0;
	if (!device->xdna) {
		follower->asked = true;
		target->fd = aiectr_partition_open(follower->aie_fd, target->context.columns);
		if (target->fd < 0)
			return errno == ESRCH ? 0 : -1;
	}
	err = device->ops->attach(device, target);
	if (target->fd >= 0)
		close(target->fd);
	if (err)
		return -1;
	count_sharers(follower);
	return !aiectr_device_is_detached(device);
}

int aiectr_follower_begin(struct aiectr_follower *follower, u64 patience_ns)
{
	struct aiectr_device *device = follower->device;
	u64 begin_ns = aiectr_clock_ns();
	struct aiectr_target target;
	int found;

	for (;;) {
		found = find_target(follower, &target);
		if (found > 0)
			found = device->ops->choose(device, &target.context.columns) ?
					-1 :
					attach(follower, &target);
		if (found)
			return found;
		if (aiectr_clock_ns() - begin_ns >=
		    patience_ns + (follower->census.partition_count ? SETTLING_NS : 0))
			return device->ops->choose(device, NULL);
		aiectr_sleep_until(aiectr_clock_ns() + AIECTR_LOOK_NS);
	}
}

int aiectr_follower_look(struct aiectr_follower *follower)
{
	struct aiectr_device *device = follower->device;
	struct aiectr_target target;
	int found;

	if (device->ops->refresh(device))
		return -1;
	if (!aiectr_device_is_detached(device)) {
		take_census(follower);
		count_sharers(follower);
		return 1;
	}
	found = find_target(follower, &target);
	return found > 0 ? attach(follower, &target) : found;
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
	int found = follower ? aiectr_follower_begin(follower, patience_ns) : -1;

	if (found > 0 && warnings)
		aiectr_follower_warn(follower, warnings);
	aiectr_follower_free(follower);
	return found;
}

struct aiectr_word aiectr_wanted_partition(const struct aiectr_device *device)
{
	struct aiectr_word wish = { "a partition" };

	if (device->wanted_column >= 0)
		aiectr_text_append(wish.text, sizeof(wish.text), " at column %ld",
				   device->wanted_column);
	if (device->wanted_pid >= 0)
		aiectr_text_append(wish.text, sizeof(wish.text), " of process %d",
				   device->wanted_pid);
	return wish;
}
