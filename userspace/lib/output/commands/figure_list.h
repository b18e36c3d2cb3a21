/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OUTPUT_COMMANDS_FIGURE_LIST_H
#define AIECTR_OUTPUT_COMMANDS_FIGURE_LIST_H

#include "base/base.h"

int aiectr_figure_list_write(enum aiectr_format format, FILE *stream);

#endif /* AIECTR_OUTPUT_COMMANDS_FIGURE_LIST_H */
