# SPDX-License-Identifier: GPL-2.0-only OR MIT

SUMMARY = "Kernel module for the performance counters of AMD's AI Engine"
DESCRIPTION = "aiectr.ko offers the AI Engine's counters as 64-bit totals, through a device and sysfs."

require aiectr.inc

inherit module

MAKE_TARGETS = "modules"
MODULES_MODULE_SYMVERS_LOCATION = "build/module"

RPROVIDES:${PN} += "kernel-module-aiectr"
