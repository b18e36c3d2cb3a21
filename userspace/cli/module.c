// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds, inspects and loads aiectr.ko. */

#include <errno.h>
#include <libkmod.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "module.h"

#define MODULE_NAME "aiectr"

static bool is_loaded(void)
{
	return !access("/sys/module/" MODULE_NAME, F_OK);
}

static struct kmod_ctx *open_kmod(void)
{
	struct kmod_ctx *kmod = kmod_new(NULL, NULL);

	if (kmod)
		kmod_set_log_priority(kmod, 0);
	return kmod;
}

static struct kmod_module *find_installed(struct kmod_ctx *kmod)
{
	struct kmod_module *module = NULL;

	if (kmod && !kmod_module_new_from_name(kmod, MODULE_NAME, &module) &&
	    kmod_module_get_path(module))
		return module;
	kmod_module_unref(module);
	return NULL;
}

bool load_installed_module(void)
{
	struct kmod_ctx *kmod = geteuid() || is_loaded() ? NULL : open_kmod();
	struct kmod_module *module = find_installed(kmod);
	int err = -1;

	if (module) {
		err = kmod_module_probe_insert_module(module, KMOD_PROBE_APPLY_BLACKLIST, NULL,
						      NULL, NULL, NULL);
		if (err)
			say("cannot load %s: %s", kmod_module_get_path(module),
			    err < 0 ? strerror(-err) : "it is blacklisted");
		else
			say("loaded %s", kmod_module_get_path(module));
	}
	kmod_module_unref(module);
	kmod_unref(kmod);
	return !err;
}

/* The release of the kernel that @module was built for; false if it is no module. */
static bool read_release(struct kmod_module *module, char *release, size_t size)
{
	struct kmod_list *list = NULL, *entry;

	*release = '\0';
	kmod_module_get_info(module, &list);
	kmod_list_foreach(entry, list) {
		const char *value = kmod_module_info_get_value(entry);

		if (!strcmp(kmod_module_info_get_key(entry), "vermagic"))
			snprintf(release, size, "%.*s", (int)strcspn(value, " "), value);
	}
	kmod_module_info_free_list(list);
	return *release;
}

static void check_file(struct aiectr_checkup *checkup, struct kmod_module *module, bool installed)
{
	static const char rebuild[] = "Build it with 'make modules KERNEL_SRC=...' for this kernel";
	const char *path = kmod_module_get_path(module);
	struct utsname running = { 0 };
	char release[sizeof(running.release)];

	uname(&running);
	if (!read_release(module, release, sizeof(release)))
		aiectr_checkup_add(checkup, "module", AIECTR_OUTCOME_FAILED, rebuild,
				   "%s is no kernel module", path);
	else if (strcmp(release, running.release) != 0)
		aiectr_checkup_add(checkup, "module", AIECTR_OUTCOME_FAILED, rebuild,
				   "%s is built for Linux %s, not %s", path, release,
				   running.release);
	else
		aiectr_checkup_add(checkup, "module", AIECTR_OUTCOME_FAILED,
				   installed ?
					   "As root: modprobe aiectr; 'aiectr run' does that too" :
					   "As root: insmod aiectr.ko",
				   "%s is built for this kernel, but not loaded", path);
}

/* Whether there is a device without the module, which is then an NPU on the accel bus. */
static bool is_not_needed(void)
{
	struct aiectr_device *device = aiectr_device_open(NULL);
	bool needless = device || errno != ENODEV;

	aiectr_device_close(device);
	return needless;
}

void check_module(struct aiectr_checkup *checkup)
{
	struct kmod_module *module;
	struct kmod_ctx *kmod;
	bool installed;

	if (is_loaded() || is_not_needed()) {
		aiectr_checkup_add(checkup, "module", AIECTR_OUTCOME_OK, NULL, "aiectr.ko is %s",
				   is_loaded() ? "loaded" : "not needed on PCI");
		return;
	}
	kmod = open_kmod();
	module = find_installed(kmod);
	installed = module;
	if (installed || (kmod && !kmod_module_new_from_path(kmod, MODULE_NAME ".ko", &module)))
		check_file(checkup, module, installed);
	else
		aiectr_checkup_add(
			checkup, "module", AIECTR_OUTCOME_FAILED,
			"Install aiectr-dkms, or build it with 'make modules' and as root: insmod aiectr.ko",
			"aiectr.ko is not loaded, not installed, and not in this directory");
	kmod_module_unref(module);
	kmod_unref(kmod);
}
