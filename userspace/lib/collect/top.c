// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Keeps a run going for each application on the array, and takes their reports interval by interval. */

#include <poll.h>
#include <sys/param.h>

#include "base/clock.h"
#include "collect/span.h"
#include "collect/top.h"
#include "collect/wakeup.h"
#include "device/amd/xclbin_search.h"

#define FIRST_OPTIONS_SIZE (offsetof(struct aiectr_top_options, data) + sizeof(void *))
#define STEP_NS		   (50 * NSEC_PER_MSEC)
#define MIN_INTERVAL_NS	   (100 * NSEC_PER_MSEC)
/* A run that has had less than one part in this many of an interval is left to the next. */
#define SHORT_DIVISOR 10

/**
 * struct slot - the partition that begins at one column
 * @present: the application that has it; its columns are empty if there is none
 * @device: counts for @present
 * @run: of @present; NULL if that has a problem
 * @tries_again: the problem may pass
 * @ended: of those that have left during this interval, the one that was measured longest
 */
struct slot {
	struct aiectr_application present;
	struct aiectr_device *device;
	struct aiectr_run *run;
	bool tries_again;
	struct aiectr_application ended;
};

/**
 * struct aiectr_top - a view of the array that is under way
 * @device: the caller's. If it follows partitions, each slot opens its own
 * @options: with their defaults filled in
 * @follower: lists the partitions; NULL if the device has none, and the first slot is the array
 * @usage: the listing that the slots agree with
 * @begin_ns: when the present interval began
 * @slots: by first column
 * @overview: of the interval before
 */
struct aiectr_top {
	struct aiectr_device *device;
	struct aiectr_top_options options;
	struct aiectr_follower *follower;
	struct aiectr_usage usage;
	u64 begin_ns;
	struct slot slots[AIECTR_MAX_COLUMNS];
	struct aiectr_overview overview;
};

#define for_each_slot(slot, top) \
	for (struct slot *slot = (top)->slots; slot < (top)->slots + AIECTR_MAX_COLUMNS; slot++)

static struct aiectr_device *open_another(const struct aiectr_top *top)
{
	return aiectr_device_open(top->device->any ? NULL : top->device->name);
}

static void close_run(struct aiectr_top *top, struct slot *slot)
{
	if (slot->run)
		aiectr_report_free(aiectr_run_finish(slot->run));
	if (slot->device != top->device)
		aiectr_device_close(slot->device);
	slot->run = NULL;
	slot->device = NULL;
}

static void give_up(struct aiectr_top *top, struct slot *slot, bool tries_again)
{
	snprintf(slot->present.problem, sizeof(slot->present.problem), "%s", aiectr_error_message());
	slot->tries_again = tries_again;
	close_run(top, slot);
}

static int start_run(struct aiectr_top *top, struct slot *slot)
{
	const struct aiectr_application *application = &slot->present;
	pid_t pid = application->process_count ? application->processes->pid : -1;
	/* By default a model's run would end after one pass. */
	const struct aiectr_run_options how = { sizeof(how), .duration_ns = AIECTR_LONGEST_NS,
						.background = 1 };
	struct aiectr_plan *plan;
	char *xclbin;

	slot->device = top->follower ? open_another(top) : top->device;
	if (!slot->device ||
	    (top->follower && aiectr_device_select(slot->device, application->columns.first, pid)))
		return -1;
	xclbin = application->process_count == 1 ? aiectr_process_xclbin(pid) : NULL;
	plan = top->options.make_plan(top->options.data, slot->device, xclbin);
	free(xclbin);
	slot->run = plan ? aiectr_run_start(slot->device, plan, &how) : NULL;
	aiectr_plan_free(plan);
	return slot->run && aiectr_run_fd(slot->run) >= 0 ? 0 : -1;
}

/* Only counters that others hold are asked for again, since a refusal by AMD's driver is logged. */
static void try_run(struct aiectr_top *top, struct slot *slot)
{
	*slot->present.problem = '\0';
	if (start_run(top, slot))
		give_up(top, slot, errno == EBUSY);
}

static bool was_displaced(const struct aiectr_report *report)
{
	for (size_t i = 0; report && i < report->tile_count; i++) {
		if (report->tiles[i].displaced)
			return true;
	}
	return false;
}

static u64 judged_ns(const struct aiectr_report *report)
{
	return report && aiectr_scope_has_verdict(&report->run) && !was_displaced(report) ?
		       report->duration_ns :
		       0;
}

static void end_application(struct aiectr_top *top, struct slot *slot)
{
	struct aiectr_report *report = slot->run ? aiectr_run_finish(slot->run) : NULL;

	if (judged_ns(report) > judged_ns(slot->ended.report)) {
		aiectr_report_free(slot->ended.report);
		slot->ended = slot->present;
		slot->ended.report = report;
		slot->ended.has_ended = true;
	} else {
		aiectr_report_free(report);
	}
	slot->run = NULL;
	close_run(top, slot);
	slot->present = (struct aiectr_application){ 0 };
}

