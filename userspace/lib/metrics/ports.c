// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An MM2S channel and the trace enter the switch on slave ports; an S2MM channel leaves on a master. */

#include "engine/chip.h"
#include "engine/events.h"
#include "metrics/ports.h"
#include "metrics/words.h"

static const char *const kinds[] = {
	[AIECTR_MM2S_PORT] = "mm2s",	 [AIECTR_S2MM_PORT] = "s2mm",
	[AIECTR_TRACE_PORT] = "trace",	 [AIECTR_SLAVE_PORT] = "slave",
	[AIECTR_MASTER_PORT] = "master",
};

struct ports {
	u8 count;
	u8 index[AIECTR_MEMTILE_CHANNELS];
};

/* A core tile's trace0 is its core's, and trace1 its memory module's. */
static const struct ports named_ports[AIECTR_MODULES][AIECTR_SLAVE_PORT] = {
	[AIECTR_MODULE_CORE] = {
		[AIECTR_MM2S_PORT] = { .count = 2, .index = { 1, 2 } },
		[AIECTR_S2MM_PORT] = { .count = 2, .index = { 1, 2 } },
		[AIECTR_TRACE_PORT] = { .count = 2, .index = { 23, 24 } },
	},
	[AIECTR_MODULE_MEMTILE] = {
		[AIECTR_MM2S_PORT] = { .count = 6, .index = { 0, 1, 2, 3, 4, 5 } },
		[AIECTR_S2MM_PORT] = { .count = 6, .index = { 0, 1, 2, 3, 4, 5 } },
		[AIECTR_TRACE_PORT] = { .count = 1, .index = { 17 } },
	},
	[AIECTR_MODULE_SHIM] = {
		[AIECTR_MM2S_PORT] = { .count = 2, .index = { 5, 9 } },
		[AIECTR_S2MM_PORT] = { .count = 2, .index = { 4, 5 } },
		[AIECTR_TRACE_PORT] = { .count = 1, .index = { 22 } },
	},
};

/* The shim's S2MM ports are the only ones that differ between the generations. */
static const struct ports aie2ps_shim_s2mm = { .count = 2, .index = { 3, 5 } };

/* A slot has five bits for the index. */
static unsigned int port_count(unsigned int module, enum aiectr_port_kind kind)
{
	return kind >= AIECTR_SLAVE_PORT ? AIECTR_PORT_MASTER : named_ports[module][kind].count;
}

void aiectr_ports_format(unsigned int module, char *buffer, size_t size)
{
	*buffer = '\0';
	for (unsigned int kind = AIECTR_MM2S_PORT; kind < ARRAY_SIZE(kinds); kind++) {
		unsigned int last = port_count(module, kind) - 1;

		aiectr_text_append(buffer, size, "%s%s0", *buffer ? ", " : "", kinds[kind]);
		if (last)
			aiectr_text_append(buffer, size, "%s%s%u", last == 1 ? ", " : " to ",
					   kinds[kind], last);
	}
}

int aiectr_port_parse(const char *name, unsigned int module, struct aiectr_port *port)
{
	char all[AIECTR_PORTS_TEXT_SIZE];

	for (unsigned int kind = AIECTR_MM2S_PORT; kind < ARRAY_SIZE(kinds); kind++) {
		size_t length = strlen(kinds[kind]);

		if (!strncmp(name, kinds[kind], length) &&
		    aiectr_is_decimal(name + length, &port->number) &&
		    port->number < port_count(module, kind)) {
			port->kind = kind;
			return 0;
		}
	}
	aiectr_ports_format(module, all, sizeof(all));
	return aiectr_bad_input("a %s has no port '%s'; expected one of %s",
				aiectr_module_name(module), name, all);
}

struct aiectr_word aiectr_port_word(struct aiectr_port port)
{
	return aiectr_word_of("%s%u", kinds[port.kind], port.number);
}

unsigned int aiectr_port_byte(struct aiectr_port port, unsigned int module, unsigned int generation)
{
	enum aiectr_port_kind kind = port.kind;
	bool is_master = kind == AIECTR_S2MM_PORT || kind == AIECTR_MASTER_PORT;
	unsigned int side = is_master ? AIECTR_PORT_MASTER : 0;

	if (kind >= AIECTR_SLAVE_PORT)
		return side | port.number;
	if (generation == AIECTR_AIE2PS && module == AIECTR_MODULE_SHIM && side)
		return side | aie2ps_shim_s2mm.index[port.number];
	return side | named_ports[module][kind].index[port.number];
}
