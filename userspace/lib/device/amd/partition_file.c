// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Takes a partition's file from the process that owns it. /dev/aie0 could list the files of all
 * partitions, but that crashes the kernel if any of them comes or goes at the same moment.
 */

#include <sys/stat.h>
#include <xf86drm.h>

#include "device/amd/partition_file.h"

/**
 * struct search - a search through the descriptors of a context's process
 * @xdna: our own node of amdxdna
 * @context: the context
 * @pidfd: the context's process
 * @fd: the partition's file, once it has been found
 * @error: the errno to report if it is not found
 */
struct search {
	const struct aiectr_xdna *xdna;
	const struct aiectr_context *context;
	int pidfd;
	int fd;
	int error;
};

static int fd_of_link(const char *link)
{
	return (int)strtol(strrchr(link, '/') + 1, NULL, 10);
}

static int copy_fd(struct search *search, const char *link)
{
	int fd = (int)syscall(SYS_pidfd_getfd, search->pidfd, fd_of_link(link), 0);

	if (fd < 0 && errno != EBADF)
		search->error = errno;
	return fd;
}

/* The process may have reused a descriptor's number at any moment, so the result is checked. */
static bool keep_if_wanted(struct search *search, int fd)
{
	if (fd < 0)
		return false;
	if (aiectr_partition_column(fd) == search->context->columns.first)
		search->fd = fd;
	else
		close(fd);
	return search->fd >= 0;
}

static bool take_open_file(const char *link, void *data)
{
	struct search *search = data;
	u32 first_column = search->context->columns.first;

	return aiectr_links_to_partition(link, &first_column) &&
	       keep_if_wanted(search, copy_fd(search, link));
}

static bool is_our_node(const struct search *search, const struct stat *status)
{
	struct stat ours;

	return S_ISCHR(status->st_mode) && !fstat(search->xdna->fd, &ours) &&
	       ours.st_rdev == status->st_rdev;
}

/*
 * The driver hands the file out only through the descriptor that made the context. When the process
 * that opened that descriptor closes a copy of it, all its contexts are destroyed. So a descriptor
 * of our own process is used directly, and never copied.
 */
static bool ask_driver(const char *link, void *data)
{
	struct search *search = data;
	bool is_own = search->context->pid == getpid();
	int node, fd = -1;
	struct xdna_array array = xdna_partition_request(search->context->handle, &fd);
	struct stat status;

	if (stat(link, &status) || !is_our_node(search, &status) ||
	    (is_own && fd_of_link(link) == search->xdna->fd))
		return false;
	node = is_own ? fd_of_link(link) : copy_fd(search, link);
	if (node < 0)
		return false;
	if (!fstat(node, &status) && is_our_node(search, &status) &&
	    drmIoctl(node, XDNA_GET_ARRAY, &array) && errno != EINVAL)
		search->error = errno;
	if (!is_own)
		close(node);
	return keep_if_wanted(search, fd);
}

static int explain(const struct aiectr_context *context, int code)
{
	if (code == EPERM || code == EACCES)
		return aiectr_fail(
			EPERM,
			"attaching to process %d takes the right to ptrace it: be root, or have CAP_SYS_PTRACE, or be its user where kernel.yama.ptrace_scope is 0. " AIECTR_RUN_INSTEAD,
			context->pid);
	if (code == EOPNOTSUPP)
		return aiectr_fail(code, "cannot attach to process %d: " AIECTR_NO_PARTITION_FD,
				   context->pid);
	return aiectr_fail(code, "cannot take the partition of process %d: %s. " AIECTR_RUN_INSTEAD,
			   context->pid, strerror(code));
}

int aiectr_partition_open(const struct aiectr_xdna *xdna, const struct aiectr_context *context)
{
	struct search search = { .xdna = xdna, .context = context, .fd = -1, .error = ESRCH };
	char folder[32];

	search.pidfd = (int)syscall(SYS_pidfd_open, context->pid, 0);
	if (search.pidfd < 0)
		return explain(context, errno);

	snprintf(folder, sizeof(folder), "/proc/%d/fd", context->pid);
	if (aiectr_find_fd(folder, take_open_file, &search) < 0 && errno != ENOENT)
		search.error = errno;
	/* On PCI there is no such file, and closing a copy of the node may destroy the contexts. */
	if (search.fd < 0 && !xdna->pci_device)
		aiectr_find_fd(folder, ask_driver, &search);
	close(search.pidfd);
	return search.fd >= 0 ? search.fd : explain(context, search.error);
}