/* zocl keeps a partition after its application has ended, so one without a process is left out. */
static struct aiectr_application find_application(const struct aiectr_top *top, unsigned int first)
{
	const struct aiectr_usage *usage = &top->usage;
	const struct aiectr_device *device = top->device;
	struct aiectr_application found = { 0 };

	for (size_t i = 0; i < usage->partition_count; i++) {
		struct aiectr_columns columns = usage->partitions[i].columns;

		if (columns.first != first || first + columns.count > AIECTR_MAX_COLUMNS ||
		    (device->wanted_column >= 0 && device->wanted_column != first) ||
		    (device->wanted_pid >= 0 &&
		     !aiectr_usage_has_process(usage, columns, device->wanted_pid)))
			continue;
		found.process_count = aiectr_usage_processes(usage, columns, found.processes);
		if (found.process_count || aiectr_usage_contexts_in(usage, columns))
			found.columns = columns;
	}
	return found;
}

static bool is_same_application(const struct aiectr_application *a,
				const struct aiectr_application *b)
{
	return a->columns.count == b->columns.count && a->process_count == b->process_count &&
	       a->processes->pid == b->processes->pid;
}

/* Finding the processes takes a walk through /proc, so without @always that waits for a change. */
static void follow_applications(struct aiectr_top *top, bool always)
{
	const struct aiectr_usage *usage = aiectr_follower_list(top->follower);

	snprintf(top->overview.problem, sizeof(top->overview.problem), "%s",
		 usage ? "" : aiectr_error_message());
	if (!usage || (!always && aiectr_usage_equal(usage, &top->usage)))
		return;
	top->usage = *usage;
	for_each_slot(slot, top) {
		struct aiectr_application found = find_application(top, slot - top->slots);

		if (is_same_application(&found, &slot->present))
			continue;
		end_application(top, slot);
		slot->present = found;
		if (found.columns.count)
			try_run(top, slot);
	}
}

/* A device that is attached gives only its partition's columns, so a free one is asked. */
static int describe_array(struct aiectr_top *top)
{
	struct aiectr_device *device = open_another(top);
	int err = device ? device->ops->choose(device, NULL) : -1;

	if (!err && aiectr_device_is_detached(device))
		top->overview.board = device->board;
	aiectr_device_close(device);
	return err;
}

static int begin(struct aiectr_top *top)
{
	const struct aiectr_ioc_info *info = &top->device->board.info;

	top->overview.device = top->device->name;
	top->overview.board = top->device->board;
	top->overview.has_partitions = top->device->follows;
	if (!top->device->follows) {
		top->slots->present.columns = (struct aiectr_columns){ info->start_column,
								       info->columns };
		return start_run(top, top->slots);
	}
	top->overview.is_filtered = top->device->wanted_column >= 0 || top->device->wanted_pid >= 0;
	top->follower = aiectr_follower_new(top->device);
	if (!top->follower || (!aiectr_device_is_detached(top->device) && describe_array(top)))
		return -1;
	follow_applications(top, true);
	return 0;
}

struct aiectr_top *aiectr_top_start(struct aiectr_device *device,
				    const struct aiectr_top_options *options)
{
	struct aiectr_top_options how;
	struct aiectr_top *top;
	int code;

	if (aiectr_require(device))
		return NULL;
	if (aiectr_copy_options(&how, sizeof(how), FIRST_OPTIONS_SIZE, options))
		return NULL;
	how.interval_ns = how.interval_ns ? how.interval_ns : NSEC_PER_SEC;
	if (!how.make_plan || how.interval_ns < MIN_INTERVAL_NS ||
	    how.interval_ns > AIECTR_LONGEST_NS) {
		aiectr_bad_input("%s", how.make_plan ?
					       "top's interval must be from 100ms to 1000h" :
					       "the options lack make_plan");
		return NULL;
	}
	top = aiectr_calloc(1, sizeof(*top));
	if (!top)
		return NULL;
	top->device = device;
	top->options = how;
	if (!begin(top)) {
		top->begin_ns = aiectr_clock_ns();
		return top;
	}
	code = errno;
	aiectr_top_finish(top);
	errno = code;
	return NULL;
}

/* A model's time is virtual, and must not get ahead of the clock by more than an interval. */
static bool wants_readings(const struct aiectr_top *top, const struct slot *slot)
{
	return slot->run && !(slot->device->board.is_model &&
			      slot->run->report->duration_ns >= top->options.interval_ns);
}

