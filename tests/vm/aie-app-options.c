// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The command line of aie-app. */

#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "aie-app.h"
#include "sim/abi.h"

static const char usage[] =
	"Usage: aie-app [options]\n"
	"  --runs N       runs in each context; default: 100\n"
	"  --length T     each lasts the fewest whole passes that take this long; default: 10ms\n"
	"  --gap T        pause after each; default: none\n"
	"  --column C     where the partition starts; default: the first free columns\n"
	"  --columns N    its width; default: 4\n"
	"  --graph        run graphs through zocl, not commands through amdxdna\n"
	"  --aie-only     their xclbin has no part for the PL, so zocl does not keep its partition\n"
	"  --reload       load another xclbin as soon as a graph's context is destroyed\n"
	"  --list N       submit the runs in lists of N; --gap and --depth then count lists\n"
	"  --depth N      keep this many commands in flight; default: 1\n"
	"  --wait W       block (default); late, after the gap; poll, not on VE2; or never\n"
	"  --contexts N   default: 1\n"
	"  --order O      of those: serial (default), alternate, threads or processes\n"
	"  --hold-files   hold the files of all partitions, as an old VE2 shim does\n"
	"  --spawn        fork a child that exits at once after each command\n"
	"  --leave L      destroy (default), close, exit, or _exit\n"
	"  --linger T     keep the context this long after the last command\n"
	"  --bad-calls    also make calls that must fail, and print how\n"
	"  --open FILE    first open that file, as XRT does an xclbin\n"
	"  --time         print the mean time of a run after the first, in ns\n";

struct options options = {
	.runs = 100,
	.length_ns = 10000000,
	.column = SIM_ANY_COLUMN,
	.columns = 4,
	.depth = 1,
	.contexts = 1,
	.wait = "block",
	.order = "serial",
	.leave = "destroy",
};

static uint64_t number(uint64_t least, uint64_t most)
{
	char *end;
	uint64_t value = strtoull(optarg, &end, 10);

	if (end == optarg || *end || value < least || value > most)
		errx(2, "'%s' is not a number that fits there", optarg);
	return value;
}

static uint64_t time_ns(void)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	char *unit;
	double value = strtod(optarg, &unit);

	for (int i = 0; i < 4 && value >= 0; i++, value *= 1000) {
		if (is(unit, units[i]) || !value)
			return (uint64_t)value;
	}
	errx(2, "'%s' is not a time, such as 30ms", optarg);
}

/* @choices has a blank on either side of each. */
static const char *choice(const char *choices)
{
	char word[32];

	snprintf(word, sizeof(word), " %s ", optarg);
	if (!strstr(choices, word))
		errx(2, "'%s' is none of:%s", optarg, choices);
	return optarg;
}

static void open_and_close(const char *path)
{
	FILE *file = fopen(path, "re");

	if (!file || fclose(file))
		err(2, "%s", path);
}

void parse_options(int argc, char **argv)
{
	static const struct option known[] = {
		{ "open", 1, NULL, 'X' },	{ "runs", 1, NULL, 'r' },
		{ "length", 1, NULL, 'l' },	{ "gap", 1, NULL, 'g' },
		{ "column", 1, NULL, 'c' },	{ "columns", 1, NULL, 'C' },
		{ "graph", 0, NULL, 'G' },	{ "aie-only", 0, NULL, 'A' },
		{ "reload", 0, NULL, 'R' },	{ "list", 1, NULL, 'N' },
		{ "hold-files", 0, NULL, 'H' }, { "depth", 1, NULL, 'd' },
		{ "wait", 1, NULL, 'w' },	{ "contexts", 1, NULL, 'n' },
		{ "order", 1, NULL, 'o' },	{ "spawn", 0, NULL, 's' },
		{ "leave", 1, NULL, 'L' },	{ "linger", 1, NULL, 'i' },
		{ "bad-calls", 0, NULL, 'b' },	{ "time", 0, NULL, 't' },
		{ "help", 0, NULL, 'h' },	{ 0 },
	};

	for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
		switch (letter) {
		case 'X':
			open_and_close(optarg);
			break;
		case 'r':
			options.runs = number(0, UINT32_MAX);
			break;
		case 'l':
			options.length_ns = time_ns();
			break;
		case 'g':
			options.gap_ns = time_ns();
			break;
		case 'c':
			options.column = number(0, UINT8_MAX);
			break;
		case 'C':
			options.columns = number(1, UINT8_MAX);
			break;
		case 'G':
			options.graph = true;
			break;
		case 'A':
			options.aie_only = true;
			break;
		case 'R':
			options.reload = true;
			break;
		case 'N':
			options.list = number(1, MAX_LIST);
			break;
		case 'H':
			options.hold_files = true;
			break;
		case 'd':
			options.depth = number(1, UINT8_MAX);
			break;
		case 'w':
			options.wait = choice(" block late poll never ");
			break;
		case 'n':
			options.contexts = number(1, MAX_CONTEXTS);
			break;
		case 'o':
			options.order = choice(" serial alternate threads processes ");
			break;
		case 's':
			options.spawn = true;
			break;
		case 'L':
			options.leave = choice(" destroy close exit _exit ");
			break;
		case 'i':
			options.linger_ns = time_ns();
			break;
		case 'b':
			options.bad_calls = true;
			break;
		case 't':
			options.time = true;
			break;
		default:
			fputs(usage, letter == 'h' ? stdout : stderr);
			exit(letter == 'h' ? 0 : 2);
		}
	}
	if (optind < argc)
		errx(2, "'%s' is no option; see --help", argv[optind]);
	if (options.graph ? options.list || options.hold_files : options.aie_only || options.reload)
		errx(2, "--aie-only and --reload need --graph; --list and --hold-files exclude it");
}
