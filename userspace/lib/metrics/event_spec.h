/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * An event as users write it: [MODULE.]NAME[:KEY=VALUE]..., where KEY is port, channel or mask.
 * It is parsed before there is a device, and resolved once the generation is known.
 */
#ifndef AIECTR_METRICS_EVENT_SPEC_H
#define AIECTR_METRICS_EVENT_SPEC_H

#include "aiectr_ioctl.h"
#include "metrics/ports.h"

/* The planner is to allocate the port slot or the DMA selector. */
#define AIECTR_ANY_SLOT (-1)

/* What must be selected in a register before the event means anything. */
enum aiectr_event_selects {
	AIECTR_SELECTS_NOTHING,
	/* One of the module's 8 port slots. */
	AIECTR_SELECTS_PORT,
	/* One of a memory tile's 2 DMA selectors of that direction. */
	AIECTR_SELECTS_S2MM,
	AIECTR_SELECTS_MM2S,
};

/**
 * struct aiectr_event_spec - an event of some generation; it holds no pointer to be freed
 * @text: in full and in one canonical form, for reports; two specs are the same if their texts are
 * @label: a sysfs label for it, if no set gives one; specs that differ may have the same
 * @name: as in the event tables, with 0 for its slot or selector
 * @module: an enum aiectr_ioc_module
 * @selects: whether it needs a slot or a selector
 * @slot: the slot that its name asks for, or AIECTR_ANY_SLOT
 * @port: the port of a port event
 * @channel: the channel of a memory tile's DMA event
 * @mask: the members of a group event; 0 if none were given
 */
struct aiectr_event_spec {
	char text[96];
	char label[AIECTR_LABEL_SIZE];
	const char *name;
	unsigned int module;
	enum aiectr_event_selects selects;
	int slot;
	struct aiectr_port port;
	unsigned int channel;
	u32 mask;
};

/**
 * struct aiectr_event - an event of one generation
 * @module: an enum aiectr_ioc_module
 * @number: its number in slot or selector 0, even if @slot is another; see aiectr_event_in_slot()
 * @selects: whether it needs a slot or a selector
 * @slot: the slot that it must have, or AIECTR_ANY_SLOT
 * @stride: by how much its number grows with the slot
 * @selection: what the slot must hold: the port's byte, or the DMA channel
 * @group_mask: for a group that has a mask register, its members; else 0
 * @doubt: why it may never fire on this generation, as a warning; or NULL
 */
struct aiectr_event {
	unsigned int module;
	unsigned int number;
	enum aiectr_event_selects selects;
	int slot;
	unsigned int stride;
	unsigned int selection;
	u32 group_mask;
	const char *doubt;
};

/* 0 if there is no such module. */
unsigned int aiectr_module_named(const char *name);

/* Refuses what no generation has, and suggests the nearest name. */
int aiectr_event_spec_parse(const char *text, struct aiectr_event_spec *spec);
/* Refuses, by name, an event or a mask that @generation lacks. */
int aiectr_event_spec_resolve(const struct aiectr_event_spec *spec, unsigned int generation,
			      struct aiectr_event *event);

static inline unsigned int aiectr_event_in_slot(const struct aiectr_event *event, unsigned int slot)
{
	return event->number + slot * event->stride;
}

#endif /* AIECTR_METRICS_EVENT_SPEC_H */
