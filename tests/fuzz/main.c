// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What libFuzzer calls. One program has all the targets; tests/fuzz/run starts it. */

#include <err.h>
#include <locale.h>
#include <stdlib.h>

#include "fuzz.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const u8 *data, size_t size);
size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t room, unsigned int seed);

/* For formats that come both as text and as binary. */
static size_t mutate_either(u8 *data, size_t size, size_t room)
{
	return (memchr(data, 0, size) && random_below(4) ? mutate_words : mutate_text)(data, size,
										       room);
}

static const struct target {
	const char *name;
	void (*read)(void);
	size_t (*mutate)(u8 *data, size_t size, size_t room);
} targets[] = {
	{ "assembled", fuzz_estimate, mutate_either },
	{ "assembly", fuzz_estimate, mutate_text },
	{ "build-folder", fuzz_build_folder, mutate_either },
	{ "command-line", fuzz_command_line, mutate_text },
	{ "companions", fuzz_companions, mutate_either },
	{ "core", fuzz_core, mutate_either },
	{ "import", fuzz_import, mutate_text },
	{ "kernel-json", fuzz_estimate, mutate_text },
	{ "metric-set", fuzz_metric_set, mutate_text },
	{ "packets", fuzz_estimate, mutate_either },
	{ "pc-file", fuzz_pc_file, mutate_text },
	{ "recording", fuzz_recording, mutate_recording },
	{ "system", fuzz_system, mutate_either },
	{ "transactions", fuzz_estimate, mutate_either },
	{ "workload", fuzz_workload, mutate_text },
	{ "xrt-ini", fuzz_xrt_ini, mutate_text },
}, *target;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	const char *name = getenv("FUZZ_TARGET");

	for (size_t i = 0; name && i < ARRAY_SIZE(targets); i++) {
		if (!strcmp(name, targets[i].name))
			target = &targets[i];
	}
	if (!target)
		errx(2, "FUZZ_TARGET names no target; start this through tests/fuzz/run");
	setlocale(LC_CTYPE, "C.UTF-8");
	return 0;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	choose_by(data, size);
	unpack(data, size);
	target->read();
	remove_unpacked();
	return 0;
}

size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t room, unsigned int seed)
{
	seed_mutations(seed);
	return target->mutate(data, size, room);
}

/*
 * Adding zero to NULL, as a loop over an empty list does, is defined by gcc, clang and the next C
 * standard. Older clangs check it only together with true overflows, which are to stay fatal.
 */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __ubsan_handle_pointer_overflow_abort(void *site, uintptr_t base, uintptr_t result);
void __wrap___ubsan_handle_pointer_overflow(void *site, uintptr_t base, uintptr_t result);

void __wrap___ubsan_handle_pointer_overflow(void *site, uintptr_t base, uintptr_t result)
{
	if (base || result)
		__ubsan_handle_pointer_overflow_abort(site, base, result);
}
/* NOLINTEND(bugprone-reserved-identifier) */
