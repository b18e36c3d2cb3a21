# SPDX-License-Identifier: GPL-2.0-only OR MIT

SUMMARY = "Profiler for kernels on AMD's AI Engine"
DESCRIPTION = "Reads the AI Engine's counters, and says whether a kernel is compute-bound or memory-bound."

require aiectr.inc

# binutils has libiberty, which is linked statically.
DEPENDS = "binutils elfutils json-c kmod libdrm libinih ncurses pciutils util-linux zlib"

# glibc loads its UTF-16 converter and C.UTF-8 on demand, so the build cannot see that they are needed.
RDEPENDS:${PN} += "glibc-gconv glibc-gconv-utf-16 locale-base-c"

inherit bash-completion pkgconfig systemd useradd

do_install() {
	oe_runmake install DESTDIR=${D} PREFIX=${prefix} LIBDIR=${libdir} \
		UDEVDIR=${nonarch_base_libdir}/udev/rules.d UNITDIR=${systemd_system_unitdir}
}

USERADD_PACKAGES = "${PN}"
GROUPADD_PARAM:${PN} = "--system aiectr"

# The service takes the counters, which 'aiectr run' would then lack.
SYSTEMD_SERVICE:${PN} = "aiectr-follow.service"
SYSTEMD_AUTO_ENABLE = "disable"

FILES:${PN} += "${nonarch_libdir}/aiectr"
