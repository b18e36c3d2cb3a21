/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_FOLDER_PAIRING_H
#define AIECTR_DESIGN_FOLDER_PAIRING_H

#include <limits.h>

void aiectr_folder_of(const char *path, char folder[PATH_MAX]);

/*
 * @code gets the path of the control code in @folder: that of @image, which is an xclbin or a full
 * ELF file, or else the only one. Returns -1 if there is none, and 1 if there is only that of other
 * builds or of several; the error message says which.
 */
int aiectr_find_control_code(const char *folder, const char *image, char code[PATH_MAX]);

#endif /* AIECTR_DESIGN_FOLDER_PAIRING_H */
