// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Talks to amdxdna, in its VE2 and PCI flavours. */

#include <fcntl.h>
#include <sys/param.h>
#include <xf86drm.h>

#include "device/amd/tree.h"
#include "device/amd/xdna.h"
#include "engine/chip.h"

/* A buffer is filled with this byte first, to see how much of it the driver writes. */
#define UNWRITTEN 0xa5

static bool identify(struct aiectr_xdna *xdna)
{
	drmVersion *version = drmGetVersion(xdna->fd);
	bool matches = version && version->name &&
		       !strncmp(version->name, XDNA_DRIVER_PREFIX, strlen(XDNA_DRIVER_PREFIX));

	xdna->is_legacy = matches && version->version_major == 1;
	drmFreeVersion(version);
	return matches;
}

unsigned int aiectr_accel_pci_device(unsigned int number)
{
	char folder[64], id[16];

	snprintf(folder, sizeof(folder), AIECTR_ACCEL_CLASS "/accel%u/device", number);
	aiectr_read_attribute(folder, "device", id, sizeof(id));
	return strtoul(id, NULL, 16);
}

int aiectr_xdna_open(unsigned int number, struct aiectr_xdna *xdna)
{
	char path[64];

	snprintf(path, sizeof(path), "/dev/accel/accel%u", number);
	xdna->fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
	if (xdna->fd < 0)
		return aiectr_fail(errno, "%s: %s%s", path, strerror(errno),
				   errno == ENOENT ? ". Is amdxdna loaded?" : "");
	if (!identify(xdna)) {
		aiectr_xdna_close(xdna);
		return aiectr_fail(ENODEV, "%s is not a device of amdxdna", path);
	}

	xdna->pci_device = aiectr_accel_pci_device(number);
	return 0;
}

int aiectr_xdna_open_first(struct aiectr_xdna *xdna)
{
	int code = ENODEV;

	for (unsigned int number = 0; number < AIECTR_MAX_ACCELS; number++) {
		if (!aiectr_xdna_open(number, xdna))
			return 0;
		code = errno == EACCES ? EACCES : code;
	}
	return aiectr_fail(code, "no device of amdxdna can be opened");
}

void aiectr_xdna_close(struct aiectr_xdna *xdna)
{
	if (xdna->fd >= 0)
		close(xdna->fd);
	xdna->fd = -1;
}

int aiectr_xdna_info(const struct aiectr_xdna *xdna, u32 param, void *buffer, u32 size)
{
	struct xdna_info info = { .param = param, .size = size, .buffer = (uintptr_t)buffer };

	return drmIoctl(xdna->fd, XDNA_GET_INFO, &info);
}

int aiectr_xdna_metadata(const struct aiectr_xdna *xdna, struct xdna_metadata *metadata)
{
	*metadata = (struct xdna_metadata){ 0 };
	return aiectr_xdna_info(xdna, XDNA_INFO_METADATA, metadata, sizeof(*metadata));
}

u64 aiectr_xdna_clock_hz(const struct aiectr_xdna *xdna)
{
	struct xdna_clock clocks[2] = { 0 };

	/* On PCI, the first clock is the management processor's. */
	if (aiectr_xdna_info(xdna, XDNA_INFO_CLOCKS, clocks, sizeof(clocks)))
		return 0;
	return clocks[xdna->pci_device ? 1 : 0].mhz * 1000000ULL;
}

/* VE2's driver ignores the element size that we ask for, so infer it from the bytes written. */
static size_t find_stride(size_t written, u32 count)
{
	bool too_long = written > count * sizeof(struct xdna_context) &&
			written <= count * XDNA_NAMED_CONTEXT_SIZE;

	return too_long || written % sizeof(struct xdna_context) ? XDNA_NAMED_CONTEXT_SIZE :
								   sizeof(struct xdna_context);
}

int aiectr_xdna_contexts(const struct aiectr_xdna *xdna,
			 struct aiectr_context contexts[AIECTR_MAX_CONTEXTS])
{
	u8 buffer[AIECTR_MAX_CONTEXTS * XDNA_NAMED_CONTEXT_SIZE];
	struct xdna_array array = {
		.param = XDNA_ARRAY_CONTEXTS,
		.element_size = XDNA_NAMED_CONTEXT_SIZE,
		.count = AIECTR_MAX_CONTEXTS,
		.buffer = (uintptr_t)buffer,
	};
	size_t written = sizeof(buffer), stride, size;
	struct xdna_context entry = { 0 };
	bool is_short;
	int count = 0;

