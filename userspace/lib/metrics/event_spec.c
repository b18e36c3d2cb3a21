// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>

#include "engine/events.h"
#include "metrics/event_meanings.h"
#include "metrics/event_spec.h"
#include "metrics/generations.h"
#include "metrics/words.h"

#define MAX_SPEC 200
/*
 * The default mask of group_stall. Its reset mask includes "active" and "disabled", and so would
 * count every cycle.
 */
#define FOUR_STALLS 0xfU

unsigned int aiectr_module_named(const char *name)
{
	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		if (!strcmp(aiectr_module_name(module), name))
			return module;
	}
	return 0;
}

static void take_event(const struct aiectr_chip *chip, unsigned int number,
		       struct aiectr_event_spec *spec)
{
	int port_slot = aiectr_event_port_slot(&chip->modules[spec->module], number);
	int selector = aiectr_event_dma_selector(&chip->modules[spec->module], number);

	if (port_slot >= 0) {
		spec->selects = AIECTR_SELECTS_PORT;
		spec->slot = port_slot;
		number -= port_slot * AIECTR_EVENTS_PER_PORT;
	} else if (selector >= 0) {
		spec->selects = selector < 2 ? AIECTR_SELECTS_S2MM : AIECTR_SELECTS_MM2S;
		spec->slot = selector % 2;
		number -= spec->slot;
	}
	spec->name = aiectr_event_name(chip->vendor_generation, spec->module, number);
}

static bool find_listed(const char *name, struct aiectr_event_spec *spec)
{
	aiectr_for_each_chip(chip) {
		int number = aiectr_event_number(chip->vendor_generation, spec->module, name);

		if (number >= 0) {
			take_event(chip, number, spec);
			return true;
		}
	}
	return false;
}

/* Where "selN_" stands in the name of a memory tile's DMA event. */
#define SELECTOR_AT	((int)sizeof("dma_s2mm_") - 1)
#define SELECTOR_LENGTH ((int)sizeof("sel0_") - 1)

static bool find_name(const char *name, struct aiectr_event_spec *spec)
{
	char listed[MAX_SPEC + 8];

	if (find_listed(name, spec))
		return true;
	if (aiectr_starts_with(name, "port_"))
		snprintf(listed, sizeof(listed), "%s_0", name);
	else if (strlen(name) > SELECTOR_AT)
		snprintf(listed, sizeof(listed), "%.*ssel0_%s", SELECTOR_AT, name,
			 name + SELECTOR_AT);
	else
		return false;
	if (!find_listed(listed, spec))
		return false;
	spec->slot = AIECTR_ANY_SLOT;
	return true;
}

/* The event's name for users. It includes the slot only if @spec asks for a certain one. */
static struct aiectr_word name_word(const struct aiectr_event_spec *spec)
{
	const char *name = spec->name;
	bool fixed = spec->slot != AIECTR_ANY_SLOT;

	if (spec->selects == AIECTR_SELECTS_NOTHING)
		return aiectr_word_of("%s", name);
	if (spec->selects == AIECTR_SELECTS_PORT)
		return aiectr_word_of("%.*s%s", (int)(strlen(name) - strlen("_0")), name,
				      fixed ? aiectr_word_of("_%d", spec->slot).text : "");
	return aiectr_word_of("%.*s%s%s", SELECTOR_AT, name,
			      fixed ? aiectr_word_of("sel%d_", spec->slot).text : "",
			      name + SELECTOR_AT + SELECTOR_LENGTH);
}

static void offer_module(struct aiectr_nearest *nearest, const struct aiectr_chip *chip,
			 unsigned int module)
{
	for (unsigned int number = 0; number < AIECTR_EVENT_NUMBERS; number++) {
		struct aiectr_event_spec spec = { .module = module };
		char shown[sizeof(nearest->best)];

		if (!aiectr_event_name(chip->vendor_generation, module, number))
			continue;
		take_event(chip, number, &spec);
		spec.slot = AIECTR_ANY_SLOT;
		snprintf(shown, sizeof(shown), "%s.%s", aiectr_module_name(module),
			 name_word(&spec).text);
		aiectr_nearest_offer(nearest, name_word(&spec).text, shown);
	}
}

