// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A class with one character device, as each of AMD's drivers has. */

#include "versions.h"
#include "sim.h"

static char *node_path(AIECTR_CLASS_CONST struct device *dev, umode_t *mode)
{
	const struct sim_node *node = container_of(dev->class, struct sim_node, class);

	return node->folder ? kasprintf(GFP_KERNEL, "%s/%s", node->folder, node->name) : NULL;
}

int sim_node_add(struct sim_node *node)
{
	int err;

	node->major = register_chrdev(0, node->class.name, node->fops);
	if (node->major < 0)
		return node->major;

	node->class.devnode = node_path;
	err = class_register(&node->class);
	if (err)
		return err;
	return PTR_ERR_OR_ZERO(device_create(&node->class, sim_device, MKDEV(node->major, 0), NULL,
					     "%s", node->name));
}
