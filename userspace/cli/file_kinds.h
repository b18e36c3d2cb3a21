/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_FILE_KINDS_H
#define AIECTR_FILE_KINDS_H

#include "cli.h"

/*
 * Whether @path is of a known kind that @use, such as "--ct" or "'aiectr pcs'", does not read.
 * If so, @message says what it is and what reads it.
 */
bool is_wrong_kind(const char *path, const char *use, char *message, size_t size);
/* What @path is, as in "a recording", if @command may not replace a file of its kind; else NULL. */
const char *protected_kind(const char *path, const char *command);

#endif /* AIECTR_FILE_KINDS_H */
