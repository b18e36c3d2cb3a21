// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds, inspects and loads aiectr.ko. */

#include <libkmod.h>
#include <string.h>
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
