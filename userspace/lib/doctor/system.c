// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Checks what aiectr needs of the system around it. Nothing here reaches the array. */

#include <fcntl.h>
#include <sys/stat.h>

#include "device/amd/npus.h"
#include "device/amd/tree.h"
#include "device/amd/usage.h"
#include "doctor/checkup.h"
#include "plan/xrt/ini.h"
#include "plan/xrt/profilers.h"

#define ok(checkup, name, ...) \
	aiectr_checkup_add(checkup, name, AIECTR_OUTCOME_OK, NULL, __VA_ARGS__)
#define warning(checkup, name, ...) \
	aiectr_checkup_add(checkup, name, AIECTR_OUTCOME_WARNING, __VA_ARGS__)
#define failed(checkup, name, ...) \
	aiectr_checkup_add(checkup, name, AIECTR_OUTCOME_FAILED, __VA_ARGS__)

struct system {
	char array_node[PATH_MAX];
	bool has_overlay;
	bool has_aie;
	bool has_xdna;
	bool has_zocl;
	bool is_npu;
};

static bool exists(const char *path)
{
	return !access(path, F_OK);
}

/* A driver that is built in, or stood in for, has no module of its name. */
static void detect(struct system *system)
{
	char node[PATH_MAX];
	unsigned int number;
	struct aiectr_xdna xdna;

	aiectr_tree_find(AIECTR_TREE_ARRAY, system->array_node);
	system->has_overlay = aiectr_tree_find(AIECTR_TREE_OUR_OVERLAY, node);
	system->has_aie = exists(AIECTR_AIE_CLASS);
	system->has_xdna = !aiectr_xdna_open_first(&xdna) || errno == EACCES ||
			   exists("/sys/module/amdxdna");
	aiectr_xdna_close(&xdna);
	system->has_zocl = exists("/sys/module/zocl");
	system->is_npu = aiectr_npu_present(&number);
}

static void check_drivers(struct aiectr_checkup *checkup, const struct system *system)
{
	const char *name = "AMD's drivers";

	if (system->is_npu)
		ok(checkup, name, "amdxdna drives an NPU on PCI");
	else if (system->has_aie && (system->has_xdna || system->has_zocl))
		ok(checkup, name, "xilinx-ai-engine%s%s", system->has_xdna ? ", amdxdna" : "",
		   system->has_zocl ? ", zocl" : "");
	else if (system->has_overlay)
		ok(checkup, name, "not needed with our overlay");
	else if (system->has_aie)
		warning(checkup, name, "As root: modprobe amdxdna, or modprobe zocl",
			"xilinx-ai-engine is there, but neither amdxdna nor zocl");
	else
		failed(checkup, name, "As root: modprobe xilinx_aie; on Ryzen AI, modprobe amdxdna",
		       "neither xilinx-ai-engine nor amdxdna is there");
}

static void check_tree(struct aiectr_checkup *checkup, const struct system *system)
{
	const char *name = "device tree";
	const struct aiectr_chip *chip;
	char generation[4];

	if (system->is_npu) {
		ok(checkup, name, "not needed on PCI");
		return;
	}
	if (!*system->array_node) {
		failed(checkup, name,
		       "Load the design's bitstream and its overlay; aiectr.ko finds the node when it comes",
		       "no enabled node is compatible with " AIECTR_TREE_ARRAY);
		return;
	}
	aiectr_read_attribute(system->array_node, "xlnx,aie-gen", generation, sizeof(generation));
	chip = aiectr_chip_find((u8)*generation);
	if (chip)
		ok(checkup, name, "%s is an array of %s",
		   system->array_node + strlen(AIECTR_DEVICE_TREE), chip->name);
	else
		failed(checkup, name, "aiectr knows aie2 (2), aie2p (4) and aie2ps (5)",
		       "%s has xlnx,aie-gen %u", system->array_node + strlen(AIECTR_DEVICE_TREE),
		       (u8)*generation);
}

static void check_overlay(struct aiectr_checkup *checkup, const struct system *system)
{
	const char *name = "overlay";

	if (!system->has_overlay)
		ok(checkup, name, "ours is absent, so all access is through AMD's drivers");
	else if (system->has_xdna)
		failed(checkup, name,
		       "Boot without aiectr-mmio.dtbo; a stock board needs no overlay",
		       "ours is present beside amdxdna, which is unsafe: an access during one of its resets hangs the system");
	else
		ok(checkup, name, "ours is present, and amdxdna is not");
}

