/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The parameters of a sweep, and the command line of each of its measurements. */
#ifndef AIECTR_PARAMETERS_H
#define AIECTR_PARAMETERS_H

#include "cli.h"

#define MAX_PARAMETERS 16

extern const struct option_spec param_option;

struct parameter {
	/* "NAME=VALUE", for each value */
	char **settings;
	size_t count;
};

struct parameters {
	const struct options *options;
	struct parameter items[MAX_PARAMETERS];
	size_t count;
	size_t combinations;
	/* Some option of the measurement holds a parameter, and not only COMMAND. */
	bool vary_options;
};

/* One measurement. Its @options have the values in place of the placeholders. */
struct trial {
	struct options options;
	/* "NAME=VALUE" for each parameter, and then NULL. */
	const char *settings[MAX_PARAMETERS + 1];
	char repeat[32];
	char **texts;
	size_t text_count;
};

/* These return an exit status. Free the result even after a failure. @repeat counts from 1. */
int parameters_read(struct parameters *parameters, const struct options *options);
int trial_prepare(struct trial *trial, const struct parameters *parameters, size_t combination,
		  uint64_t repeat);
void parameters_free(struct parameters *parameters);
void trial_free(struct trial *trial);

#endif /* AIECTR_PARAMETERS_H */
