/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_H
#define AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_H

#include "base/json_file.h"
#include "base/json_writer.h"
#include "base/whole_file.h"
#include "design/traffic/estimate.h"

#define AIECTR_KERNEL_JSON_MAX_MIB 8

int aiectr_kernel_json_read(const struct aiectr_whole_file *file, struct aiectr_estimate *estimate);
/* kernel_json_writer.c; a report lists them likewise. */
void aiectr_put_consumers(struct aiectr_writer to, const struct aiectr_estimate *estimate,
			  const struct aiectr_load *load);

/* The rest is between kernel_json.c and kernel_json_links.c. */
enum aiectr_kernel_list {
	AIECTR_KERNEL_TENSORS,
	AIECTR_KERNEL_OPERATIONS,
	AIECTR_KERNEL_LAYERS,
	AIECTR_KERNEL_LOADS,
	AIECTR_KERNEL_LISTS,
};

struct aiectr_kernel_reader {
	struct aiectr_estimate *estimate;
	/* Each maps a name, as it is written, to an index. */
	struct json_object *names[AIECTR_KERNEL_LISTS];
};

/*
 * Makes a warning of bad input. It is for the keys on which no byte total rests: files may have
 * them with a meaning of their own, as release 0.1 let any unknown key pass.
 */
int aiectr_kernel_forgive(struct aiectr_kernel_reader *reader, int err);

bool aiectr_kernel_has(const struct aiectr_kernel_reader *reader, enum aiectr_kernel_list list,
		       const char *name);
int aiectr_kernel_name(struct aiectr_kernel_reader *reader, enum aiectr_kernel_list list,
		       const char *name, u32 index);
int aiectr_kernel_find(const struct aiectr_kernel_reader *reader, enum aiectr_kernel_list list,
		       const struct aiectr_json *name, u32 *index);

int aiectr_kernel_read_operation(struct aiectr_kernel_reader *reader,
				 const struct aiectr_json *node);
int aiectr_kernel_read_consumers(struct aiectr_kernel_reader *reader,
				 const struct aiectr_json *node, struct aiectr_transfer *transfer);

#endif /* AIECTR_DESIGN_TRAFFIC_KERNEL_JSON_H */
