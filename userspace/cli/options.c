// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reads a command line against a command's options, and prints their help. */

#include <getopt.h>
#include <string.h>

#include "cli.h"

/* getopt's code for the option at index 0; it is above any letter. */
#define FIRST_CODE 256

const struct option_spec help_option = { "help", 'h', .help = "show this help" };

/* NOLINTNEXTLINE(misc-no-recursion): groups nest two deep, in our own tables */
static void gather(const struct option_spec *spec, struct options *options)
{
	if (!spec->members && options->count < MAX_OPTIONS)
		options->specs[options->count++] = spec;
	for (size_t i = 0; spec->members && spec->members[i]; i++)
		gather(spec->members[i], options);
}

/* NOLINTNEXTLINE(misc-no-recursion): groups nest two deep, in our own tables */
bool is_in_group(const struct option_spec *spec, const struct option_spec *group)
{
	for (size_t i = 0; group->members && group->members[i]; i++) {
		if (is_in_group(spec, group->members[i]))
			return true;
	}
	return spec == group;
}

static void gather_all(const struct command *command, struct options *options)
{
	*options = (struct options){ 0 };
	gather(&command->options, options);
	gather(&help_option, options);
}

void print_options(const struct command *command, FILE *stream)
{
	struct options options;

	gather_all(command, &options);
	for (size_t i = 0; i < options.count; i++) {
		const struct option_spec *spec = options.specs[i];
		const char letter[] = { '-', spec->letter, ',', ' ', 0 };
		char usage[64];

		snprintf(usage, sizeof(usage), "%s--%s %s", spec->letter ? letter : "", spec->name,
			 spec->value ? spec->value : "");
		fprintf(stream, "  %-22s %s\n", usage, spec->help);
	}
}

struct option_value option(const struct options *options, const struct option_spec *spec)
{
	for (size_t i = 0; i < options->count; i++) {
		if (options->specs[i] == spec)
			return options->values[i];
	}
	return (struct option_value){ 0 };
}

const char *option_use(const struct options *options, const struct option_spec *spec, size_t index)
{
	for (size_t i = 0; i < options->use_count; i++) {
		if (options->uses[i].spec == spec && !index--)
			return options->uses[i].text;
	}
	return NULL;
}

static void describe_to_getopt(const struct options *options, struct option *known, char *letters)
{
	for (size_t i = 0; i < options->count; i++) {
		const struct option_spec *spec = options->specs[i];

		known[i] = (struct option){ spec->name, !!spec->value, NULL, FIRST_CODE + (int)i };
		if (spec->letter)
			*letters++ = spec->letter;
		if (spec->letter && spec->value)
			*letters++ = ':';
	}
}

/* Returns the index of the option that getopt has found in @word, or -1. */
static int identify(const struct options *options, int code, const char *word)
{
	for (int i = 0; i < (int)options->count; i++) {
		const struct option_spec *spec = options->specs[i];

		/* getopt takes any prefix, which a later option could make ambiguous. */
		if (code == spec->letter ||
		    (code == FIRST_CODE + i && strcspn(word + 2, "=") == strlen(spec->name)))
			return i;
	}
	return -1;
}

static int store(const struct command *command, struct options *options, int code, const char *word)
{
	int index = identify(options, code, word);
	const struct option_spec *spec;
	const char *earlier;

	if (code == ':')
		return fail(STATUS_BAD_INPUT, "%s needs a value", word);
	if (code == '?' && optopt && optopt < FIRST_CODE)
		return fail(STATUS_BAD_INPUT, "unknown option '-%c'; see 'aiectr %s --help'",
			    optopt, command->name);
	if (index < 0)
		return fail(STATUS_BAD_INPUT, "unknown option '%s'; see 'aiectr %s --help'", word,
			    command->name);

	spec = options->specs[index];
	earlier = options->values[index].text;
	if (spec->repeats && options->use_count == MAX_REPEATS)
		return fail(STATUS_BAD_INPUT, "--%s is given more than %d times; use a comma list",
			    spec->name, MAX_REPEATS);
	if (spec->repeats) {
		options->uses[options->use_count].spec = spec;
		options->uses[options->use_count++].text = optarg;
	} else if (earlier && strcmp(earlier, optarg) != 0) {
		say("warning: --%s takes one value, so '%s' replaces '%s'", spec->name, optarg,
		    earlier);
	}
	options->values[index] = (struct option_value){ .given = true, .text = optarg };
	if (command->templates && is_in_group(spec, command->templates) && optarg &&
	    strchr(optarg, '{'))
		return 0;
	return spec->parse ? spec->parse(spec->name, &options->values[index]) : 0;
}

int parse_options(const struct command *command, int argc, char **argv, struct options *options)
{
	struct option known[MAX_OPTIONS + 1] = { 0 };
	char letters[2 * MAX_OPTIONS + 3] = "+:";
	int status = 0;

	gather_all(command, options);
	describe_to_getopt(options, known, letters + strlen(letters));
	while (!status) {
		int code = getopt_long(argc, argv, letters + !command->runs_command, known, NULL);

		if (code == -1)
			break;
		status = store(command, options, code,
			       argv[optind - 1 - (optarg == argv[optind - 1])]);
	}
	options->operands = argv + optind;
	return status;
}

const struct option_spec *first_given(const struct options *options, const struct option_spec *group)
{
	for (size_t i = 0; group->members[i]; i++) {
		if (option(options, group->members[i]).given)
			return group->members[i];
	}
	return NULL;
}
