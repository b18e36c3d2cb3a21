/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_PRELOAD_H
#define AIECTR_PRELOAD_H

/*
 * The interposer runs inside the application. It prints nothing, allocates nothing and preserves
 * errno. It reports failures to the measuring aiectr process, here called the run.
 */

#include <sys/types.h>

#include "collect/protocol.h"

#define EXPORTED __attribute__((visibility("default")))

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
 * struct context - a hardware context of the application, from its creation to its end
 * @used: the slot is taken; this, @node and @fd are read without the lock
 * @node: the descriptor of the driver's node that created the context
 * @fd: as @node, or under zocl the partition's file; the context ends when either is closed
 * @syncobj: what newer applications wait on
 * @submissions: the submissions that have not completed, roughly from the oldest
 * @submission_count: how many there are
 * @next_sequence: the sequence number that the driver gives to the next command
 * @wanted: the run measures it
 * @warmup: how many of its commands are warm-up; zero once the run has been told of their end
 * @ready: the run has been told that it is on the array
 * @retry_ns: when to try attaching again, if another partition was being measured; else zero
 * @attachment: our device, attached to its partition. It closes with the process, however that ends
 * @message: the state that is sent to the run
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
	uint64_t warmup;
	bool ready;
	uint64_t retry_ns;
	struct own_fd attachment;
	struct aiectr_message message;
};

#define for_each_context(context)                                                              \
	for (struct context *context = contexts; context < contexts + MAX_CONTEXTS; context++) \
		if (context->used)

/* hooks.c: libc's own functions */
int real_ioctl(int fd, unsigned long request, void *argument);
int real_close(int fd);

/* own_fd.c */
void own_fd_take(struct own_fd *own, int fd);
/* Returns -1 if there is no descriptor, or the application has closed it. */
int own_fd_get(struct own_fd *own);
void own_fd_close(struct own_fd *own);

/* link.c; all but the first two need the lock */
bool link_init(void);
/* The device to attach. It is empty on the accel bus, where the run attaches. */
const char *link_device(void);
int link_socket(void);
void link_close(void);
void link_send(struct aiectr_message *message, enum aiectr_message_kind kind);
/* Sends a message and waits for the answer, which is all zeros after a failure. */
struct aiectr_answer link_request(struct aiectr_message *message, enum aiectr_message_kind kind);

/* contexts.c; all but the first four need the lock */
extern struct context contexts[MAX_CONTEXTS];
void contexts_init(void);
/* Returns false where the table must not be touched, as in a child of vfork(). */
bool contexts_lock(void);
void contexts_unlock(void);
/* Ends the contexts that go with @fd; with -1, all. */
void contexts_end_with(int fd);
struct context *context_find(int fd, uint32_t handle);
struct context *context_create(int node, int fd, uint32_t handle);
/* Attaches to @partition, which is -1 with errno set if it could not be had, and tells the run. */
void context_attach(struct context *context, int partition, uint64_t since_ns);
void context_detach(struct context *context);
void context_end(struct context *context);
void contexts_detach_all(void);

/* submissions.c; all but the first need the lock */
bool is_readable(const uint32_t *word);
void submissions_add(struct context *context, const struct xdna_exec *exec);
/* Completes the submissions up to @sequence. Returns whether there were any. */
bool submissions_complete(struct context *context, uint64_t sequence);
/* Completes the submissions whose buffers say that they are done. */
void submissions_poll(struct context *context);
/* Completes the submissions up to the one that had @buffer. */
void submissions_reuse(struct context *context, uint32_t buffer);

/* opened.c; it needs the lock */
/* Tells the run, once, which xclbin or ELF file has been opened, and waits for it to be read. */
void opened_report(void);

/* watcher.c */
void watcher_start(void);

/* amdxdna.c and zocl.c; each makes the call, and returns its result and errno */
bool xdna_intercepts(unsigned long request);
int xdna_ioctl(int fd, unsigned long request, void *argument);
bool zocl_intercepts(unsigned long request);
int zocl_ioctl(int fd, unsigned long request, void *argument);

#endif
