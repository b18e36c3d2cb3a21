// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Finds the control code that goes with an xclbin. A folder may hold several builds: for each X,
 * mlir-aie's Makefiles leave final_X.xclbin and insts_X.bin, and IRON X.xclbin and X.insts.bin.
 */

#include <fnmatch.h>
#include <unistd.h>

#include "base/folder.h"
#include "design/folder/build_folder.h"
#include "design/traffic/design_files.h"
#include "design/traffic/estimate.h"

struct builds {
	const char *xclbin;
	size_t xclbins;
	/* The number of control code files whose name matches @xclbin, and the first one's path. */
	size_t matches;
	char *code;
};

static bool is_named(const char *pattern, const char *path)
{
	return !fnmatch(pattern, basename(path), FNM_EXTMATCH);
}

void aiectr_folder_of(const char *path, char folder[PATH_MAX])
{
	int length = aiectr_folder_length(path);

	snprintf(folder, PATH_MAX, "%.*s", length > 1 ? length - 1 : 1, length ? path : ".");
}

/* Whether @code is X.insts.* for X.xclbin, or insts_X.* for it or for WORD_X.xclbin. */
static bool matches_xclbin(const char *code, const char *xclbin)
{
	const char *end = strrchr(code, '.');
	char expected[NAME_MAX + sizeof(".xclbin")];
	bool has_word = is_named("insts_*.@(bin|txt)", code);

	if (has_word)
		code += strlen("insts_");
	else if (is_named("*.insts.@(bin|txt|elf)", code))
		end -= strlen(".insts");
	else
		return false;
	snprintf(expected, sizeof(expected), "%.*s.xclbin", (int)(end - code), code);
	return !strcmp(xclbin, expected) ||
	       (has_word && strchr(xclbin, '_') && !strcmp(strchr(xclbin, '_') + 1, expected));
}

static int visit(FTS *walk, FTSENT *entry, void *context)
{
	struct builds *builds = context;

	if (!entry->fts_level)
		return 0;
	fts_set(walk, entry, FTS_SKIP);
	builds->xclbins += is_named("*.xclbin", entry->fts_name);
	if (matches_xclbin(entry->fts_name, builds->xclbin) && !builds->matches++)
		snprintf(builds->code, PATH_MAX, "%s", entry->fts_path);
	return 0;
}

/* A folder's one final.xclbin has no X, and so goes with any insts_X. */
static bool is_of_other_build(const char *code, const struct builds *builds)
{
	const char *traced = strstr(builds->xclbin, "trace_");

	/* Some Makefiles write insts_X for final_trace_X.xclbin too. */
	if (matches_xclbin(basename(code), builds->xclbin) ||
	    (traced && matches_xclbin(basename(code), traced)))
		return false;
	return is_named("*.insts.*", code) ||
	       (is_named("insts_*", code) && (builds->xclbins > 1 || strchr(builds->xclbin, '_')));
}

int aiectr_find_control_code(const char *folder, const char *image, char code[PATH_MAX])
{
	struct builds builds = { .xclbin = image ? basename(image) : NULL, .code = code };
	struct aiectr_paths files = { 0 };
	int err = 0;

	snprintf(code, PATH_MAX, "%s", image && is_named("*.elf", image) ? image : folder);
	if (image && is_named("*.elf", image))
		return 0;
	if (image && aiectr_walk(folder, visit, &builds))
		return -1;
	if (builds.matches == 1)
		return 0;

	if (aiectr_design_files_find(folder, &files))
		err = files.count ? 1 : -1;
	else if (image && is_of_other_build(*files.items, &builds))
		err = -aiectr_bad_input("%s has no control code beside it: by its name, %s is another build's",
					image, *files.items);
	aiectr_paths_free(&files);
	return err;
}

struct aiectr_estimate *aiectr_estimate_load_design(const char *path,
						    const struct aiectr_estimate_options *options)
{
	char folder[PATH_MAX], code[PATH_MAX];

	if (!path || !is_named("*.xclbin", path) || access(path, F_OK))
		return aiectr_estimate_load_with(path, options);
	aiectr_folder_of(path, folder);
	if (aiectr_find_control_code(folder, path, code))
		return NULL;
	return aiectr_estimate_load_with(code, options);
}
