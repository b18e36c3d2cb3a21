// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Usage: cost-of OUTPUT COMMAND...
 * Runs COMMAND with its output in the file OUTPUT, and prints its time and its peak memory.
 */

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

int main(int argc, char **argv)
{
	uint64_t start_ns = aiectr_clock_ns();
	pid_t child = argc > 2 ? fork() : -1;
	struct rusage usage;
	int status;

	if (!child) {
		if (freopen(argv[1], "w", stdout))
			execvp(argv[2], argv + 2);
		perror(argv[2]);
		_exit(127);
	}
	if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status)
		return 1;
	printf("%.2f s, %ld MB\n", (double)(aiectr_clock_ns() - start_ns) / 1e9,
	       usage.ru_maxrss * 1024 / 1000000);
	return 0;
}
