// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "cli.h"

const struct command import_command = { .name = "import", .summary = "" };
