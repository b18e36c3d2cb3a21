// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An application of AMD's own runtime, XRT, whose API is C++. Its kernel does nothing. */

#include <chrono>
#include <err.h>
#include <fstream>
#include <getopt.h>
#include <string>
#include <thread>

#include <xrt/experimental/xrt_elf.h>
#include <xrt/experimental/xrt_ext.h>
#include <xrt/experimental/xrt_kernel.h>

using std::chrono::microseconds;

static const char usage[] =
	"Usage: xrt-app [options]\n"
	"  --runs N        default: 100\n"
	"  --length US     each lasts the fewest whole passes that take this long; default: 1000\n"
	"  --list N        submit them in an xrt::runlist of N; N must divide the runs\n"
	"  --host-work US  pause between each submission and the wait for it\n"
	"  --poll          ask for the state until it is 'completed', and never wait\n"
	"  --gap US        pause after each wait\n";

static const char design[] = "/opt/xrt/design.elf";
/* No ioctl of XRT's says how long a run takes, so the stand-in is told apart from them. */
static const char length_file[] = "/sys/devices/aiectr_sim/command_ns";
static const microseconds poll_period{ 10 };

static struct {
	unsigned long runs = 100, list;
	microseconds length{ 1000 }, host_work, gap;
	bool poll;
} options;

static unsigned long number()
{
	char *end;
	unsigned long value = strtoul(optarg, &end, 10);

	if (*optarg < '0' || *optarg > '9' || *end)
		errx(2, "'%s' is not a number", optarg);
	return value;
}

static void parse_options(int argc, char **argv)
{
	static const struct option known[] = {
		{ "runs", 1, nullptr, 'r' }, { "length", 1, nullptr, 'l' },
		{ "list", 1, nullptr, 'n' }, { "host-work", 1, nullptr, 'w' },
		{ "poll", 0, nullptr, 'p' }, { "gap", 1, nullptr, 'g' },
		{ "help", 0, nullptr, 'h' }, {},
	};

	for (int letter; (letter = getopt_long(argc, argv, "", known, nullptr)) != -1;) {
		switch (letter) {
		case 'r':
			options.runs = number();
			break;
		case 'l':
			options.length = microseconds(number());
			break;
		case 'n':
			options.list = number();
			break;
		case 'w':
			options.host_work = microseconds(number());
			break;
		case 'p':
			options.poll = true;
			break;
		case 'g':
			options.gap = microseconds(number());
			break;
		default:
			fputs(usage, letter == 'h' ? stdout : stderr);
			exit(letter == 'h' ? 0 : 2);
		}
	}
	if (optind < argc)
		errx(2, "'%s' is no option; see --help", argv[optind]);
	if (options.list && options.runs % options.list)
		errx(2, "--list must divide --runs");
}

static void set_length()
{
	std::ofstream file(length_file);

	if (!(file << std::chrono::nanoseconds(options.length).count() << std::flush))
		err(1, "%s", length_file);
}

/* @submission is an xrt::run or an xrt::runlist. */
template <typename Submission> static void await(Submission &submission)
{
	std::this_thread::sleep_for(options.host_work);
	if (options.poll) {
		while (submission.state() < ERT_CMD_STATE_COMPLETED)
			std::this_thread::sleep_for(poll_period);
	} else {
		submission.wait();
	}
	if (submission.state() != ERT_CMD_STATE_COMPLETED)
		errx(1, "a command ended in state %d", submission.state());
	std::this_thread::sleep_for(options.gap);
}

static void run_singly(const xrt::kernel &kernel)
{
	xrt::run run(kernel);

	for (unsigned long i = 0; i < options.runs; i++) {
		run.start();
		await(run);
	}
}

static void run_in_lists(const xrt::hw_context &context, const xrt::kernel &kernel)
{
	xrt::runlist list(context);

	for (unsigned long i = 0; i < options.list; i++)
		list.add(xrt::run(kernel));
	for (unsigned long i = 0; i < options.runs; i += options.list) {
		list.execute();
		await(list);
	}
}

int main(int argc, char **argv)
{
	parse_options(argc, argv);
	set_length();
	try {
		xrt::device device(0);
		xrt::hw_context context(device, xrt::elf(std::string(design)));
		xrt::ext::kernel kernel(context, "DPU:dpu");

		if (options.list)
			run_in_lists(context, kernel);
		else
			run_singly(kernel);
	} catch (const std::exception &error) {
		errx(1, "%s", error.what());
	}
	return 0;
}