/* Opening the same NPU for its counters tells why they are not used. */
static void describe_sampling(struct aiectr_checkup *checkup, const struct aiectr_device *device)
{
	struct aiectr_device *accel = NULL;
	const char *why = "this NPU's firmware has no tile access";

	ok(checkup, "device",
	   "%s, which is sampled: it gives the verdict, the resources and the functions",
	   device->name);
	if (aiectr_npu_find(device->xdna->pci_device)->has_tile_access) {
		accel = aiectr_device_open(
			aiectr_word_of("accel%s", strchr(device->name, ':')).text);
		why = aiectr_error_message();
	}
	if (!accel)
		warning(checkup, "counters", NULL,
			"none, so bytes, vector instructions and most metric sets are unknown: %s",
			why);
	aiectr_device_close(accel);
}

static void check_device(struct aiectr_checkup *checkup)
{
	struct aiectr_device *device = aiectr_device_open(NULL);

	if (device && device->sampler)
		describe_sampling(checkup, device);
	else if (device)
		ok(checkup, "device", "%s, on the %s bus", device->name, device->board.info.bus);
	else
		aiectr_checkup_add(checkup, "device",
				   aiectr_error_is_input() ? AIECTR_OUTCOME_OK :
							     AIECTR_OUTCOME_FAILED,
				   NULL, "%s",
				   errno == ENODEV ? "there is none; see the checks above" :
						     aiectr_error_message());
	aiectr_device_close(device);
}

static void check_permissions(struct aiectr_checkup *checkup)
{
	static const struct {
		const char *path;
		enum aiectr_outcome if_denied;
		const char *use;
	} nodes[] = {
		{ "/dev/aiectr0", AIECTR_OUTCOME_FAILED, "counting" },
		{ "/dev/accel/accel0", AIECTR_OUTCOME_WARNING,
		  "attaching to a running application" },
	};
	char open_to_us[128] = "";
	struct stat status;

	for (size_t i = 0; i < ARRAY_SIZE(nodes); i++) {
		if (stat(nodes[i].path, &status))
			continue;
		if (faccessat(AT_FDCWD, nodes[i].path, R_OK | W_OK, AT_EACCESS))
			aiectr_checkup_add(checkup, "permissions", nodes[i].if_denied,
					   "Run as root, or give the node to a group that you are in",
					   "%s (mode %04o) is closed to you; %s needs it",
					   nodes[i].path, status.st_mode & 0777, nodes[i].use);
		else
			aiectr_text_append(open_to_us, sizeof(open_to_us), "%s%s (%04o)",
					   *open_to_us ? ", " : "", nodes[i].path,
					   status.st_mode & 0777);
	}
	if (*open_to_us)
		ok(checkup, "permissions", "you may use %s", open_to_us);
}

static void check_profilers(struct aiectr_checkup *checkup, const struct aiectr_ini *ini)
{
	for (const struct aiectr_xrt_profiler *profiler = aiectr_ini_profilers(ini);
	     profiler->setting; profiler++)
		failed(checkup, "xrt.ini", "Remove that setting",
		       "%s: %s switches on AMD's profiler, which uses the same counters",
		       profiler->from_environment ? "the environment" : aiectr_ini_path(ini),
		       profiler->setting);
}

static void check_ini(struct aiectr_checkup *checkup, const char *path)
{
	struct aiectr_ini *ini = aiectr_ini_load(path);
	bool readable = ini;

	if (!readable) {
		warning(checkup, "xrt.ini", "Mend the file", "%s", aiectr_error_message());
		/* XRT still takes settings from the environment. */
		ini = aiectr_ini_load("/dev/null");
	}
	if (!ini)
		return;
	if (aiectr_ini_profiler(ini))
		check_profilers(checkup, ini);
	else if (readable && aiectr_ini_path(ini))
		ok(checkup, "xrt.ini", "%s leaves AMD's profiler off", aiectr_ini_path(ini));
	else if (readable)
		ok(checkup, "xrt.ini", "there is none here, so AMD's profiler is off");
	for (size_t i = 0; aiectr_ini_warning(ini, i); i++)
		warning(checkup, "xrt.ini", NULL, "%s", aiectr_ini_warning(ini, i));
	aiectr_ini_free(ini);
}

void aiectr_checkup_examine(struct aiectr_checkup *checkup, const char *ini_path)
{
	struct system system;

	if (!checkup)
		return;
	detect(&system);
	check_drivers(checkup, &system);
	check_tree(checkup, &system);
	check_overlay(checkup, &system);
	check_permissions(checkup);
	check_device(checkup);
	check_ini(checkup, ini_path);
}
