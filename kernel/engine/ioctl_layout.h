/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Where the members of the ioctls' structures lie. It is the same on every machine, so 32-bit
 * callers need no translation. The module and the library are both built with these checks.
 * A member may take the place of padding, and a structure may grow at its end. Nothing else moves.
 */
#ifndef AIECTR_ENGINE_IOCTL_LAYOUT_H
#define AIECTR_ENGINE_IOCTL_LAYOUT_H

#include "aiectr_ioctl.h"

#define AIECTR_SIZE_IS(name, size) _Static_assert(sizeof(struct name) == (size), "released size")
#define AIECTR_OFFSET_IS(name, member, offset) \
	_Static_assert(__builtin_offsetof(struct name, member) == (offset), "released offset")

AIECTR_SIZE_IS(aiectr_ioc_info, 64);
AIECTR_OFFSET_IS(aiectr_ioc_info, generation, 0);
AIECTR_OFFSET_IS(aiectr_ioc_info, bus, 16);
AIECTR_OFFSET_IS(aiectr_ioc_info, clock_hz, 32);
AIECTR_OFFSET_IS(aiectr_ioc_info, start_column, 40);
AIECTR_OFFSET_IS(aiectr_ioc_info, columns, 42);
AIECTR_OFFSET_IS(aiectr_ioc_info, first_core_row, 44);
AIECTR_OFFSET_IS(aiectr_ioc_info, core_rows, 46);
AIECTR_OFFSET_IS(aiectr_ioc_info, flags, 48);
AIECTR_OFFSET_IS(aiectr_ioc_info, first_memtile_row, 52);
AIECTR_OFFSET_IS(aiectr_ioc_info, memtile_rows, 54);
AIECTR_OFFSET_IS(aiectr_ioc_info, padding, 56);

AIECTR_SIZE_IS(aiectr_ioc_unit, 4);
AIECTR_OFFSET_IS(aiectr_ioc_unit, module, 0);
AIECTR_OFFSET_IS(aiectr_ioc_unit, column, 1);
AIECTR_OFFSET_IS(aiectr_ioc_unit, row, 2);
AIECTR_OFFSET_IS(aiectr_ioc_unit, index, 3);

AIECTR_SIZE_IS(aiectr_ioc_pc, 16);
AIECTR_OFFSET_IS(aiectr_ioc_pc, unit, 0);
AIECTR_OFFSET_IS(aiectr_ioc_pc, pc, 4);
AIECTR_OFFSET_IS(aiectr_ioc_pc, padding, 8);

AIECTR_SIZE_IS(aiectr_ioc_counter, 56);
AIECTR_OFFSET_IS(aiectr_ioc_counter, unit, 0);
AIECTR_OFFSET_IS(aiectr_ioc_counter, start_event, 4);
AIECTR_OFFSET_IS(aiectr_ioc_counter, stop_event, 6);
AIECTR_OFFSET_IS(aiectr_ioc_counter, group_mask, 8);
AIECTR_OFFSET_IS(aiectr_ioc_counter, padding, 12);
AIECTR_OFFSET_IS(aiectr_ioc_counter, label, 24);

AIECTR_SIZE_IS(aiectr_ioc_list, 16);
AIECTR_OFFSET_IS(aiectr_ioc_list, entries, 0);
AIECTR_OFFSET_IS(aiectr_ioc_list, count, 8);
AIECTR_OFFSET_IS(aiectr_ioc_list, entry_size, 12);

AIECTR_SIZE_IS(aiectr_ioc_config, 32);
AIECTR_OFFSET_IS(aiectr_ioc_config, list, 0);
AIECTR_OFFSET_IS(aiectr_ioc_config, padding, 16);

AIECTR_SIZE_IS(aiectr_ioc_route, 24);
AIECTR_OFFSET_IS(aiectr_ioc_route, unit, 0);
AIECTR_OFFSET_IS(aiectr_ioc_route, resource, 4);
AIECTR_OFFSET_IS(aiectr_ioc_route, source, 6);
AIECTR_OFFSET_IS(aiectr_ioc_route, group_mask, 8);
AIECTR_OFFSET_IS(aiectr_ioc_route, second, 12);
AIECTR_OFFSET_IS(aiectr_ioc_route, operation, 14);
AIECTR_OFFSET_IS(aiectr_ioc_route, padding, 16);

AIECTR_SIZE_IS(aiectr_ioc_conflict, 16);
AIECTR_OFFSET_IS(aiectr_ioc_conflict, unit, 0);
AIECTR_OFFSET_IS(aiectr_ioc_conflict, resource, 4);
AIECTR_OFFSET_IS(aiectr_ioc_conflict, holder, 8);
AIECTR_OFFSET_IS(aiectr_ioc_conflict, pid, 12);

