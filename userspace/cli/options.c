// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The options of all the commands, with their help. */

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))

#define SHORTEST_NS 1e3
#define LONGEST_NS  3.6e15

static const struct option_help {
	enum option_bit bit;
	const char *name;
	const char *value;
	const char *help;
} table[] = {
	{ OPTION_METRIC, "metric", "SET", "compute_io_bound (default) or compute_io_stalls" },
	{ OPTION_DEVICE, "device", "D", "/dev/aiectrN or model:FILE; default: the one present" },
	{ OPTION_TILES, "tiles", "T", "all, 0_0, 0_0:3_1 or a list; default: the PC file's" },
	{ OPTION_PC_METADATA, "pc-metadata", "FILE", "the PCs; default: " DEFAULT_PC_FILE },
	{ OPTION_START_PC, "start-pc", "PC", "instead of a file: where compute starts, as 0x..." },
	{ OPTION_STOP_PC, "stop-pc", "PC", "and where it stops" },
	{ OPTION_FORCE, "force", NULL, "overwrite what another program left in the counters" },
	{ OPTION_STATIC, "static", "FILE", "one run's transfers; default: " DEFAULT_ESTIMATE_FILE },
	{ OPTION_RUNS, "runs", "N", "how many such runs are measured; default: 1" },
	{ OPTION_INTERVAL, "interval", "T", "the length of a sample, such as 500us; default: 10ms" },
	{ OPTION_DURATION, "duration", "T", "default: until COMMAND exits; 5s; a model's one pass" },
	{ OPTION_FORMAT, "format", "F", "text (default) or json" },
	{ OPTION_OUTPUT, "output", "FILE", "write there, not to standard output" },
	{ OPTION_HELP, "help", NULL, "show this help" },
};

void print_options(unsigned int which, FILE *stream)
{
	for (size_t i = 0; i < ARRAY_SIZE(table); i++) {
		const struct option_help *option = &table[i];
		const char *letter = option->bit == OPTION_OUTPUT ? "-o, " :
				     option->bit == OPTION_HELP	  ? "-h, " :
								    "";
		char spelling[64];

		snprintf(spelling, sizeof(spelling), "%s--%s %s", letter, option->name,
			 option->value ? option->value : "");
		if ((which | OPTION_HELP) & option->bit)
			fprintf(stream, "  %-20s %s\n", spelling, option->help);
	}
}

static int parse_time(const char *name, const char *text, uint64_t *ns)
{
	static const struct {
		const char *name;
		double ns;
	} units[] = { { "ns", 1 },  { "us", 1e3 },   { "ms", 1e6 },
		      { "s", 1e9 }, { "min", 60e9 }, { "h", 3600e9 } };
	const char *unit = text + strspn(text, "0123456789.");
	char *end;
	double number = strtod(text, &end);

	for (size_t i = 0; i < ARRAY_SIZE(units) && end == unit && end != text; i++) {
		if (strcmp(unit, units[i].name) != 0)
			continue;
		number *= units[i].ns;
		if (number < SHORTEST_NS || number > LONGEST_NS)
			return fail(STATUS_BAD_INPUT,
				    "--%s: %s is out of range; expected 1us to 1000h", name, text);
		*ns = (uint64_t)(number + 0.5);
		return 0;
	}
	return fail(STATUS_BAD_INPUT,
		    "--%s: '%s' is no time; expected a number with a unit, such as 500us, 10ms or 2s",
		    name, text);
}

static int parse_runs(const char *text, uint64_t *runs)
{
	errno = 0;
	*runs = strtoull(text, NULL, 10);
	if (errno || !*runs || text[strspn(text, "0123456789")])
		return fail(STATUS_BAD_INPUT, "--runs: '%s' is no count; expected 1 or more", text);
	return 0;
}

static int parse_pc(const char *name, const char *text, uint32_t *pc)
{
	if (aiectr_pc_parse(text, pc))
		return fail(STATUS_BAD_INPUT, "--%s: %s", name, aiectr_error_message());
	return 0;
}

static int parse_format(const char *text, enum aiectr_format *format)
{
	if (!strcasecmp(text, "text"))
		*format = AIECTR_FORMAT_TEXT;
	else if (!strcasecmp(text, "json"))
		*format = AIECTR_FORMAT_JSON;
	else
		return fail(STATUS_BAD_INPUT, "--format: '%s' is unknown; expected text or json",
			    text);
	return 0;
}

static int store(struct options *options, int bit, const char *text)
{
	options->given |= bit;
	switch (bit) {
	case OPTION_METRIC:
		options->metric = text;
		break;
	case OPTION_TILES:
		options->tiles = text;
		break;
	case OPTION_PC_METADATA:
		options->pc_metadata = text;
		break;
	case OPTION_DEVICE:
		options->device = text;
		break;
	case OPTION_STATIC:
		options->estimate = text;
		break;
	case OPTION_OUTPUT:
		options->output = text;
		break;
	case OPTION_START_PC:
		return parse_pc("start-pc", text, &options->start_pc);
	case OPTION_STOP_PC:
		return parse_pc("stop-pc", text, &options->stop_pc);
	case OPTION_RUNS:
		return parse_runs(text, &options->runs);
	case OPTION_INTERVAL:
		return parse_time("interval", text, &options->interval_ns);
	case OPTION_DURATION:
		return parse_time("duration", text, &options->duration_ns);
	case OPTION_FORMAT:
		return parse_format(text, &options->format);
	}
	return 0;
}

/* getopt takes any unique prefix, and a later option would then break the scripts that use one. */
static bool spelt_out(const char *word, const char *name)
{
	return strcspn(word + 2, "=") == strlen(name);
}

int parse_options(const struct command *command, int argc, char **argv, struct options *options)
{
	struct option known[ARRAY_SIZE(table) + 1] = { 0 };
	int bit, index = -1, status = 0;

	for (size_t i = 0; i < ARRAY_SIZE(table); i++)
		known[i] = (struct option){ table[i].name, !!table[i].value, NULL, table[i].bit };

	*options = (struct options){ .format = AIECTR_FORMAT_TEXT };
	for (; !status; index = -1) {
		const char *word;

		bit = getopt_long(argc, argv, command->runs_command ? "+:ho:" : ":ho:", known,
				  &index);
		if (bit == -1)
			break;
		word = argv[optind - 1 - (optarg == argv[optind - 1])];
		bit = bit == 'h' ? OPTION_HELP : bit == 'o' ? OPTION_OUTPUT : bit;

		if (bit == ':')
			status = fail(STATUS_BAD_INPUT, "%s needs a value", word);
		else if (bit == '?' && optopt && optopt < OPTION_METRIC)
			status = fail(STATUS_BAD_INPUT,
				      "unknown option '-%c'; see 'aiectr %s --help'", optopt,
				      command->name);
		else if (bit == '?' || !(bit & (command->options | OPTION_HELP)) ||
			 (index >= 0 && !spelt_out(word, table[index].name)))
			status = fail(STATUS_BAD_INPUT,
				      "unknown option '%s'; see 'aiectr %s --help'", word,
				      command->name);
		else
			status = store(options, bit, optarg);
	}
	options->operands = argv + optind;
	return status;
}
