/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_FOLDER_BUILD_FOLDER_H
#define AIECTR_DESIGN_FOLDER_BUILD_FOLDER_H

#include <limits.h>

#include "design/code/symbols.h"

/* Reads the symbols of the design at @path, for an array whose cores begin in @first_core_row. */
struct aiectr_symbols *aiectr_design_symbols(const char *path, u32 first_core_row,
					     struct aiectr_messages *warnings);

void aiectr_folder_of(const char *path, char folder[PATH_MAX]);

/*
 * @code gets the path of the control code in @folder: that of @image, which is an xclbin or a full
 * ELF file, or else the only one. Returns -1 if there is none, and 1 if there is only that of other
 * builds or of several; the error message says which.
 */
int aiectr_find_control_code(const char *folder, const char *image, char code[PATH_MAX]);

#endif /* AIECTR_DESIGN_FOLDER_BUILD_FOLDER_H */
