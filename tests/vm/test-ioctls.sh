#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board: --icount --kernel 6.12
# board: --kernel 6.1
. ./board.sh

load
ioctl-test && ring-test
