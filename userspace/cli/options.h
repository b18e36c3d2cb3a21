/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_OPTIONS_H
#define AIECTR_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define MAX_OPTIONS 64
#define MAX_REPEATS 512

/* An option that was not given is all zeros. */
struct option_value {
	bool given;
	const char *text;
	uint64_t number;
	double real;
};

/* An option is defined beside the code that uses it. One with @members stands for that list. */
struct option_spec {
	const char *name;
	char letter;
	/* What the help calls its value; NULL for a switch. */
	const char *value;
	const char *help;
	/* Fills @value from its text, and returns an exit status. NULL takes any text. */
	int (*parse)(const char *name, struct option_value *value);
	const struct option_spec *const *members;
	/* It may be given several times, and each counts. */
	bool repeats;
};

#define OPTION_GROUP(...)                                      \
	{                                                      \
		.members = (const struct option_spec *const[]) \
		{                                              \
			__VA_ARGS__, NULL                      \
		}                                              \
	}

struct options {
	const struct option_spec *specs[MAX_OPTIONS];
	struct option_value values[MAX_OPTIONS];
	size_t count;
	/* Each use of the options that repeat. */
	struct {
		const struct option_spec *spec;
		const char *text;
	} uses[MAX_REPEATS];
	size_t use_count;
	/* What is left of the command line; it ends with NULL. */
	char **operands;
};

struct command {
	const char *name;
	const char *operands;
	const char *summary;
	struct option_spec options;
	/* The operands are a command line of their own, so options end at the first. */
	bool runs_command;
	/* The options whose values may hold placeholders. Those that do are left unparsed. */
	const struct option_spec *templates;
	int (*run)(const struct options *options);
};

extern const struct option_spec help_option;

/* Returns an exit status. */
int parse_options(const struct command *command, int argc, char **argv, struct options *options);
void print_options(const struct command *command, FILE *stream);
struct option_value option(const struct options *options, const struct option_spec *spec);
/* The text of each use of an option that repeats; NULL past the last. */
const char *option_use(const struct options *options, const struct option_spec *spec, size_t index);
bool is_in_group(const struct option_spec *spec, const struct option_spec *group);
/* A member of @group that was given, or NULL. */
const struct option_spec *first_given(const struct options *options,
				      const struct option_spec *group);

/* values.c; each fills @number */
int parse_time(const char *name, struct option_value *value);
int parse_number(const char *name, struct option_value *value);
int parse_count(const char *name, struct option_value *value);
int parse_pc(const char *name, struct option_value *value);

#endif /* AIECTR_OPTIONS_H */