AIECTR_SIZE_IS(aiectr_ioc_start, 48);
AIECTR_OFFSET_IS(aiectr_ioc_start, flags, 0);
AIECTR_OFFSET_IS(aiectr_ioc_start, arming, 4);
AIECTR_OFFSET_IS(aiectr_ioc_start, time_ns, 8);
AIECTR_OFFSET_IS(aiectr_ioc_start, conflict, 16);
AIECTR_OFFSET_IS(aiectr_ioc_start, padding, 32);

AIECTR_SIZE_IS(aiectr_ioc_value, 16);
AIECTR_OFFSET_IS(aiectr_ioc_value, total, 0);
AIECTR_OFFSET_IS(aiectr_ioc_value, lost_intervals, 8);
AIECTR_OFFSET_IS(aiectr_ioc_value, state, 12);
AIECTR_OFFSET_IS(aiectr_ioc_value, flags, 14);

AIECTR_SIZE_IS(aiectr_ioc_read, 48);
AIECTR_OFFSET_IS(aiectr_ioc_read, list, 0);
AIECTR_OFFSET_IS(aiectr_ioc_read, begin_ns, 16);
AIECTR_OFFSET_IS(aiectr_ioc_read, end_ns, 24);
AIECTR_OFFSET_IS(aiectr_ioc_read, flags, 32);
AIECTR_OFFSET_IS(aiectr_ioc_read, padding, 36);

AIECTR_SIZE_IS(aiectr_ioc_stop, 16);
AIECTR_OFFSET_IS(aiectr_ioc_stop, padding, 0);

AIECTR_SIZE_IS(aiectr_ioc_attach, 16);
AIECTR_OFFSET_IS(aiectr_ioc_attach, fd, 0);
AIECTR_OFFSET_IS(aiectr_ioc_attach, padding, 4);

AIECTR_SIZE_IS(aiectr_ioc_ring, 48);
AIECTR_OFFSET_IS(aiectr_ioc_ring, interval_ns, 0);
AIECTR_OFFSET_IS(aiectr_ioc_ring, size, 8);
AIECTR_OFFSET_IS(aiectr_ioc_ring, capacity, 16);
AIECTR_OFFSET_IS(aiectr_ioc_ring, wakeup, 20);
AIECTR_OFFSET_IS(aiectr_ioc_ring, flags, 24);
AIECTR_OFFSET_IS(aiectr_ioc_ring, sample_size, 28);
AIECTR_OFFSET_IS(aiectr_ioc_ring, data_offset, 32);
AIECTR_OFFSET_IS(aiectr_ioc_ring, padding, 36);

AIECTR_SIZE_IS(aiectr_ring_header, 72);
AIECTR_OFFSET_IS(aiectr_ring_header, head, 0);
AIECTR_OFFSET_IS(aiectr_ring_header, padding, 4);
AIECTR_OFFSET_IS(aiectr_ring_header, interval_ns, 8);
AIECTR_OFFSET_IS(aiectr_ring_header, dropped, 16);
AIECTR_OFFSET_IS(aiectr_ring_header, missed, 24);
AIECTR_OFFSET_IS(aiectr_ring_header, reserved, 32);
AIECTR_OFFSET_IS(aiectr_ring_header, tail, 64);
AIECTR_OFFSET_IS(aiectr_ring_header, tail_padding, 68);

AIECTR_SIZE_IS(aiectr_ring_sample, 32);
AIECTR_OFFSET_IS(aiectr_ring_sample, sequence, 0);
AIECTR_OFFSET_IS(aiectr_ring_sample, begin_ns, 8);
AIECTR_OFFSET_IS(aiectr_ring_sample, end_ns, 16);
AIECTR_OFFSET_IS(aiectr_ring_sample, flags, 24);
AIECTR_OFFSET_IS(aiectr_ring_sample, padding, 28);
AIECTR_OFFSET_IS(aiectr_ring_sample, values, 32);

AIECTR_SIZE_IS(aiectr_ioc_core, 16);
AIECTR_OFFSET_IS(aiectr_ioc_core, unit, 0);
AIECTR_OFFSET_IS(aiectr_ioc_core, flags, 4);
AIECTR_OFFSET_IS(aiectr_ioc_core, status, 8);
AIECTR_OFFSET_IS(aiectr_ioc_core, pc, 12);

AIECTR_SIZE_IS(aiectr_ioc_sample_cores, 48);
AIECTR_OFFSET_IS(aiectr_ioc_sample_cores, list, 0);
AIECTR_OFFSET_IS(aiectr_ioc_sample_cores, begin_ns, 16);
AIECTR_OFFSET_IS(aiectr_ioc_sample_cores, end_ns, 24);
AIECTR_OFFSET_IS(aiectr_ioc_sample_cores, padding, 32);

#endif /* AIECTR_ENGINE_IOCTL_LAYOUT_H */
