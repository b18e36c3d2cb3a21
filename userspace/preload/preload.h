/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PRELOAD_H
#define AIECTR_PRELOAD_H

/*
 * The interposer lives in somebody else's process. It prints nothing, allocates nothing, keeps
 * errno, and gives up quietly: whatever goes wrong, the run reports it.
 */

#include <sys/types.h>

#include "collect/protocol.h"

#define MAX_CONTEXTS	64
#define MAX_SUBMISSIONS 64

/* A descriptor of ours. The application may close it unseen, and reuse the number. */
struct own_fd {
	int fd;
	dev_t device;
	ino_t inode;
};

/**
 * struct submission - one EXEC_CMD that is not known to have completed
 * @sequence: the number that the driver returned, by which the application waits
 * @commands: one, or the length of a runlist
 * @buffer: the driver's handle of the command's buffer
 * @header: the first word of that buffer, which the application may unmap at any time; or NULL
 * @completed_header: what that word reads once the command is done
 */
struct submission {
	uint64_t sequence;
	uint32_t commands;
	uint32_t buffer;
	uint32_t completed_header;
	const uint32_t *header;
};

/**
 * struct context - one of the application's, from its creation to its end
 * @used: the slot is taken; this, @node and @fd are read without the lock
 * @node: the driver's descriptor that made it
 * @fd: the same, or under zocl the partition's file; it ends when either is closed
 * @syncobj: what newer applications wait on
 * @submissions: those in flight, roughly from the oldest
 * @submission_count: how many there are
 * @next_sequence: the sequence number that the driver gives to the next command
 * @wanted: the run measures it
 * @ready: the run has been told that it is on the array
 * @retry_ns: when to try again, if another partition was being measured; else zero
 * @attachment: our device, attached to its partition. It closes with the process, however that ends
 * @message: what the run is told of it
 */
struct context {
	_Atomic bool used;
	_Atomic int node;
	_Atomic int fd;
	uint32_t syncobj;
	struct submission submissions[MAX_SUBMISSIONS];
	unsigned int submission_count;
	uint64_t next_sequence;
	bool wanted;
	bool ready;
	uint64_t retry_ns;
	struct own_fd attachment;
	struct aiectr_message message;
};

#define for_each_context(context)                                                              \
	for (struct context *context = contexts; context < contexts + MAX_CONTEXTS; context++) \
		if (context->used)

/* hooks.c: the functions that ours stand in front of */
int real_ioctl(int fd, unsigned long request, void *argument);
int real_close(int fd);

/* own_fd.c */
void own_fd_take(struct own_fd *own, int fd);
/* -1 if there is none, or it is ours no longer. */
int own_fd_get(struct own_fd *own);
void own_fd_close(struct own_fd *own);

/* link.c; all but the first two need the lock */
bool link_begin(void);
/* Empty if the run reaches the tiles by itself. */
const char *link_device(void);
int link_socket(void);
void link_close(void);
void link_tell(struct aiectr_message *message, enum aiectr_message_kind kind);
/* All zeros if there is no answer. */
struct aiectr_answer link_ask(struct aiectr_message *message, enum aiectr_message_kind kind);

/* contexts.c; all but the first four need the lock */
extern struct context contexts[MAX_CONTEXTS];
void contexts_begin(void);
/* False where nothing may be done, as in a child of vfork(). */
bool contexts_lock(void);
void contexts_unlock(void);
/* Ends the contexts that go with @fd; with -1, all. */
void contexts_end_with(int fd);
struct context *context_find(int fd, uint32_t handle);
struct context *context_create(int node, int fd, uint32_t handle);
/* Attaches to @partition, which is -1 with errno set if it could not be had, and tells the run. */
void context_arrive(struct context *context, int partition, uint64_t since_ns);
void context_leave(struct context *context);
void context_end(struct context *context);
void contexts_abandon(void);

/* submissions.c; all but the first need the lock */
bool is_readable(const uint32_t *word);
void submissions_add(struct context *context, const struct xdna_exec *exec);
/* Completes all up to @sequence. Returns whether there were any. */
bool submissions_complete(struct context *context, uint64_t sequence);
/* Completes those whose buffers say that they are done. */
void submissions_poll(struct context *context);

/* watcher.c */
void watcher_start(void);

/* amdxdna.c and zocl.c; each makes the call, and returns its result and errno */
bool xdna_watches(unsigned long request);
int xdna_ioctl(int fd, unsigned long request, void *argument);
bool zocl_watches(unsigned long request);
int zocl_ioctl(int fd, unsigned long request, void *argument);

#endif
