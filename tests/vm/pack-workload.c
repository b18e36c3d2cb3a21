// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Usage: pack-workload FILE BOARD. Writes a workload to standard output, for aiectr_sim.ko. */

#include "device/workload/workload.h"

static const struct aiectr_model_shape *shape_named(const char *name)
{
	for (int i = 0; i < AIECTR_MODEL_SHAPES; i++) {
		if (strcmp(name, aiectr_model_shapes[i]->name) == 0)
			return aiectr_model_shapes[i];
	}
	return NULL;
}

int main(int argc, char **argv)
{
	const struct aiectr_model_shape *board = argc == 3 ? shape_named(argv[2]) : NULL;
	struct aiectr_workload_file file;
	bool written;

	if (!board || aiectr_workload_load_for(argv[1], board, &file)) {
		fprintf(stderr, "pack-workload: %s\n",
			!board ? "usage: pack-workload FILE ve2|vek280|npu1|npu4" :
				 aiectr_error_message());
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
