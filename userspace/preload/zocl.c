// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Tracks zocl's partitions. Once an xclbin is loaded, XRT asks for its partition's file and runs
 * graphs through that, unseen by us. So the context is that file, for as long as it is open.
 */

#include <errno.h>

#include "base/clock.h"
#include "preload.h"
#include "device/amd/abi.h"

static bool opens_partition(unsigned long request)
{
	return request == ZOCL_AIE_FD || request == ZOCL_AIE_FD_BEFORE_2025;
}

static bool may_reset(unsigned long request)
{
	return request == ZOCL_AIE_RESET || request == ZOCL_AIE_RESET_BEFORE_2025 ||
	       REQUEST_CODE(request) == ZOCL_READ_AXLF ||
	       REQUEST_CODE(request) == ZOCL_CREATE_HW_CTX ||
	       REQUEST_CODE(request) == ZOCL_DESTROY_HW_CTX;
}

bool zocl_intercepts(unsigned long request)
{
	return opens_partition(request) || may_reset(request);
}

static void detach_graphs(void)
{
	int saved = errno;

	if (contexts_lock()) {
		for_each_context(context) {
			if (context->message.is_graph)
				context_detach(context);
		}
		contexts_unlock();
	}
	errno = saved;
}

/* @opened is a partition's file that @node has just handed out, or -1. */
static void attach_graphs(int node, int opened)
{
	int saved = errno;

	if (contexts_lock()) {
		if (opened >= 0)
			context_create(node, opened, 0);
		for_each_context(context) {
			if (context->message.is_graph && !context->ready)
				context_attach(context, context->fd, aiectr_clock_ns());
		}
		contexts_unlock();
	}
	errno = saved;
}

int zocl_ioctl(int fd, unsigned long request, void *argument)
{
	const struct zocl_partition *partition = argument;
	int result;

	if (may_reset(request))
		detach_graphs();
	result = real_ioctl(fd, request, argument);
	attach_graphs(fd, !result && opens_partition(request) ? partition->fd : -1);
	return result;
}
