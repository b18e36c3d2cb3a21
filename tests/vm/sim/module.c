// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr_sim.ko: plays an emulated board's array, and stands in for AMD's drivers. */

#include <linux/firmware.h>
#include <linux/module.h>

#include "sim.h"

static const struct sim_board boards[] = {
	{ "ve2-mmio", SIM_MMIO, &aiectr_model_ve2 },
	{ "vek280", SIM_MMIO, &aiectr_model_vek280 },
	{ "ve2", SIM_VE2, &aiectr_model_ve2, .tile_access = true, .get_array = true },
	{ "npu1", SIM_PCI, &aiectr_model_npu1, 0x1502, .get_array = true },
	{ "npu4", SIM_PCI, &aiectr_model_npu4, 0x17f0, .tile_access = true, .get_array = true },
};

static char *board = "ve2";
module_param(board, charp, 0444);
MODULE_PARM_DESC(board, "ve2, ve2-mmio, vek280, npu1 or npu4");

struct sim_board sim_board;
struct sim_tally sim_tally;
struct device *sim_device;
const struct aiectr_workload *sim_workload;
u32 sim_access_ns;

static const struct firmware *workload;

static int choose_board(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(boards); i++) {
		if (!strcmp(board, boards[i].name)) {
			sim_board = boards[i];
			sim_board.partition_fd = true;
			sim_board.command_ns = NSEC_PER_MSEC;
			return 0;
		}
	}
	return -EINVAL;
}

/* The kernel would answer with the file that is loaded, if that had the same name. */
static int load_workload(unsigned int number)
{
	const struct aiectr_workload *loaded;
	const struct firmware *file;
	char name[32];
	int err;

	snprintf(name, sizeof(name), "aiectr-workload-%u.bin", number);
	err = request_firmware(&file, name, sim_device);
	if (err)
		return err;
	loaded = (const void *)file->data;
	if (file->size < sizeof(*loaded) || file->size != aiectr_workload_size(loaded->node_count)) {
		release_firmware(file);
		return -EINVAL;
	}
	release_firmware(workload);
	workload = file;
	sim_workload = loaded;
	return 0;
}

static void count_array(struct sim_array *array, void *count)
{
	++*(unsigned int *)count;
}

/* For a board that nobody is using: it is as after power-on, with another workload. */
int sim_restart(unsigned int workload_number)
{
	bool mmio = sim_board.flavour == SIM_MMIO;
	unsigned int arrays = 0;

	if (sim_zocl_unload())
		return -EBUSY;
	sim_arrays_visit(count_array, &arrays);
	if (arrays > mmio || module_refcount(THIS_MODULE))
		return -EBUSY;

	memset(&sim_tally, 0, sizeof(sim_tally));
	sim_access_ns = 0;
	sim_clock_set_divider(1);
	return choose_board() ?: load_workload(workload_number) ?: mmio ? sim_mmio_add() : 0;
}

static int add_parts(void)
{
	switch (sim_board.flavour) {
	case SIM_MMIO:
		return sim_mmio_add();
	case SIM_VE2:
		return sim_aie_add() ?: sim_amdxdna_add() ?: sim_zocl_add();
	default:
		return sim_amdxdna_add();
	}
}

static void power_off(void)
{
	root_device_unregister(sim_device);
	release_firmware(workload);
}

static int __init power_on(void)
{
	int err;

	sim_device = root_device_register(KBUILD_MODNAME);
	if (IS_ERR(sim_device))
		return PTR_ERR(sim_device);

	err = choose_board() ?: load_workload(1);
	if (!err)
		err = sysfs_create_group(&sim_device->kobj, &sim_stimuli) ?: add_parts();
	if (err)
		power_off();
	return err;
}

/* There is no module_exit(): a board's hardware stays until the power goes. */
module_init(power_on);

MODULE_DESCRIPTION("A modelled AI Engine array, for testing aiectr");
MODULE_LICENSE("Dual MIT/GPL");
