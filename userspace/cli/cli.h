/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_CLI_H
#define AIECTR_CLI_H

#include <getopt.h>

#include "aiectr.h"

enum exit_status {
	STATUS_DONE = 0,
	STATUS_CANNOT_MEASURE = 1,
	STATUS_BAD_INPUT = 2,
	STATUS_NO_DATA = 3,
};

/* Each option is a bit, so that a command can say which it takes. */
enum option_bit {
	OPTION_METRIC = 1 << 8,
	OPTION_TILES = 1 << 9,
	OPTION_PC_METADATA = 1 << 10,
	OPTION_START_PC = 1 << 11,
	OPTION_STOP_PC = 1 << 12,
	OPTION_FORCE = 1 << 13,
	OPTION_DEVICE = 1 << 14,
	OPTION_STATIC = 1 << 15,
	OPTION_RUNS = 1 << 16,
	OPTION_INTERVAL = 1 << 17,
	OPTION_DURATION = 1 << 18,
	OPTION_FORMAT = 1 << 19,
	OPTION_OUTPUT = 1 << 20,
	OPTION_HELP = 1 << 21,
};

#define PLAN_OPTIONS                                                                            \
	(OPTION_METRIC | OPTION_TILES | OPTION_PC_METADATA | OPTION_START_PC | OPTION_STOP_PC | \
	 OPTION_FORCE | OPTION_DEVICE)
#define OUTPUT_OPTIONS (OPTION_FORMAT | OPTION_OUTPUT)

struct options {
	unsigned int given;
	const char *metric;
	const char *tiles;
	const char *pc_metadata;
	uint32_t start_pc;
	uint32_t stop_pc;
	const char *device;
	const char *estimate;
	uint64_t runs;
	uint64_t interval_ns;
	uint64_t duration_ns;
	enum aiectr_format format;
	const char *output;
	/* What is left of the command line; it ends with NULL. */
	char **operands;
};

struct command {
	const char *name;
	const char *operands;
	const char *summary;
	unsigned int options;
	/* The operands are a command line of their own, so options end at the first. */
	bool runs_command;
	int (*run)(const struct options *options);
};

extern const struct command run_command, arm_command, disarm_command, estimate_command;

/* options.c; returns an exit status */
int parse_options(const struct command *command, int argc, char **argv, struct options *options);
void print_options(unsigned int which, FILE *stream);

/* messages.c; the failures return their exit status */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
__attribute__((format(printf, 2, 3))) int fail(int status, const char *format, ...);
int library_failure(void);
void warn(const char *text);

/* setup.c */
#define DEFAULT_PC_FILE	      "aie_pc_metadata.json"
#define DEFAULT_ESTIMATE_FILE "aie_kernel.json"
#define PC_FILE_SOURCES \
	"AMD's 'vaiprofile --gen-pc-metadata DESIGN' writes that file, as 'aiectr pcs' will in a later version"

int make_plan(const struct options *options, struct aiectr_plan **plan);

#endif /* AIECTR_CLI_H */
