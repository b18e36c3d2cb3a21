/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The part of libaiectr that reads xrt.ini, listings and core ELF files. */
#ifndef AIECTR_PCS_H
#define AIECTR_PCS_H

#include "aiectr.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

struct aiectr_ini;

/* Reads an xrt.ini. With no @path it is the one that XRT would find; if there is none, it is empty. */
struct aiectr_ini *aiectr_ini_load(const char *path);
/* As aiectr_ini_load(NULL), but XRT also looks beside the program, which @command names. */
struct aiectr_ini *aiectr_ini_load_for(const char *command);
void aiectr_ini_free(struct aiectr_ini *ini);
/* NULL if there is no file. */
const char *aiectr_ini_path(const struct aiectr_ini *ini);
/* The setting that switches on an AMD profiler which uses our counters, or NULL. */
const char *aiectr_ini_profiler(const struct aiectr_ini *ini);
/* Names the settings that are not honoured. NULL past the last. */
const char *aiectr_ini_warning(const struct aiectr_ini *ini, size_t index);
/* Takes the metric from @ini, if it has one. Fails if that is "off". */
int aiectr_plan_apply_ini(struct aiectr_plan *plan, const struct aiectr_ini *ini);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* AIECTR_PCS_H */
