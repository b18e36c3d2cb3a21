/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_CODE_LISTING_H
#define AIECTR_DESIGN_CODE_LISTING_H

#include "design/code/code.h"

/* Reads a listing or an ELF file, and tells them apart by content. */
int aiectr_program_read(struct aiectr_whole_file *file, struct aiectr_code *code);

#endif /* AIECTR_DESIGN_CODE_LISTING_H */