	memset(buffer, UNWRITTEN, sizeof(buffer));
	/* The first mainline drivers lack GET_ARRAY. */
	is_short = drmIoctl(xdna->fd, XDNA_GET_ARRAY, &array);
	if (is_short && (!xdna->pci_device ||
			 aiectr_xdna_info(xdna, XDNA_INFO_CONTEXTS, buffer, sizeof(buffer))))
		return -1;
	while (written && buffer[written - 1] == UNWRITTEN)
		written--;
	stride = is_short ? XDNA_SHORT_CONTEXT_SIZE : find_stride(written, array.count);
	size = MIN(stride, sizeof(entry));

	for (size_t at = 0; at + size <= written && count < AIECTR_MAX_CONTEXTS; at += stride) {
		memcpy(&entry, buffer + at, size);
		if (entry.pid > 0 && entry.columns)
			contexts[count++] = (struct aiectr_context){
				.pid = (pid_t)entry.pid,
				.handle = entry.handle,
				.columns = { .first = entry.first_column, .count = entry.columns },
				.active = entry.active,
				.submitted = entry.submitted,
				.completed = entry.completed,
			};
	}
	return count;
}

static int get_array(const struct aiectr_xdna *xdna, u32 param, void *buffer, u32 size, u32 count)
{
	struct xdna_array array = {
		.param = param, .element_size = size, .count = count, .buffer = (uintptr_t)buffer
	};

	return drmIoctl(xdna->fd, XDNA_GET_ARRAY, &array);
}

#define TILE_ACCESS_SIZE (sizeof(struct xdna_tile) + sizeof(u32))

/* VE2 wants the data before the descriptor, and PCI after it. */
static void pack_access(const struct aiectr_xdna *xdna, const struct aiectr_context *context,
			u32 address, u32 value, u8 *buffer)
{
	const struct xdna_tile tile = {
		.pid = context->pid,
		.handle = context->handle,
		.column = address >> AIECTR_COLUMN_SHIFT,
		.row = (address >> AIECTR_ROW_SHIFT) % AIECTR_MAX_ROWS,
		.offset = address % BIT(AIECTR_ROW_SHIFT),
		.size = sizeof(value),
	};

	memcpy(buffer + (xdna->pci_device ? 0 : sizeof(value)), &tile, sizeof(tile));
	memcpy(buffer + (xdna->pci_device ? sizeof(tile) : 0), &value, sizeof(value));
}

/*
 * Every VE2 driver that lists its contexts has tile access. A PCI driver without GET_ARRAY has
 * none. The newer PCI driver is probed with a read that has bad padding: it checks its firmware
 * first, and then refuses the read without logging. The legacy PCI driver cannot be probed, because
 * it logs every refusal and asks its firmware only for a real context.
 */
bool aiectr_xdna_lacks_tile_access(const struct aiectr_xdna *xdna)
{
	const struct xdna_tile tile = { .size = sizeof(u32), .padding = { 1 } };
	u8 buffer[TILE_ACCESS_SIZE] = { 0 };
	struct xdna_context contexts[AIECTR_MAX_CONTEXTS];

	memcpy(buffer, &tile, sizeof(tile));
	if (!xdna->pci_device)
		return false;
	if (get_array(xdna, XDNA_ARRAY_CONTEXTS, contexts, sizeof(*contexts), ARRAY_SIZE(contexts)))
		return true;
	return !xdna->is_legacy &&
	       get_array(xdna, XDNA_ARRAY_TILE_READ, buffer, sizeof(buffer), 1) &&
	       errno == EOPNOTSUPP;
}

int aiectr_xdna_read(const struct aiectr_xdna *xdna, const struct aiectr_context *context,
		     u32 address, u32 *value)
{
	u8 buffer[TILE_ACCESS_SIZE];

	pack_access(xdna, context, address, 0, buffer);
	if (get_array(xdna, XDNA_ARRAY_TILE_READ, buffer, sizeof(buffer), 1))
		return -1;
	/* Both flavours leave the value at the start. */
	memcpy(value, buffer, sizeof(*value));
	return 0;
}

int aiectr_xdna_write(const struct aiectr_xdna *xdna, const struct aiectr_context *context,
		      u32 address, u32 value)
{
	u8 buffer[TILE_ACCESS_SIZE];
	struct xdna_info info = { .param = XDNA_STATE_TILE_WRITE,
				  .size = sizeof(buffer),
				  .buffer = (uintptr_t)buffer };

	pack_access(xdna, context, address, value, buffer);
	return drmIoctl(xdna->fd, XDNA_SET_STATE, &info);
}
