// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds the design that chose a raw trace's events. */

#include <fnmatch.h>
#include <limits.h>

#include "base/folder.h"
#include "import/trace_design.h"

/*
 * A search of all subfolders could come upon a design that has nothing to do with the trace.
 * mlir-aie builds the host's program in _build.
 */
#define BESIDE "@(build|build[-_]*|?*[-_]build|*insts*.@(bin|txt))"
#define LACKS  "%s: a raw trace does not name its events"
#define REMEDY \
	"Give the design that was run with --design, or the events in slot order with --trace-events"

static int note_design(FTS *walk, FTSENT *entry, void *found)
{
	if (!entry->fts_level)
		return 0;
	fts_set(walk, entry, FTS_SKIP);
	if (entry->fts_info == FTS_DP || fnmatch(BESIDE, entry->fts_name, FNM_EXTMATCH))
		return 0;
	return aiectr_paths_add(found, entry->fts_path);
}

static struct aiectr_estimate *load_beside(const char *path)
{
	int length = aiectr_folder_length(path);
	struct aiectr_estimate *design = NULL;
	struct aiectr_paths found = { 0 };
	char folder[PATH_MAX];

	snprintf(folder, sizeof(folder), "%.*s", length ? length : 1, length ? path : ".");
	if (!aiectr_walk(folder, note_design, &found)) {
		if (found.count == 1)
			design = aiectr_estimate_load(*found.items);
		else if (found.count)
			aiectr_bad_input("both %s and %s are beside it", found.items[0],
					 found.items[1]);
		else
			aiectr_bad_input("no build folder is beside it");
	}
	aiectr_paths_free(&found);
	return design;
}

static int take_slots(const char *path, const struct aiectr_estimate *design,
		      struct aiectr_trace_slots *slots)
{
	*slots = design->trace_slots;
	if (slots->vendor_generation)
		return 0;
	return aiectr_bad_input(LACKS ", and %s traces no core. " REMEDY, path, design->path);
}

int aiectr_trace_find_slots(const struct aiectr_input *input, struct aiectr_trace_slots *slots)
{
	const char *path = input->file.path;
	struct aiectr_estimate *design;
	int err;

	if (input->options->trace_events)
		return aiectr_slots_parse(slots, input->options->trace_events);
	if (input->options->trace_design)
		return take_slots(path, input->options->trace_design, slots);
	if (input->options->estimate && aiectr_has_design(input->options->estimate))
		return take_slots(path, input->options->estimate, slots);
	design = load_beside(path);
	if (!design && !aiectr_error_is_input())
		return -1;
	if (!design)
		return aiectr_bad_input(LACKS " (%.600s). " REMEDY, path, aiectr_error_message());
	aiectr_messages_add(
		&input->capture->warnings,
		"the trace's events are from %s, which is beside it; give that with --design for its bytes too",
		design->path);
	err = take_slots(path, design, slots);
	aiectr_estimate_free(design);
	return err;
}
