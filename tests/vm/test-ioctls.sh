#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR MIT
# board:
. ./board.sh

load
ioctl-test && ring-test
