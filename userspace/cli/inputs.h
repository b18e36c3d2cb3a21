/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_INPUTS_H
#define AIECTR_INPUTS_H

#include <sys/stat.h>

#include "cli.h"

/* From here on, each file that the library reads is noted. Both arguments must stay valid. */
void track_inputs(const struct command *command, const struct options *options);
/* Why @file must not be written, as in "--ct names it too"; NULL unless it is an input. */
const char *input_role(const struct stat *file);
/* The same for other options than the tracked ones, such as those of one step of a sweep. */
const char *named_input_role(const struct options *options, const struct stat *file);
/* What @path is, as in "a recording", if the command must not replace such a file; else NULL. */
const char *kind_to_keep(const char *path);
/* If @failure names an argument that is a file of the wrong kind, says so in its place. */
void explain_wrong_kind(char *failure, size_t size);
/* For a reader that takes any text: fails if @path is not for the option @use. */
int refuse_wrong_kind(const char *path, const char *use);

static inline bool is_same_inode(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif /* AIECTR_INPUTS_H */
