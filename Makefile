# SPDX-License-Identifier: GPL-2.0-only OR MIT
#
#   make           build/aiectr, its interposer and the library
#   make install   put them in PREFIX, under DESTDIR; 'make uninstall' takes them away
#   make modules   build/aiectr.ko, for KERNEL_SRC (with ARCH and CROSS_COMPILE)
#   make modules_install  put it among that kernel's modules
#   make dtbs      build/aiectr-mmio.dtbo, the device-tree overlay
#   make deb       Debian packages in build/deb, for this machine and for arm64
#   make dist      the sources as a tarball, in build/
#   make demo      the three steps, on an emulated board
#   make shell     a shell on that board
#   make check     the tests
#   make check-deep  the board's tests, on a kernel with KASAN, lockdep and kmemleak
#   make bench     speeds, beside their baselines and targets
#   make lint      the linters, and the compilers with warnings as errors
#   make renew-abi  describe the library's ABI anew, for make lint
#   make format    rewrite the C files in the project's style
#   make clean     remove build/; downloads are kept

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
KERNEL_SRC ?= /lib/modules/$(shell uname -r)/build

SONAME := libaiectr.so.0
PACKAGES := inih json-c libdrm libdw libelf smartcols zlib
CLI_PACKAGES := libkmod libpci ncursesw

WARNINGS := -Wall -Wextra -Wno-unused-parameter -Wshadow -Wformat=2 -Wmissing-prototypes \
	-Wstrict-prototypes -Wvla -Wdeclaration-after-statement
PUBLIC_FLAGS := -std=c11 -D_GNU_SOURCE -Iinclude $(WARNINGS)
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
PRIVATE_FLAGS = $(PUBLIC_FLAGS) -Ikernel -Iuserspace/lib $(call package_flags,$(PACKAGES))
# libiberty, for its demangler, has no file for pkg-config.
OTHER_LIBS := -liberty -lm -pthread
LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) $(OTHER_LIBS)

LIB_SOURCES := $(wildcard userspace/lib/*/*.c userspace/lib/*/*/*.c kernel/engine/*.c kernel/model/*.c)
LIB_SOURCES += $(BUILD)/shipped_sets.c
CLI_SOURCES := $(wildcard userspace/cli/*.c)
PRELOAD_SOURCES := $(wildcard userspace/preload/*.c)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

.PHONY: all modules dtbs clean have-libraries same-machine
.DELETE_ON_ERROR:

all: $(BUILD)/aiectr $(BUILD)/libaiectr-preload.so $(BUILD)/libaiectr.a $(BUILD)/libaiectr.so

have-libraries:
	@$(PKG_CONFIG) --exists $(PACKAGES) $(CLI_PACKAGES) || { \
		echo "Needed: pkg-config and the development files of $(PACKAGES) $(CLI_PACKAGES) libiberty."; \
		echo "On Debian, 'tests/setup/packages build' installs them."; exit 1; } >&2

# Objects do not depend on CC, so a cross build would keep those of a native one, and say nothing.
same-machine:
	@mkdir -p $(BUILD)
	@now=$$($(CC) -dumpmachine | cut -d- -f1); \
	[ -s $(BUILD)/machine ] || printf %s "$$now" >$(BUILD)/machine; \
	[ '$(origin CC)' = default ] || [ "$$now" = "$$(cat $(BUILD)/machine)" ] || { \
		echo "$(BUILD)/ is for $$(cat $(BUILD)/machine), and CC for $${now:-no machine}."; \
		echo "Name another folder with BUILD=, or run 'make clean'."; exit 1; } >&2

# The command sees only the public header.
FLAGS = $(PRIVATE_FLAGS) -fPIC -fvisibility=hidden
$(call objects,$(CLI_SOURCES)): FLAGS = $(PUBLIC_FLAGS) $(call package_flags,$(CLI_PACKAGES))

$(BUILD)/obj/%.o: %.c Makefile | have-libraries same-machine
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# The shipped metric sets go into the library as strings. Their folder changes when one is removed.
METRIC_SETS := $(sort $(wildcard userspace/metrics/*.ini))

$(BUILD)/shipped_sets.c: $(METRIC_SETS) userspace/metrics Makefile
	@mkdir -p $(@D)
	@{ echo '#include "metrics/set_file.h"'; \
	echo 'const struct aiectr_set_source aiectr_shipped_sets[] = {'; \
	for file in $(METRIC_SETS); do \
		echo "{ \"$$(basename $$file .ini)\", NULL,"; \
		sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $$file; \
		echo '},'; \
	done; \
	echo '{ 0 } };'; } >$@

$(BUILD)/libaiectr.a: $(call objects,$(LIB_SOURCES))
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/$(SONAME): userspace/lib/libaiectr.map $(call objects,$(LIB_SOURCES))
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -Wl,-z,defs \
		-Wl,--version-script=$< $(filter %.o,$^) $(LIBS) -o $@

$(BUILD)/libaiectr.so: $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

$(BUILD)/aiectr: $(call objects,$(CLI_SOURCES)) $(BUILD)/libaiectr.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) $(shell $(PKG_CONFIG) --libs $(CLI_PACKAGES)) -o $@

# It goes into other people's programs, so it needs libc alone.
$(BUILD)/libaiectr-preload.so: $(call objects,$(PRELOAD_SOURCES))
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -pthread -Wl,-z,defs $^ -ldl -o $@

# Kbuild writes beside the sources, so it is given a tree of links to them.
KO := aiectr.ko
KO_SOURCES := Kbuild include kernel
MODULE_TREE = $(abspath $(BUILD))/module
KBUILD = $(MAKE) -C $(KERNEL_SRC) M=$(abspath $(MODULE_TREE)/$(dir $(KO))) \
	$(if $(ARCH),ARCH=$(ARCH)) $(if $(CROSS_COMPILE),CROSS_COMPILE=$(CROSS_COMPILE))

modules:
	@test -f $(KERNEL_SRC)/Makefile || { \
		echo "$(KERNEL_SRC) holds no kernel build tree; set KERNEL_SRC." >&2; exit 1; }
	@mkdir -p $(MODULE_TREE)
	@find $(MODULE_TREE) -type l -delete
	@cp -rs $(abspath $(KO_SOURCES)) $(MODULE_TREE)
	+$(KBUILD) modules
	@cp -p $(MODULE_TREE)/$(KO) $(BUILD)/

dtbs: $(BUILD)/aiectr-mmio.dtbo

vpath %.dtso dts

$(BUILD)/%.dtbo: %.dtso
	@mkdir -p $(@D)
	dtc -@ -I dts -O dtb -o $@ $<

clean:
	$(RM) -r $(BUILD)

include userspace/packaging/install.mk
include tests/tests.mk

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
