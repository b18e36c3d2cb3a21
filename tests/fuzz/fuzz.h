/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_FUZZ_H
#define AIECTR_FUZZ_H

#include "base/base.h"

/* Good files, for the targets that need more than their input. See make-seeds. */
#define FIXTURE(name) "../fixtures/" name

/* The file that holds an input, up to its first "==> NAME <==" line. Each of those begins another. */
#define INPUT "input"

#define FORMAT_COUNT AIECTR_FORMAT_PROMETHEUS

size_t LLVMFuzzerMutate(u8 *data, size_t size, size_t room);

/* folder.c */
void unpack(const u8 *data, size_t size);
void write_file(const char *name, const void *bytes, size_t size);
/* Returns @name if the input has that file, or else NULL. */
const char *if_unpacked(const char *name);
void remove_unpacked(void);

/* mutate.c */
void seed_mutations(unsigned int seed);
size_t random_below(size_t bound);
size_t mutate_text(u8 *data, size_t size, size_t room);
size_t mutate_words(u8 *data, size_t size, size_t room);

/* promises.c: each aborts if the library has broken one. */
void require(bool holds, const char *promise);
/* Returns @accepted. A refusal must blame the input, and say why. */
bool is_accepted(bool accepted);
/* A choice that follows from the input, so that a run can be repeated. */
void choose_by(const u8 *data, size_t size);
unsigned int choice(unsigned int count);
/* One of the first @count formats, and the stream to write it to. */
enum aiectr_format begin_output(unsigned int count);
extern FILE *output;
void end_output(int err);
void write_report(const struct aiectr_report *report);
/* Frees @plan. */
void preview(struct aiectr_plan *plan);
/* A model of a small array, which stays open. */
struct aiectr_device *small_device(void);
/* Runs for at most a few readings, and writes the report. Frees @plan. */
void run_briefly(struct aiectr_device *device, struct aiectr_plan *plan,
		 const struct aiectr_estimate *estimate);

/* The targets. Each reads the files that unpack() has made. */
void fuzz_workload(void);
void fuzz_pc_file(void);
void fuzz_xrt_ini(void);
void fuzz_metric_set(void);
void fuzz_core(void);
void fuzz_estimate(void);
void fuzz_build_folder(void);
void fuzz_companions(void);
void fuzz_import(void);
void fuzz_recording(void);
void fuzz_command_line(void);
void fuzz_system(void);
size_t mutate_recording(u8 *data, size_t size, size_t room);

#endif /* AIECTR_FUZZ_H */
