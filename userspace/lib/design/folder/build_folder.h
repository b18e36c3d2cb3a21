/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_FOLDER_BUILD_FOLDER_H
#define AIECTR_DESIGN_FOLDER_BUILD_FOLDER_H

#include "design/code/symbols.h"

/* Reads the symbols of the design at @path, for an array whose cores begin in @first_core_row. */
struct aiectr_symbols *aiectr_design_symbols(const char *path, u32 first_core_row,
					     struct aiectr_messages *warnings);

#endif /* AIECTR_DESIGN_FOLDER_BUILD_FOLDER_H */
