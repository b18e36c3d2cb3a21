# SPDX-License-Identifier: GPL-2.0-only OR MIT
# The targets that test and lint. The top-level Makefile includes this.

.PHONY: demo shell check check-sanitized check-deep bench lint renew-abi format test-programs guest-programs board-files

JOBS = -j$(shell nproc)
SUBMAKE = $(MAKE) -s --no-print-directory
EXAMPLE := docs/examples/demo
EXAMPLE_BOARD := tests/vm/run --board ve2 --workload $(EXAMPLE)/workload.json \
	--copy $(EXAMPLE)/aie_pc_metadata.json

demo:
	@echo "Building what is stale, and booting the emulated board..." >&2
	@$(EXAMPLE_BOARD) tests/vm/demo.sh

shell:
	@$(EXAMPLE_BOARD) --copy docs/examples --shell

SANITIZED := -O2 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# SUITES narrows it down: unit, cli, vm, or the paths of test scripts.
check:
	@tests/setup/packages build board check
	@$(SUBMAKE) $(JOBS) test-programs
	@BUILD=$(BUILD) tests/run $(SUITES)

check-sanitized:
	@tests/setup/packages build check
	@$(SUBMAKE) $(JOBS) test-programs BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZED)'
	@BUILD=$(BUILD)/sanitized tests/run $(or $(SUITES),unit cli)

check-deep:
	@BUILD=$(BUILD) KERNELS=debug tests/run $(or $(SUITES),vm)

# BENCHES narrows it down. A script prints its figures beside their baselines and targets.
BENCHES := $(wildcard tests/bench/bench-*.sh)

bench:
	@tests/setup/packages build board check
	@$(SUBMAKE) $(JOBS) test-programs
	@for script in $(BENCHES); do \
		TOP=$(CURDIR) BUILT=$(abspath $(BUILD)) PATH=$(abspath $(BUILD)):$$PATH sh $$script || exit; \
	done

