/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_TRACE_RECORDS_H
#define AIECTR_TRACE_RECORDS_H

#include "base/whole_file.h"

#define AIECTR_FIELD_SIZE 96

enum aiectr_record_field {
	AIECTR_FIELD_NAME,
	AIECTR_FIELD_PHASE,
	AIECTR_FIELD_TIME,
	AIECTR_FIELD_PROCESS,
	/* These two are members of "args". */
	AIECTR_FIELD_ARGS_NAME,
	AIECTR_FIELD_ARGS_PC,
	AIECTR_RECORD_FIELDS,
};

/* An item of the array. A field has the start of its string or number, or else is empty. */
struct aiectr_trace_record {
	size_t index;
	bool is_object;
	char fields[AIECTR_RECORD_FIELDS][AIECTR_FIELD_SIZE];
};

typedef int aiectr_trace_record_fn(const struct aiectr_trace_record *record, void *context);

/* Hands @take each record in turn. If that fails, its message gets the file's name. */
int aiectr_trace_read_records(struct aiectr_whole_file *file, aiectr_trace_record_fn *take,
			      void *context);

#endif /* AIECTR_TRACE_RECORDS_H */
