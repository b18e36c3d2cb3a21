/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_BASE_NAMED_FILE_H
#define AIECTR_BASE_NAMED_FILE_H

#include "base/whole_file.h"

/* As aiectr_whole_file_read(), but it takes a pipe too, and waits for its writer. */
int aiectr_named_file_read(const char *path, size_t most_mib, struct aiectr_whole_file *file);

#endif /* AIECTR_BASE_NAMED_FILE_H */
