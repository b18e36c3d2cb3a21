/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_DESIGN_FILES_H
#define AIECTR_DESIGN_TRAFFIC_DESIGN_FILES_H

#include "base/folder.h"
#include "base/text.h"

/*
 * Lists the files that together describe one run: @path itself, or the control code in the folder
 * @path. There are several only for the controllers of a VE2.
 */
int aiectr_design_files_find(const char *path, struct aiectr_paths *files);

/* The N of aie_runtime_controlN.asm, or 0. */
u32 aiectr_design_file_controller(const char *path);
/* Whether @path is one controller's code, and another's lies beside it. */
bool aiectr_design_file_has_siblings(const char *path);
/* The file @name beside @path or in the folder above, or NULL. The caller frees it. */
char *aiectr_design_file_companion(const char *path, const char *name);
bool aiectr_design_file_is_controller(const char *path);

#endif /* AIECTR_DESIGN_TRAFFIC_DESIGN_FILES_H */
