/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The names of the events. A module is an enum aiectr_ioc_module. */
#ifndef AIECTR_EVENTS_H
#define AIECTR_EVENTS_H

#include "compat.h"

/* Every event's number is below this. */
#define AIECTR_EVENT_NUMBERS 256

/* NULL if that module of that generation has no such event. */
const char *aiectr_event_name(unsigned int vendor_generation, unsigned int module,
			      unsigned int number);
/* -1 if it has none. */
int aiectr_event_number(unsigned int vendor_generation, unsigned int module, const char *name);
/* "core", "memory", "memtile" or "shim"; NULL for a number that is no module. */
const char *aiectr_module_name(unsigned int module);

#endif /* AIECTR_EVENTS_H */
