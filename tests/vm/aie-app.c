// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Makes the ioctls that an XRT application makes, so that the stand-ins play the workload. */

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "sim/board/abi.h"

#define MOST_CONTEXTS 8

static const char usage[] =
	"Usage: aie-app [options]\n"
	"  --runs N       commands in each context; default: 100\n"
	"  --length T     each lasts the fewest whole passes that take this long; default: 10ms\n"
	"  --gap T        pause after each; default: none\n"
	"  --column C     where the partition starts; default: the first free columns\n"
	"  --columns N    its width; default: 4\n"
	"  --graph        run graphs through zocl, not commands through amdxdna\n"
	"  --depth N      keep this many commands in flight; default: 1\n"
	"  --wait W       block (default); late, after the gap; or never\n"
	"  --contexts N   default: 1\n"
	"  --order O      of those: serial (default), alternate, threads or processes\n"
	"  --spawn        fork a child that exits at once after each command\n"
	"  --leave L      destroy (default), close, exit, or _exit\n"
	"  --linger T     keep the context this long after the last command\n"
	"  --bad-calls    also make calls that must fail, and print how\n"
	"  --time         print the mean time of a command after the first, in ns\n";

static struct {
	uint64_t runs, length_ns, gap_ns, column, columns, depth, contexts, linger_ns;
	const char *wait, *order, *leave;
	bool graph, spawn, bad_calls, time;
} options = {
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

struct context {
	uint32_t handle;
	uint32_t syncobj;
	int partition;
	uint64_t submitted;
	uint64_t awaited;
};

static int device;

static bool is(const char *option, const char *choice)
{
	return !strcmp(option, choice);
}

static uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static void pause_for(uint64_t ns)
{
	if (ns)
		nanosleep(&(struct timespec){ (time_t)(ns / 1000000000), (long)(ns % 1000000000) },
			  NULL);
}

/* A call that succeeds must leave errno alone. */
static void call(int fd, unsigned long request, void *argument, const char *job)
{
	int ret;

	do {
		errno = EDOM;
		ret = ioctl(fd, request, argument);
	} while (ret && errno == EINTR);
	if (ret || errno != EDOM)
		err(1, "%s gave %d", job, ret);
}

static void create(struct context *context)
{
	struct sim_xdna_create xdna = { options.column, .columns = options.columns };
	struct sim_zocl_load load = { options.column, .columns = options.columns };
	struct sim_zocl_fd partition = { 0 };

	if (options.graph) {
		call(device, SIM_ZOCL_CREATE_HW_CTX, &load, "loading the xclbin");
		call(device, SIM_ZOCL_AIE_FD, &partition, "asking for the partition");
	} else {
		call(device, SIM_XDNA_CREATE_HWCTX, &xdna, "creating a context");
	}
	*context = (struct context){ options.graph ? load.context : xdna.handle, xdna.syncobj,
				     .partition = partition.fd };
}

static void await_one(struct context *context)
{
	uint64_t sequence = context->awaited++;
	struct sim_xdna_wait wait = { context->handle, .sequence = sequence };
	struct sim_syncobj_wait sync = { (uintptr_t)&context->syncobj, (uintptr_t)&sequence,
					 INT64_MAX, .count = 1 };

	if (context->syncobj)
		call(device, SIM_SYNCOBJ_TIMELINE_WAIT, &sync, "waiting");
	else
		call(device, SIM_XDNA_WAIT_CMD, &wait, "waiting");
}

static void reap(void)
{
	int status;

	while (wait(&status) > 0) {
		if (status)
			errx(1, "a child failed");
	}
}

static void run_once(struct context *context)
{
	struct sim_xdna_exec exec = { options.length_ns, .handle = context->handle };

	if (options.graph) {
		call(context->partition, SIM_PARTITION_RUN_GRAPH, &options.length_ns, "a graph");
	} else {
		call(device, SIM_XDNA_EXEC_CMD, &exec, "submitting");
		context->submitted++;
	}
	if (is(options.wait, "block") && context->submitted - context->awaited == options.depth)
		await_one(context);
	pause_for(options.gap_ns);
	if (is(options.wait, "late"))
		await_one(context);

	if (options.spawn) {
		if (!fork())
			exit(close(device));
		reap();
	}
}

static void make_bad_calls(const struct context *context)
{
	static const unsigned long requests[] = {
		SIM_XDNA_CREATE_HWCTX, SIM_XDNA_DESTROY_HWCTX,	  SIM_XDNA_EXEC_CMD,
		SIM_XDNA_WAIT_CMD,     SIM_SYNCOBJ_TIMELINE_WAIT, SIM_ZOCL_AIE_FD,
	};
	const int fds[] = { device, STDIN_FILENO, -1 };
	uint32_t nonsense[16];
	void *const arguments[] = { NULL, &((char *)NULL)[8], nonsense };

	memset(nonsense, 0x7f, sizeof(nonsense));
	for (size_t r = 0; r < sizeof(requests) / sizeof(*requests); r++) {
		for (int i = 0; i < 9; i++) {
			int ret = ioctl(fds[i / 3], requests[r], arguments[i % 3]);

			printf("%lx, case %d: %d, errno %d\n", requests[r], i, ret, errno);
		}
	}
}

static void finish(struct context *context)
{
	struct sim_xdna_destroy destroy = { .handle = context->handle };

	while (!is(options.wait, "never") && context->awaited < context->submitted)
		await_one(context);
	pause_for(options.linger_ns);
	if (!is(options.leave, "destroy"))
		return;

	if (options.graph)
		close(context->partition);
	call(device, options.graph ? SIM_ZOCL_DESTROY_HW_CTX : SIM_XDNA_DESTROY_HWCTX, &destroy,
	     "destroying a context");
}

static void *run_all(void *data)
{
	uint64_t begin_ns = 0;

	for (uint64_t run = 0; run < options.runs; run++) {
		if (run == 1)
			begin_ns = now_ns();
		run_once(data);
		if (!run && options.bad_calls)
			make_bad_calls(data);
	}
	if (options.time && begin_ns)
		printf("%llu\n", (unsigned long long)((now_ns() - begin_ns) / (options.runs - 1)));
	finish(data);
	return NULL;
}

static void open_device(void)
{
	const char *path = options.graph ? "/dev/dri/renderD128" : "/dev/accel/accel0";

	device = open(path, O_RDWR);
	if (device < 0)
		err(1, "%s", path);
}

static void run_in_turn(struct context *contexts)
{
	for (uint64_t i = 0; i < options.contexts; i++) {
		create(&contexts[i]);
		run_all(&contexts[i]);
	}
}

static void run_in_processes(struct context *contexts)
{
	for (uint64_t i = 0; i < options.contexts; i++) {
		if (fork())
			continue;
		open_device();
		create(&contexts[i]);
		run_all(&contexts[i]);
		exit(0);
	}
	reap();
}

static void run_at_once(struct context *contexts)
{
	uint64_t count = options.contexts;
	pthread_t threads[MOST_CONTEXTS];

	for (uint64_t i = 0; i < count; i++)
		create(&contexts[i]);
	if (is(options.order, "threads")) {
		for (uint64_t i = 0; i < count; i++)
			pthread_create(&threads[i], NULL, run_all, &contexts[i]);
		for (uint64_t i = 0; i < count; i++)
			pthread_join(threads[i], NULL);
		return;
	}
	for (uint64_t run = 0; run < options.runs * count; run++)
		run_once(&contexts[run % count]);
	for (uint64_t i = 0; i < count; i++)
		finish(&contexts[i]);
}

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

static void parse_options(int argc, char **argv)
{
	static const struct option known[] = {
		{ "runs", 1, NULL, 'r' },
		{ "length", 1, NULL, 'l' },
		{ "gap", 1, NULL, 'g' },
		{ "column", 1, NULL, 'c' },
		{ "columns", 1, NULL, 'C' },
		{ "graph", 0, NULL, 'G' },
		{ "depth", 1, NULL, 'd' },
		{ "wait", 1, NULL, 'w' },
		{ "contexts", 1, NULL, 'n' },
		{ "order", 1, NULL, 'o' },
		{ "spawn", 0, NULL, 's' },
		{ "leave", 1, NULL, 'L' },
		{ "linger", 1, NULL, 'i' },
		{ "bad-calls", 0, NULL, 'b' },
		{ "time", 0, NULL, 't' },
		{ "help", 0, NULL, 'h' },
		{ 0 },
	};

	for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
		switch (letter) {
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
		case 'd':
			options.depth = number(1, UINT8_MAX);
			break;
		case 'w':
			options.wait = choice(" block late never ");
			break;
		case 'n':
			options.contexts = number(1, MOST_CONTEXTS);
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
}

int main(int argc, char **argv)
{
	struct context contexts[MOST_CONTEXTS];

	parse_options(argc, argv);
	open_device();
	if (is(options.order, "serial"))
		run_in_turn(contexts);
	else if (is(options.order, "processes"))
		run_in_processes(contexts);
	else
		run_at_once(contexts);

	if (is(options.leave, "_exit"))
		_exit(0);
	return is(options.leave, "exit") ? 0 : close(device);
}
