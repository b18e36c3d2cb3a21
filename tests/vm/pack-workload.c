// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Usage: pack-workload FILE. Writes a workload to standard output, as aiectr_sim.ko loads it. */

#include "inputs/workload.h"

int main(int argc, char **argv)
{
	struct aiectr_workload_file file;
	bool written;

	if (argc != 2 || aiectr_workload_load(argv[1], &file)) {
		fprintf(stderr, "pack-workload: %s\n",
			argc != 2 ? "usage: pack-workload FILE" : aiectr_error_message());
		return 2;
	}
	for (size_t i = 0; i < file.warnings.count; i++)
		fprintf(stderr, "pack-workload: %s\n", file.warnings.texts[i]);
	if (file.waits_unknown)
		fprintf(stderr,
			"pack-workload: %s did not record LOCK_STALL; the board plays none\n",
			argv[1]);

	written = fwrite(file.workload, aiectr_workload_size(file.workload->node_count), 1, stdout);
	aiectr_workload_free(&file);
	return !written || fflush(stdout);
}
