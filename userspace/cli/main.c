// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr: finds the command and hands over to it. */

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "inputs.h"
#include "output.h"

static const struct command *const commands[] = {
	&run_command,	   &top_command,    &arm_command,  &disarm_command, &pcs_command,
	&estimate_command, &report_command, &diff_command, &check_command,  &sweep_command,
	&dtrace_command,   &import_command, &list_command, &doctor_command, NULL,
};

static void print_usage(FILE *stream)
{
	fputs("Usage: aiectr COMMAND [options]\n"
	      "Tells whether an AI Engine kernel is compute-bound or memory-bound.\n\n",
	      stream);
	for (const struct command *const *command = commands; *command; command++)
		fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
	fputs("\nOptions of 'aiectr run'; for the others, see 'aiectr COMMAND --help':\n", stream);
	print_options(&run_command, stream);
	fputs("\n'aiectr --version' prints the version; 'man aiectr' has the details.\n"
	      "Exit status: 0 done, 1 could not measure, 2 bad usage or input, 3 no-data,\n"
	      "4 a check failed. "
	      "If the measured COMMAND fails, its status is passed on.\n",
	      stream);
}

static int dispatch(const struct command *command, int argc, char **argv)
{
	struct options options;
	int status = parse_options(command, argc, argv, &options);

	if (status)
		return status;
	if (option(&options, &help_option).given) {
		printf("Usage: aiectr %s [options]%s%s\n%s.\n\n", command->name,
		       command->operands ? " " : "", command->operands ? command->operands : "",
		       command->summary);
		print_options(command, stdout);
		return STATUS_DONE;
	}
	if (!command->operands && *options.operands)
		return fail(STATUS_BAD_INPUT, "'aiectr %s' takes no '%s'; see 'aiectr %s --help'",
			    command->name, *options.operands, command->name);
	if (infer_format(&options))
		return STATUS_BAD_INPUT;
	track_inputs(command, &options);
	return command->run(&options);
}

static int run_main(int argc, char **argv)
{
	if (argc < 2) {
		print_usage(stderr);
		return STATUS_BAD_INPUT;
	}
	if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
		print_usage(stdout);
		return STATUS_DONE;
	}
	if (!strcmp(argv[1], "--version")) {
		printf("aiectr %s\n", aiectr_version());
		return STATUS_DONE;
	}
	for (const struct command *const *command = commands; *command; command++) {
		if (!strcmp(argv[1], (*command)->name))
			return dispatch(*command, argc - 1, argv + 1);
	}
	return fail(STATUS_BAD_INPUT, "version %s has no command '%s'; see 'aiectr --help'",
		    aiectr_version(), argv[1]);
}

/*
 * Opens /dev/null on each closed standard stream, so that no file of ours gets its number and
 * receives our messages. Writing to the stream still fails.
 */
static void hold_closed_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
		if (fcntl(fd, F_GETFD) < 0)
			open("/dev/null", O_RDONLY | O_CLOEXEC);
	}
}

int main(int argc, char **argv)
{
	int status;

	hold_closed_streams();
	/* Tables need the widths of characters, also where there is no C.UTF-8. */
	setlocale(LC_CTYPE, "");
	status = run_main(argc, argv);
	if (!status && (fflush(stdout) || ferror(stdout)))
		return fail(STATUS_CANNOT_MEASURE, "standard output: %s", strerror(errno));
	return status;
}
