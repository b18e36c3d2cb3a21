// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "cli.h"

const struct command diff_command = { .name = "diff", .summary = "" };
