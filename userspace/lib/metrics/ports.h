/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The stream switch's ports, by name. */
#ifndef AIECTR_METRICS_PORTS_H
#define AIECTR_METRICS_PORTS_H

#include "base/text.h"

#define AIECTR_PORTS_TEXT_SIZE 160

enum aiectr_port_kind {
	AIECTR_MM2S_PORT = 1,
	AIECTR_S2MM_PORT,
	AIECTR_TRACE_PORT,
	AIECTR_SLAVE_PORT,
	AIECTR_MASTER_PORT,
};

struct aiectr_port {
	/* The kind is 0 if there is no port. */
	enum aiectr_port_kind kind;
	unsigned int number;
};

/* @name is such as "mm2s0". */
int aiectr_port_parse(const char *name, unsigned int module, struct aiectr_port *port);
struct aiectr_word aiectr_port_word(struct aiectr_port port);
/* The value with which a port slot selects @port. */
unsigned int aiectr_port_byte(struct aiectr_port port, unsigned int module, unsigned int generation);
/* Names all the ports of @module. */
void aiectr_ports_format(unsigned int module, char *buffer, size_t size);

#endif /* AIECTR_METRICS_PORTS_H */