static int unknown_name(const char *name, unsigned int module)
{
	struct aiectr_nearest nearest = { .wanted = name };
	const char *module_name = aiectr_module_name(module);

	/* The module that was asked for is tried first, and so wins a tie. */
	aiectr_for_each_chip(chip)
		offer_module(&nearest, chip, module);
	for (unsigned int other = AIECTR_MODULE_CORE; other < AIECTR_MODULES; other++) {
		aiectr_for_each_chip(chip)
			offer_module(&nearest, chip, other);
	}
	if (*nearest.best)
		return aiectr_bad_input("%s has no event '%s'; did you mean %s?", module_name, name,
					nearest.best);
	return aiectr_bad_input("%s has no event '%s'; 'aiectr list events %s' shows them",
				module_name, name, module_name);
}

static int parse_name(char *text, struct aiectr_event_spec *spec)
{
	spec->module = AIECTR_MODULE_CORE;
	if (strchr(text, '.')) {
		const char *module = strsep(&text, ".");

		spec->module = aiectr_module_named(module);
		if (!spec->module)
			return aiectr_bad_input("unknown module '%s'; expected core, memory, memtile or shim",
						module);
	}
	return find_name(text, spec) ? 0 : unknown_name(text, spec->module);
}

/* A shift lets a set's file move a mask with its channel. */
static int parse_mask(const char *text, struct aiectr_event_spec *spec)
{
	char *end;
	unsigned long long mask = strtoull(text, &end, strncmp(text, "0x", 2) ? 10 : 16);
	unsigned int shift = 0;

	if (!strspn(text, AIECTR_DIGITS) ||
	    (*end && (strncmp(end, "<<", 2) != 0 || !aiectr_is_decimal(end + 2, &shift))))
		return aiectr_bad_input("'%s' is no mask; expected a number such as 0xf", text);
	if (shift >= 32 || mask > U32_MAX >> shift)
		return aiectr_bad_input("mask %s has more than 32 bits", text);
	if (!mask)
		return aiectr_bad_input("a mask of 0 leaves nothing to count");
	spec->mask = mask << shift;
	return 0;
}

static int parse_channel(const char *text, struct aiectr_event_spec *spec)
{
	if (aiectr_is_decimal(text, &spec->channel) && spec->channel < AIECTR_MEMTILE_CHANNELS)
		return 0;
	return aiectr_bad_input("a memtile has no channel '%s'; expected 0 to %d", text,
				AIECTR_MEMTILE_CHANNELS - 1);
}

static bool has_mask_register(const struct aiectr_event_spec *spec)
{
	aiectr_for_each_chip(chip) {
		int number = aiectr_event_number(chip->vendor_generation, spec->module, spec->name);

		if (number >= 0 && aiectr_group_find(&chip->modules[spec->module], number))
			return true;
	}
	return false;
}

/* No event takes more than one key. */
static int parse_key(char *rest, struct aiectr_event_spec *spec)
{
	const char *key = aiectr_next_word(&rest, "="), *value = aiectr_next_word(&rest, ":");
	const char *expected = "channel";

	if (spec->selects == AIECTR_SELECTS_PORT)
		expected = "port";
	else if (has_mask_register(spec))
		expected = "mask";
	else if (!spec->selects)
		return aiectr_bad_input("%s takes no port, channel or mask", spec->name);
	if (!value || rest || strcmp(key, expected) != 0)
		return aiectr_bad_input("%s takes only :%s=VALUE, once", name_word(spec).text,
					expected);
	if (spec->selects == AIECTR_SELECTS_PORT)
		return aiectr_port_parse(value, spec->module, &spec->port);
	return spec->selects ? parse_channel(value, spec) : parse_mask(value, spec);
}

static void format_text(struct aiectr_event_spec *spec)
{
	struct aiectr_word name = name_word(spec);
	char suffix[16] = "";
	const char *stem = name.text;

	snprintf(spec->text, sizeof(spec->text), "%s.%s", aiectr_module_name(spec->module), stem);
	if (spec->selects == AIECTR_SELECTS_PORT) {
		aiectr_text_append(spec->text, sizeof(spec->text), ":port=%s",
				   aiectr_port_word(spec->port).text);
		aiectr_text_append(suffix, sizeof(suffix), "_%s", aiectr_port_word(spec->port).text);
	} else if (spec->selects) {
		aiectr_text_append(spec->text, sizeof(spec->text), ":channel=%u", spec->channel);
		aiectr_text_append(suffix, sizeof(suffix), "_%u", spec->channel);
	} else if (spec->mask) {
		aiectr_text_append(spec->text, sizeof(spec->text), ":mask=%#x", spec->mask);
		aiectr_text_append(suffix, sizeof(suffix), "_%x", spec->mask);
	}

	/* A label that is too long loses its "dma_" first. */
	if (strlen(stem) + strlen(suffix) >= sizeof(spec->label) && !strncmp(stem, "dma_", 4))
		stem += 4;
	aiectr_text_append(spec->label, sizeof(spec->label) - strlen(suffix), "%s", stem);
	aiectr_text_append(spec->label, sizeof(spec->label), "%s", suffix);
}

