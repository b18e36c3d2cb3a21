/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The stream switch's ports, by name. */
#ifndef AIECTR_METRICS_PORTS_H
#define AIECTR_METRICS_PORTS_H

#include "metrics/event_spec.h"

#define AIECTR_PORTS_TEXT_SIZE 160

/* Sets the port of @spec, whose module is known, from a name such as "mm2s0". */
int aiectr_port_parse(const char *name, struct aiectr_event_spec *spec);
struct aiectr_word aiectr_port_word(const struct aiectr_event_spec *spec);
/* What a slot must hold to watch the port of @spec. */
unsigned int aiectr_port_byte(const struct aiectr_event_spec *spec, unsigned int generation);
/* Names all the ports of @module. */
void aiectr_ports_format(unsigned int module, char *buffer, size_t size);

#endif /* AIECTR_METRICS_PORTS_H */
