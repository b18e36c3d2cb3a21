# SPDX-License-Identifier: GPL-2.0-only OR MIT

LICENSE = "GPL-2.0-only | MIT"
LIC_FILES_CHKSUM = "file://LICENSE;md5=f9e872745671b591695ffe1e416dc51f"
PV = "0.2.0"

FILESEXTRAPATHS:prepend := "${AIECTR_SOURCE}:"
AIECTR_PARTS = "Kbuild LICENSE Makefile README.md docs dts include kernel tests userspace"
SRC_URI = "${@' '.join('file://%s;subdir=${BP}' % part for part in d.getVar('AIECTR_PARTS').split())}"