static bool is_stall_group(const struct aiectr_event_spec *spec)
{
	return spec->module == AIECTR_MODULE_CORE && !strcmp(spec->name, "group_stall");
}

static int parse(char *rest, struct aiectr_event_spec *spec)
{
	char ports[AIECTR_PORTS_TEXT_SIZE];

	if (parse_name(aiectr_next_word(&rest, ":"), spec) || (rest && parse_key(rest, spec)))
		return -1;
	if (spec->selects == AIECTR_SELECTS_PORT && !spec->port.kind) {
		aiectr_ports_format(spec->module, ports, sizeof(ports));
		return aiectr_bad_input("it needs a port: write %s.%s:port=PORT, with one of %s",
					aiectr_module_name(spec->module), name_word(spec).text,
					ports);
	}
	format_text(spec);
	if (is_stall_group(spec) && !spec->mask) {
		spec->mask = FOUR_STALLS;
		aiectr_text_append(spec->text, sizeof(spec->text), ":mask=%#x", spec->mask);
	}
	return 0;
}

/* If no generation has the event, the error is that of the oldest. */
static int check_some_generation(const struct aiectr_event_spec *spec)
{
	struct aiectr_event event;

	aiectr_for_each_chip(chip) {
		if (!aiectr_event_spec_resolve(spec, chip->vendor_generation, &event))
			return 0;
	}
	return aiectr_event_spec_resolve(spec, aiectr_next_chip(NULL)->vendor_generation, &event);
}

int aiectr_event_spec_parse(const char *text, struct aiectr_event_spec *spec)
{
	char copy[MAX_SPEC + 1];

	*spec = (struct aiectr_event_spec){ .slot = AIECTR_ANY_SLOT };
	if (snprintf(copy, sizeof(copy), "%s", text) > MAX_SPEC)
		return aiectr_bad_input("event '%.40s...': longer than %d bytes", text, MAX_SPEC);
	aiectr_to_lower(copy);
	if (parse(copy, spec))
		return aiectr_bad_input("event '%s': %s", text, aiectr_error_message());
	return check_some_generation(spec);
}

static u32 generations_with(const struct aiectr_event_spec *spec)
{
	u32 generations = 0;

	aiectr_for_each_chip(chip) {
		if (aiectr_event_number(chip->vendor_generation, spec->module, spec->name) >= 0)
			generations |= BIT(chip->vendor_generation);
	}
	return generations;
}

int aiectr_event_spec_resolve(const struct aiectr_event_spec *spec, unsigned int generation,
			      struct aiectr_event *event)
{
	const struct aiectr_chip *chip = aiectr_chip_find(generation);
	int number = aiectr_event_number(generation, spec->module, spec->name);
	const struct aiectr_group *group;

	if (!chip || number < 0)
		return aiectr_bad_input("event %s does not exist on %s, only on %s", spec->text,
					chip ? chip->name : "this generation",
					aiectr_generations_word(generations_with(spec)).text);
	*event = (struct aiectr_event){
		.module = spec->module,
		.number = number,
		.selects = spec->selects,
		.slot = spec->slot,
		.doubt = aiectr_event_doubt(chip, spec->module, spec->name),
	};
	if (spec->selects == AIECTR_SELECTS_PORT) {
		event->stride = AIECTR_EVENTS_PER_PORT;
		event->selection = aiectr_port_byte(spec->port, spec->module, generation);
	} else if (spec->selects) {
		event->stride = 1;
		event->selection = spec->channel;
	}

	group = aiectr_group_find(&chip->modules[spec->module], number);
	if (group && spec->mask & ~group->members)
		return aiectr_bad_input("event %s: on %s the group has only the bits %#x",
					spec->text, chip->name, group->members);
	if (group)
		event->group_mask = spec->mask ? spec->mask : group->members;
	return 0;
}
