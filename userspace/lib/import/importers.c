// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The table of importers, and the reading of each file by the one that recognises it. */

#include <sys/stat.h>

#include "aggregate/layers/capture_order.h"
#include "base/set.h"
#include "import/dump.h"
#include "import/importer.h"
#include "recording/format.h"
#include "trace/raw.h"

/* The importers are tried in this order. The last one takes any file. */
static const struct aiectr_importer *const importers[] = {
	&aiectr_mlir_aie_trace_importer,
	&aiectr_timer_records_importer,
	&aiectr_json_dump_importer,
	&aiectr_python_dump_importer,
};
/* NOLINTNEXTLINE(bugprone-sizeof-expression): the entries are pointers */
static const size_t importer_count = ARRAY_SIZE(importers);

static const struct aiectr_importer *find_importer(const char *text)
{
	size_t i = 0;

	text += strspn(text, AIECTR_SPACE);
	while (i < importer_count - 1 && !importers[i]->recognises(text))
		i++;
	return importers[i];
}

static void list_formats(char *names, size_t size)
{
	for (size_t i = importer_count; i--;) {
		if (!strstr(names, importers[i]->name))
			aiectr_text_append(names, size, "%s%s", *names ? " or " : "",
					   importers[i]->name);
	}
}

static int read_input(const char *path, struct aiectr_input *input)
{
	struct aiectr_whole_file *file = &input->file;
	const struct aiectr_importer *importer;
	char formats[256] = "";
	const char *text;

	if (aiectr_whole_file_open(path, AIECTR_DUMP_MAX_MIB, file))
		return -1;
	importer = find_importer(file->bytes);
	if (!importer->streams && aiectr_whole_file_read_rest(file, importer->max_mib))
		return -1;
	if (!strncmp(file->bytes, AIECTR_RECORDING_MAGIC, AIECTR_MAGIC_SIZE))
		return aiectr_bad_input("%s is a recording; 'aiectr report' reads those", path);
	list_formats(formats, sizeof(formats));
	if (aiectr_whole_file_as_text(file, formats))
		return -1;
	text = file->rest + strspn(file->rest, AIECTR_SPACE);
	if (!*text)
		return aiectr_bad_input("%s is empty; expected %s", path, formats);

	importer = find_importer(file->bytes);
	if (input->options->trace_events && !aiectr_trace_is_raw(text))
		return aiectr_bad_input("--trace-events is for a raw trace of hex words, which %s is not",
					path);
	if (file->size > importer->max_mib << 20)
		return aiectr_file_too_large(path, importer->max_mib);
	return importer->read(input);
}

/* A dump that is given twice would count as more runs, and make the spread look smaller. */
static int check_once(const char *const *paths)
{
	struct aiectr_set seen = { .item_size = sizeof(u64[2]), .key_size = sizeof(u64[2]) };
	int err = 0;

	for (; *paths && !err; paths++) {
		size_t before = seen.count;
		struct stat status;

		if (stat(*paths, &status))
			continue;
		if (!aiectr_set_add(&seen, (u64[]){ status.st_dev, status.st_ino }))
			err = -1;
		else if (seen.count == before)
			err = aiectr_bad_input("%s is given twice; expected each dump once", *paths);
	}
	aiectr_set_free(&seen);
	return err;
}

int aiectr_import_files(const char *const *paths, const struct aiectr_import_options *options,
			struct aiectr_capture *capture)
{
	const char *ct_path = options->ct_file;
	size_t count = 0;

	if ((ct_path && aiectr_ct_read(ct_path, capture)) || check_once(paths) ||
	    aiectr_dumps_check_size(paths))
		return -1;
	do {
		struct aiectr_input input = { .capture = capture,
					      .ct_path = ct_path,
					      .options = options,
					      .is_alone = !paths[1] && !ct_path };
		int err = read_input(paths[count], &input);

		aiectr_whole_file_close(&input.file);
		if (err)
			return -1;
	} while (paths[++count]);
	if (!capture->is_trace)
		aiectr_capture_drop_fillers(capture);
	snprintf(capture->source, sizeof(capture->source), "%.160s", *paths);
	if (count > 1)
		aiectr_text_append(capture->source, sizeof(capture->source), " and %zu more",
				   count - 1);
	aiectr_text_clean(capture->source);
	return aiectr_capture_settle(capture);
}
