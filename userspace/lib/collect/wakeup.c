// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The descriptor that a caller's event loop polls: a timer, and the interposer's sockets. */

#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "collect/polling.h"
#include "collect/streaming.h"
#include "collect/wakeup.h"

static int add_fd(const struct aiectr_run *run, int fd)
{
	return epoll_ctl(run->poll_fd, EPOLL_CTL_ADD, fd,
			 &(struct epoll_event){ .events = EPOLLIN });
}

/* A model's time is virtual, and a run that is over takes no reading, so neither ever sleeps. */
static u64 due_ns(const struct aiectr_run *run)
{
	if (run->over || run->device->board.is_model)
		return 0;
	return run->streams ? aiectr_run_batch_due_ns(run) : aiectr_run_due_ns(run);
}

void aiectr_wakeup_renew(struct aiectr_run *run)
{
	struct itimerspec timer = { 0 };
	int code = errno;

	if (run->poll_fd < 0)
		return;
	/* A time of zero would switch the timer off. */
	timer.it_value = aiectr_timespec(due_ns(run) + 1);
	timerfd_settime(run->timer_fd, TFD_TIMER_ABSTIME, &timer, NULL);

	/* Adding a socket again does nothing, and closing one takes it out of the set. */
	for (size_t i = 0; run->monitor && i < run->monitor->listener.count; i++)
		add_fd(run, run->monitor->listener.sockets[i].fd);
	errno = code;
}

void aiectr_wakeup_close(struct aiectr_run *run)
{
	if (run->poll_fd < 0)
		return;
	if (run->timer_fd >= 0)
		close(run->timer_fd);
	close(run->poll_fd);
	run->poll_fd = -1;
}

int aiectr_run_fd(struct aiectr_run *run)
{
	if (aiectr_require(run))
		return -1;
	if (run->poll_fd >= 0)
		return run->poll_fd;

	run->poll_fd = epoll_create1(EPOLL_CLOEXEC);
	run->timer_fd = run->poll_fd < 0 ? -1 : timerfd_create(CLOCK_BOOTTIME, TFD_CLOEXEC);
	if (run->timer_fd < 0 || add_fd(run, run->timer_fd)) {
		int code = errno;

		aiectr_wakeup_close(run);
		return aiectr_fail(code, "cannot make a descriptor to poll: %s", strerror(code));
	}
	aiectr_wakeup_renew(run);
	return run->poll_fd;
}
