// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What perf reads of the PMU: its CPU, the terms of an event, and the events by name. */

#include <linux/slab.h>

#include "engine/events.h"
#include "pmu_sysfs.h"

static ssize_t cpumask_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", READ_ONCE(to_aiectr_pmu(dev_get_drvdata(dev))->cpu));
}
static DEVICE_ATTR_RO(cpumask);

static const struct attribute_group cpu_group = {
	.attrs = (struct attribute *[]){ &dev_attr_cpumask.attr, NULL },
};

struct term {
	struct device_attribute attr;
	const char *word;
	u64 bits;
};

static ssize_t term_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	const struct term *term = container_of(attr, struct term, attr);

	return sysfs_emit(buf, "%s:%u-%u\n", term->word, (u32)__ffs64(term->bits),
			  (u32)fls64(term->bits) - 1);
}

#define TERM(name, word, bits) \
	struct term term_##name = { __ATTR(name, 0444, term_show, NULL), word, bits }

static TERM(event, "config", AIECTR_CONFIG_EVENT);
static TERM(module, "config", AIECTR_CONFIG_MODULE);
static TERM(col, "config", AIECTR_CONFIG_COL);
static TERM(row, "config", AIECTR_CONFIG_ROW);
static TERM(mask, "config1", AIECTR_CONFIG1_MASK);
static TERM(port, "config2", AIECTR_CONFIG2_PORT);
static TERM(channel, "config2", AIECTR_CONFIG2_CHANNEL);
static TERM(pc, "config2", AIECTR_CONFIG2_PC);
static TERM(last_pc, "config2", AIECTR_CONFIG2_LAST_PC);

static struct attribute *terms[] = {
	&term_event.attr.attr,	 &term_module.attr.attr,
	&term_col.attr.attr,	 &term_row.attr.attr,
	&term_mask.attr.attr,	 &term_port.attr.attr,
	&term_channel.attr.attr, &term_pc.attr.attr,
	&term_last_pc.attr.attr, NULL,
};

static const struct attribute_group format_group = {
	.name = "format",
	.attrs = terms,
};

struct alias {
	struct device_attribute attr;
	u8 module;
	u8 event;
	char name[62];
};

/* A question mark makes the user give that term. */
static ssize_t alias_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	const struct aiectr_chip *chip = to_aiectr_pmu(dev_get_drvdata(dev))->chip;
	const struct alias *alias = container_of(attr, struct alias, attr);
	const struct aiectr_module *module = &chip->modules[alias->module];
	int pcs = hweight64(aiectr_event_needs(chip, alias->module, alias->event) & AIECTR_ALL_PCS);

	return sysfs_emit(buf, "module=%u,event=%#x,col=?%s%s%s%s%s\n",
			  alias->module - AIECTR_MODULE_CORE, alias->event,
			  alias->module == AIECTR_MODULE_SHIM ? "" : ",row=?",
			  aiectr_event_port_slot(module, alias->event) < 0 ? "" : ",port=?",
			  aiectr_event_dma_selector(module, alias->event) < 0 ? "" : ",channel=?",
			  pcs > 0 ? ",pc=?" : "", pcs > 1 ? ",last_pc=?" : "");
}

/* With no @aliases, this only counts them. */
static size_t list_aliases(const struct aiectr_chip *chip, struct alias *aliases)
{
	size_t count = 0;

	for (unsigned int module = AIECTR_MODULE_CORE; module < AIECTR_MODULES; module++) {
		bool is_core = module == AIECTR_MODULE_CORE;

		for (unsigned int event = 1; event <= chip->modules[module].event_mask; event++) {
			const char *name = aiectr_event_name(chip->vendor_generation, module, event);

			/* The group of PC events needs four addresses, and there are terms for two. */
			if (!name || (is_core && event == AIECTR_EVENT_GROUP_PC))
				continue;
			if (aliases) {
				aliases[count].module = module;
				aliases[count].event = event;
				snprintf(aliases[count].name, sizeof(aliases->name), "%s%s%s",
					 is_core ? "" : aiectr_module_name(module),
					 is_core ? "" : ".", name);
			}
			count++;
		}
	}
	return count;
}

int aiectr_pmu_make_files(struct aiectr_pmu *pmu)
{
	size_t count = list_aliases(pmu->chip, NULL);
	struct attribute **attrs;
	struct alias *aliases;

	attrs = kvzalloc((count + 1) * sizeof(*attrs) + count * sizeof(*aliases), GFP_KERNEL);
	if (!attrs)
		return -ENOMEM;
	aliases = (void *)(attrs + count + 1);

	list_aliases(pmu->chip, aliases);
	for (size_t i = 0; i < count; i++) {
		attrs[i] = &aliases[i].attr.attr;
		sysfs_attr_init(attrs[i]);
		attrs[i]->name = aliases[i].name;
		attrs[i]->mode = 0444;
		aliases[i].attr.show = alias_show;
	}

	pmu->events = (struct attribute_group){ .name = "events", .attrs = attrs };
	pmu->groups[0] = &cpu_group;
	pmu->groups[1] = &format_group;
	pmu->groups[2] = &pmu->events;
	return 0;
}

void aiectr_pmu_free_files(struct aiectr_pmu *pmu)
{
	kvfree(pmu->events.attrs);
}
