/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The calls to amdxdna that several test programs make, as XRT's shims make them. */
#ifndef AIECTR_TESTS_XDNA_H
#define AIECTR_TESTS_XDNA_H

#include <err.h>
#include <errno.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "sim/abi.h"

#define COMMAND_BUFFER_SIZE 4096

struct command_buffer {
	uint32_t handle;
	void *packet;
};

/* Exits on failure. A call that succeeds must leave errno alone. */
static inline void must_call(int fd, unsigned long request, void *argument, const char *job)
{
	int ret;

	do {
		errno = EDOM;
		ret = ioctl(fd, request, argument);
	} while (ret && errno == EINTR);
	if (ret || errno != EDOM)
		err(1, "%s gave %d", job, ret);
}

/* Returns a context with a handle of zero on failure. */
static inline struct sim_xdna_create xdna_create_context(int fd, uint32_t column, uint32_t columns)
{
	struct sim_xdna_metadata array = { 0 };
	struct sim_xdna_info info = { SIM_XDNA_METADATA, sizeof(array), (uintptr_t)&array };
	struct sim_xdna_qos qos = { .first_column = column };
	struct sim_xdna_create context = { .qos = (uintptr_t)&qos };

	must_call(fd, SIM_XDNA_GET_INFO, &info, "asking for the array's size");
	/* Only the PCI driver gives the first row. */
	context.tiles = array.core.first_row ? columns * array.core.rows : columns;
	return ioctl(fd, SIM_XDNA_CREATE_HWCTX, &context) ? (struct sim_xdna_create){ 0 } : context;
}

static inline struct command_buffer xdna_create_buffer(int fd)
{
	struct sim_xdna_create_bo buffer = { .size = COMMAND_BUFFER_SIZE,
					     .type = SIM_BUFFER_COMMAND };
	struct sim_xdna_bo_info info = { 0 };
	void *packet;

	must_call(fd, SIM_XDNA_CREATE_BO, &buffer, "creating a buffer");
	info.handle = buffer.handle;
	must_call(fd, SIM_XDNA_GET_BO_INFO, &info, "asking for a buffer's offset");
	packet = mmap(NULL, COMMAND_BUFFER_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd,
		      (off_t)info.map_offset);
	if (packet == MAP_FAILED)
		err(1, "mapping a buffer");
	return (struct command_buffer){ buffer.handle, packet };
}

/* @size is that of the whole packet, in bytes. */
static inline uint32_t xdna_header(uint32_t opcode, size_t size)
{
	return opcode << SIM_OPCODE_SHIFT | (size / 4 - 1) << SIM_WORDS_SHIFT | SIM_STATE_NEW;
}

static inline void xdna_write_run(const struct command_buffer *buffer, uint64_t length_ns)
{
	struct sim_run_packet *run = buffer->packet;

	run->header = xdna_header(SIM_OPCODE_START_DPU, sizeof(*run));
	run->length_ns = length_ns;
}

/* Returns the sequence number to wait for. */
static inline uint64_t xdna_submit(int fd, uint32_t context, const struct command_buffer *buffer)
{
	struct sim_xdna_exec exec = { .handle = context,
				      .buffer = buffer->handle,
				      .buffer_count = 1 };

	must_call(fd, SIM_XDNA_EXEC_CMD, &exec, "submitting");
	return exec.sequence;
}

#endif /* AIECTR_TESTS_XDNA_H */