# Each C file of tests/tools is a program that makes inputs for the tests.
TOOLS := $(patsubst tests/tools/%.c,$(BUILD)/tests/%,$(wildcard tests/tools/*.c))
UNIT_SOURCES := $(wildcard tests/unit/*.c)
GUEST_PROGRAMS := aie-app aperture attach-test in-terminal ioctl-test poller ring-bench ring-test
GUEST_PROGRAMS += contention-test cycle-test limit-test mishap-test module-fuzz starve-test

EXAMPLES := $(BUILD)/tests/library-example $(BUILD)/tests/regions-example

test-programs: all $(BUILD)/tests/unit $(EXAMPLES) $(TOOLS)

$(TOOLS): $(BUILD)/tests/%: $(BUILD)/obj/tests/tools/%.o $(BUILD)/libaiectr.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/tests/unit: LIBS += $(shell $(PKG_CONFIG) --libs check)
$(BUILD)/tests/unit: $(call objects,$(UNIT_SOURCES)) $(BUILD)/libaiectr.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/tests/library-example: docs/examples/verdict.c
$(BUILD)/tests/regions-example: docs/examples/regions.c
$(EXAMPLES): $(BUILD)/libaiectr.so
	@mkdir -p $(@D)
	$(CC) $(PUBLIC_FLAGS) $(CFLAGS) $(LDFLAGS) $(filter %.c,$^) -L$(BUILD) -laiectr \
		-Wl,-rpath,'$$ORIGIN/..' -o $@

VM_PROGRAMS := $(addprefix $(BUILD)/tests/,pack-workload $(GUEST_PROGRAMS))
$(VM_PROGRAMS): $(BUILD)/tests/%: $(BUILD)/obj/tests/vm/%.o $(BUILD)/libaiectr.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/tests/aie-app $(BUILD)/tests/aie-app-static: $(call objects,tests/vm/aie-app-options.c)
$(BUILD)/tests/module-fuzz: $(call objects,$(wildcard tests/vm/fuzz-*.c))
$(BUILD)/tests/module-fuzz: LIBS += $(BUILD)/libaiectr.a -pthread
$(BUILD)/tests/ring-bench: LIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

# A program that no interposer can get into.
$(BUILD)/tests/aie-app-static: $(BUILD)/obj/tests/vm/aie-app.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -static $^ -o $@

GUEST_FILES := aiectr libaiectr-preload.so \
	$(addprefix tests/,$(GUEST_PROGRAMS) aie-app-static make-core mark-regions)

guest-programs: $(addprefix $(BUILD)/,$(GUEST_FILES))

$(BUILD)/vm/xrt.cpio: $(addprefix tests/vm/,xrt-app.cpp make-xrt-root copy-libraries)
	@mkdir -p $(@D)
	tests/setup/packages board xrt
	xrt=$$(tests/setup/fetch xrt) && tests/vm/make-xrt-root "$$xrt" $@

# The emulated board. tests/vm/run asks for board-files, and names the BOARD_KERNEL.
ifdef BOARD_KERNEL
SYSROOT := $(shell tests/setup/fetch sysroot)
LINUX := $(shell tests/setup/fetch kernel $(BOARD_KERNEL))/build
MODULES := $(BUILD)/vm/$(BOARD_KERNEL)
GUEST := $(BUILD)/vm/arm64
KERNEL_FILES := Kbuild Makefile tests/tests.mk $(shell find kernel -type f) include/aiectr_ioctl.h
CROSS_KBUILD = $(SUBMAKE) BOARD_KERNEL= KERNEL_SRC=$(LINUX) ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu-
SIM_TREE := $(abspath $(MODULES))/sim/module/tests/vm/sim
GUEST_LIBRARIES := $(SYSROOT)/usr/lib/aarch64-linux-gnu:$(SYSROOT)/lib/aarch64-linux-gnu
# A script finds these in /, to apply them while the board runs.
OVERLAYS := aiectr-mmio.dtbo late-array.dtbo
vpath %.dtso tests/vm/dts

board-files: $(BUILD)/vm/root.cpio $(BUILD)/tests/pack-workload $(BUILD)/aiectr-mmio.dtbo \
	$(MODULES)/shipped/aiectr.ko $(MODULES)/trapped/aiectr.ko

$(BUILD)/vm/root.cpio: $(KERNEL_FILES) $(shell find userspace include -type f) tests/vm/init \
		tests/vm/make-root tests/vm/copy-libraries $(wildcard tests/vm/*.[ch]) tests/vm/sim/abi.h \
		tests/tools/make-core.c tests/tools/mark-regions.c $(addprefix $(BUILD)/,$(OVERLAYS))
	+PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) \
	PKG_CONFIG_LIBDIR=$(SYSROOT)/usr/lib/aarch64-linux-gnu/pkgconfig \
		$(SUBMAKE) guest-programs BOARD_KERNEL= BUILD=$(GUEST) CFLAGS='-O2 -g' CPPFLAGS= \
		CC='aarch64-linux-gnu-gcc --sysroot=$(SYSROOT)' AR=aarch64-linux-gnu-ar \
		LDFLAGS=-Wl,-rpath-link,$(GUEST_LIBRARIES)
	tests/vm/make-root $(SYSROOT) $@ $(addprefix $(GUEST)/,$(GUEST_FILES))
	cd $(BUILD) && printf '%s\n' $(OVERLAYS) | cpio --quiet -o -H newc -R 0:0 >>$(abspath $@)

$(MODULES)/shipped/aiectr.ko: $(KERNEL_FILES) $(LINUX)/Makefile
	+$(CROSS_KBUILD) BUILD=$(@D) modules
	@touch $@

$(MODULES)/sim/aiectr_sim.ko: $(KERNEL_FILES) $(wildcard tests/vm/sim/*) $(LINUX)/Makefile
	+$(CROSS_KBUILD) BUILD=$(@D) KO=tests/vm/sim/aiectr_sim.ko KO_SOURCES='kernel tests' modules
	@touch $@

$(MODULES)/trapped/aiectr.ko: $(MODULES)/sim/aiectr_sim.ko
	+$(CROSS_KBUILD) BUILD=$(@D) KBUILD_EXTRA_SYMBOLS=$(SIM_TREE)/Module.symvers \
		KCFLAGS='$(KCFLAGS) -include $(abspath tests/vm/sim/trap.h)' modules
	@touch $@
endif

include tests/fuzz/fuzz.mk

lint:
	@tests/setup/packages build board check lint
	@BUILD=$(BUILD) tests/lint/run

renew-abi:
	@tests/setup/packages build lint
	@$(SUBMAKE) $(JOBS) all BUILD=$(BUILD)/lint CFLAGS='-O2 -g -Werror'
	@tests/lint/abi --renew $(BUILD)/lint

format:
	clang-format -i $(shell find include kernel userspace tests docs -name '*.[ch]' -o -name '*.cpp')

.PHONY: print-flags
print-flags:
	@echo $(PRIVATE_FLAGS)