/* A signal ends this early. */
static void sample_until(struct aiectr_top *top, u64 until_ns)
{
	for (u64 now_ns; (now_ns = aiectr_clock_ns()) < until_ns;) {
		struct timespec timeout = aiectr_timespec(until_ns - now_ns);
		struct pollfd fds[AIECTR_MAX_COLUMNS];
		struct slot *slots[AIECTR_MAX_COLUMNS];
		nfds_t count = 0;

		for_each_slot(slot, top) {
			if (!wants_readings(top, slot))
				continue;
			slots[count] = slot;
			fds[count++] = (struct pollfd){ aiectr_run_fd(slot->run), POLLIN, 0 };
		}
		if (ppoll(fds, count, &timeout, NULL) < 0)
			return;
		for (nfds_t i = 0; i < count; i++) {
			if (fds[i].revents && aiectr_run_sample(slots[i]->run) <= 0)
				give_up(top, slots[i], true);
		}
	}
}

/* Forgets the run's time so far, as the end of a warm-up does. The counters stay as they are. */
static int begin_interval(struct aiectr_run *run)
{
	if (aiectr_reader_take(&run->reader, AIECTR_STEADY_READING) ||
	    aiectr_run_begin_time(run, false))
		return -1;
	run->stretched_ns = 0;
	run->stretched_readings = 0;
	if (run->follower)
		aiectr_follower_restart_count(run->follower);
	aiectr_wakeup_renew(run);
	return 0;
}

/* A run never forgets that it was displaced, so a new one takes its place. */
static struct aiectr_report *take_report(struct aiectr_top *top, struct slot *slot)
{
	struct aiectr_report *report;

	if (!slot->run || (top->follower && slot->run->report->duration_ns <
						    top->options.interval_ns / SHORT_DIVISOR))
		return NULL;
	report = aiectr_run_snapshot(slot->run);
	if (was_displaced(report)) {
		close_run(top, slot);
		try_run(top, slot);
	} else if (!report || begin_interval(slot->run)) {
		give_up(top, slot, true);
	}
	return report;
}

/* Of the applications that had the same partition in turn, the one that was measured longest is shown. */
static void add_application(struct aiectr_top *top, struct slot *slot)
{
	struct aiectr_report *report = take_report(top, slot);
	struct aiectr_application shown = slot->present;

	if (was_displaced(report)) {
		snprintf(shown.problem, sizeof(shown.problem),
			 "another program, such as 'aiectr run', has had the counters in this interval");
		aiectr_report_free(report);
		report = NULL;
	}
	shown.report = report;
	if (judged_ns(slot->ended.report) > judged_ns(report)) {
		shown = slot->ended;
		shown.has_ended = !is_same_application(&shown, &slot->present);
		slot->ended.report = report;
	}
	aiectr_report_free(slot->ended.report);
	slot->ended.report = NULL;

	/* Without partitions, only work shows that there is an application. */
	if (!top->follower && aiectr_application_is_idle(&shown))
		aiectr_report_free(shown.report);
	else if (shown.columns.count)
		top->overview.applications[top->overview.count++] = shown;
}

static void clear_overview(struct aiectr_overview *overview)
{
	while (overview->count)
		aiectr_report_free(overview->applications[--overview->count].report);
}

static void end_interval(struct aiectr_top *top)
{
	u64 now_ns = aiectr_clock_ns();

	clear_overview(&top->overview);
	top->overview.interval_ns = top->device->board.is_model ? top->options.interval_ns :
								  now_ns - top->begin_ns;
	top->begin_ns = now_ns;
	for_each_slot(slot, top) {
		add_application(top, slot);
		if (*slot->present.problem && slot->tries_again)
			try_run(top, slot);
	}
}

int aiectr_top_step(struct aiectr_top *top)
{
	u64 due_ns, now_ns = aiectr_clock_ns();
	bool is_due;

	if (aiectr_require(top))
		return -1;
	due_ns = top->begin_ns + top->options.interval_ns;
	sample_until(top, now_ns < due_ns ? MIN(now_ns + STEP_NS, due_ns) :
					    now_ns + top->device->board.is_model * STEP_NS);
	/* A model that is slower than the clock gets the time that it needs. */
	is_due = aiectr_clock_ns() >= due_ns &&
		 !(top->device->board.is_model && wants_readings(top, top->slots));
	if (top->device->ops->refresh && top->device->ops->refresh(top->device))
		return -1;
	if (top->follower)
		follow_applications(top, is_due);
	if (is_due)
		end_interval(top);
	return is_due;
}

const struct aiectr_overview *aiectr_top_overview(const struct aiectr_top *top)
{
	return &top->overview;
}

const char *aiectr_top_problem(const struct aiectr_top *top, size_t index)
{
	const struct aiectr_overview *overview;

	if (!top)
		return NULL;
	overview = &top->overview;
	if (*overview->problem && !index--)
		return overview->problem;
	for (size_t i = 0; i < overview->count; i++) {
		if (*overview->applications[i].problem && !index--)
			return overview->applications[i].problem;
	}
	return NULL;
}

void aiectr_top_finish(struct aiectr_top *top)
{
	if (!top)
		return;
	for_each_slot(slot, top) {
		close_run(top, slot);
		aiectr_report_free(slot->ended.report);
	}
	clear_overview(&top->overview);
	aiectr_follower_free(top->follower);
	free(top);
}
