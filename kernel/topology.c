// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads an array's generation, geometry, clock and address from AMD's device-tree node. */

#include <linux/clk.h>
#include <linux/of_address.h>

#include "topology.h"

static int read_chip(struct device *dev, struct device_node *array, struct aiectr_engine *engine)
{
	u8 generation, rows[2];

	if (of_property_read_u8(array, "xlnx,aie-gen", &generation))
		return dev_err_probe(dev, -EINVAL, "%pOF has no xlnx,aie-gen\n", array);
	engine->chip = aiectr_chip_find(generation);
	if (!engine->chip)
		return dev_err_probe(dev, -ENODEV, "%pOF: generation %u is not supported\n", array,
				     generation);

	/* Row 0 is the shim. */
	if (of_property_read_u8_array(array, "xlnx,core-rows", rows, ARRAY_SIZE(rows)) ||
	    !rows[0] || !rows[1] || rows[0] + rows[1] > AIECTR_MAX_ROWS)
		return dev_err_probe(dev, -EINVAL, "%pOF has no valid xlnx,core-rows\n", array);
	engine->first_core_row = rows[0];
	engine->core_rows = rows[1];

	if (!of_property_read_u8_array(array, "xlnx,mem-rows", rows, ARRAY_SIZE(rows)))
		aiectr_engine_set_memtiles(engine, rows[0], rows[1]);
	return 0;
}

/* The clock is AMD's to switch; we only ask for its rate. */
static int read_clock(struct device *dev, struct device_node *array, struct aiectr_engine *engine)
{
	struct clk *clk = of_clk_get_by_name(array, "aclk0");

	if (IS_ERR(clk))
		return dev_err_probe(dev, PTR_ERR(clk), "%pOF has no clock aclk0\n", array);
	engine->clock_hz = clk_get_rate(clk);
	clk_put(clk);

	if (!engine->clock_hz)
		return dev_err_probe(dev, -EINVAL, "%pOF: aclk0 has no rate\n", array);
	return 0;
}

static bool use_aperture(struct device_node *aperture, const struct aiectr_columns *wanted,
			 struct aiectr_engine *engine, phys_addr_t *base)
{
	struct aiectr_columns columns;
	struct resource window;
	u32 cells[2], skipped;

	if (of_property_read_u32_array(aperture, "xlnx,columns", cells, ARRAY_SIZE(cells)) ||
	    of_address_to_resource(aperture, 0, &window))
		return false;

	columns = wanted ? *wanted : (struct aiectr_columns){ cells[0], cells[1] };
	if (columns.first < cells[0] || !columns.count ||
	    (u64)columns.first + columns.count > AIECTR_MAX_COLUMNS)
		return false;

	/* An aperture's window begins at its own first column. */
	skipped = columns.first - cells[0];
	if (skipped + columns.count > cells[1] ||
	    skipped + columns.count > resource_size(&window) >> AIECTR_COLUMN_SHIFT)
		return false;

	engine->start_column = columns.first;
	engine->columns = columns.count;
	*base = window.start + ((phys_addr_t)skipped << AIECTR_COLUMN_SHIFT);
	return true;
}

/**
 * aiectr_topology_read() - describe the array to the engine
 * @dev: for messages
 * @array: AMD's node
 * @wanted: the physical columns to cover, or NULL for those of the first aperture
 * @engine: receives all but its bus
 * @base: receives the physical address of the first of those columns
 *
 * Return: 0, or an error that has been logged.
 */
int aiectr_topology_read(struct device *dev, struct device_node *array,
			 const struct aiectr_columns *wanted, struct aiectr_engine *engine,
			 phys_addr_t *base)
{
	struct device_node *aperture;
	int err;

	if (!of_device_is_compatible(array, AIECTR_ARRAY_COMPATIBLE))
		return dev_err_probe(dev, -EINVAL, "%pOF is not an AI Engine array\n", array);

	err = read_chip(dev, array, engine) ?: read_clock(dev, array, engine);
	if (err)
		return err;

	for_each_available_child_of_node(array, aperture) {
		if (use_aperture(aperture, wanted, engine, base)) {
			of_node_put(aperture);
			return 0;
		}
	}
	return dev_err_probe(dev, -EINVAL, "%pOF has no aperture that holds the columns\n", array);
}
