/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef AIECTR_IMPORT_TRACE_DESIGN_H
#define AIECTR_IMPORT_TRACE_DESIGN_H

#include "import/importer.h"
#include "trace/slots.h"

/* Finds a raw trace's events: in the options' list, in their design, or in the design beside it. */
int aiectr_trace_find_slots(const struct aiectr_input *input, struct aiectr_trace_slots *slots);

#endif /* AIECTR_IMPORT_TRACE_DESIGN_H */
