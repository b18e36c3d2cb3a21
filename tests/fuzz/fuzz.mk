# SPDX-License-Identifier: GPL-2.0-only OR MIT
# libFuzzer on our parsers. tests/tests.mk includes this.

.PHONY: fuzz fuzz-quick fuzz-programs

# FUZZ_TARGETS narrows it down; each gets FUZZ_SECONDS.
FUZZ_SECONDS := 600
FUZZ := $(BUILD)/fuzz
STEERED := -fsanitize=fuzzer-no-link -fsanitize-coverage-ignorelist=tests/fuzz/unsteered
# main.c says why pointer-overflow may go on.
FUZZ_CFLAGS = $(SANITIZED) $(STEERED) -fsanitize-recover=pointer-overflow
WRAPPED := aiectr_whole_file_read aiectr_whole_file_open aiectr_set_file_read \
	aiectr_metric_set_free __ubsan_handle_pointer_overflow

fuzz: fuzz-programs
	@FUZZ=$(FUZZ) tests/fuzz/run --seconds $(FUZZ_SECONDS) $(FUZZ_TARGETS)

fuzz-quick: fuzz-programs
	@FUZZ=$(FUZZ) tests/fuzz/run --quick $(FUZZ_TARGETS)

fuzz-programs:
	@tests/setup/packages build check fuzz
	@$(SUBMAKE) $(JOBS) all $(TOOLS)
	@$(SUBMAKE) $(JOBS) $(FUZZ)/fuzzer BUILD=$(FUZZ) CC=clang CFLAGS='$(FUZZ_CFLAGS)'
	@TOP=$(CURDIR) BUILT=$(abspath $(BUILD)) tests/fuzz/make-seeds $(abspath $(FUZZ))

FUZZ_SOURCES := $(wildcard tests/fuzz/*.c) $(filter-out %/main.c,$(CLI_SOURCES))

$(BUILD)/fuzzer: $(call objects,$(FUZZ_SOURCES)) $(BUILD)/libaiectr.a
	$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $(WRAPPED:%=-Wl,--wrap=%) \
		$^ $(LIBS) $(shell $(PKG_CONFIG) --libs $(CLI_PACKAGES)) -o $@
