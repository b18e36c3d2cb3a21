// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* record_timer_ts.json, from AMD's ml_timeline: the cycle at which the control code passed each id. */

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/set.h"
#include "import/importer.h"
#include "import/layer_events.h"

#define MAX_MIB 32
/* The list's key follows a short header. */
#define HEAD_BYTES 4096
#define LIST_KEY   "record_timer_ts"

#define FRAME_START 0xa00000
#define FRAME_END   0xb00000

/* What is known of one id. Each index here counts from 1, and is 0 for none. */
struct id {
	u64 number;
	bool recorded;
	/* The id that starts the layer which this one ends. */
	size_t ends;
	/* The other members describe the layer that this id starts. */
	const char *name;
	size_t started_at;
	size_t end_probe;
	size_t end_firing;
};

struct record {
	u64 cycle;
	size_t id;
};

struct frame {
	size_t first;
	size_t last;
};

struct reader {
	const char *path;
	struct aiectr_capture *capture;
	struct aiectr_set ids;
	struct record *records;
	size_t count;
	struct frame *frames;
	size_t frame_count;
	bool wrapped;
	/* The names file gives each layer's end. Otherwise a layer ends at the next record. */
	bool has_ends;
	/* The start of the first layer that the names have and that was recorded. */
	size_t first_id;
	char names_path[PATH_MAX];
	struct aiectr_json names;
};

static struct id *id_at(const struct reader *reader, size_t index)
{
	return (struct id *)reader->ids.items + index - 1;
}

/* Returns 0 if memory is lacking. */
static size_t find_id(struct reader *reader, u64 number)
{
	const struct id *id = aiectr_set_add(&reader->ids, &(struct id){ .number = number });

	return id ? id - id_at(reader, 1) + 1 : 0;
}

static int read_records(struct reader *reader, const struct aiectr_json *root)
{
	struct aiectr_json list = aiectr_json_get(root, LIST_KEY);

	if (aiectr_json_array(&list, &reader->count))
		return -1;
	reader->records = aiectr_calloc(reader->count, sizeof(*reader->records));
	for (size_t i = 0; i < reader->count && reader->records; i++) {
		struct aiectr_json item = aiectr_json_at(&list, i);
		struct aiectr_json id = aiectr_json_get(&item, "id");
		struct aiectr_json cycle = aiectr_json_get(&item, "cycle");
		struct record *record = &reader->records[i];
		u64 number;

		if (aiectr_json_object(&item) || aiectr_json_whole(&id, 0, U32_MAX, &number) ||
		    aiectr_json_whole(&cycle, 0, AIECTR_JSON_MAX, &record->cycle))
			return -1;
		record->id = find_id(reader, number);
		if (!record->id)
			return -1;
		id_at(reader, record->id)->recorded = true;
	}
	return reader->records ? 0 : -1;
}

/* A full ring has its oldest record after the one backward step. */
static int rotate(struct reader *reader)
{
	struct record *records = reader->records, *rotated;
	size_t count = reader->count, oldest = 0;

	for (size_t i = 1; i < count; i++) {
		if (records[i].cycle >= records[i - 1].cycle)
			continue;
		if (oldest || records[count - 1].cycle > records[0].cycle)
			return aiectr_bad_input(
				"%s: " LIST_KEY
				"[%zu]: time goes back, and not as in a full ring; expected the records of one controller, from one start of its timer",
				reader->path, i);
		oldest = i;
	}
	rotated = aiectr_calloc(count, sizeof(*rotated));
	if (!rotated)
		return -1;
	for (size_t i = 0; i < count; i++)
		rotated[i] = records[(oldest + i) % count];
	free(records);
	reader->records = rotated;
	reader->wrapped = oldest;
	return 0;
}

static int take_layer(struct reader *reader, const struct aiectr_layer_event *layer)
{
	size_t start = find_id(reader, layer->start), end = find_id(reader, layer->end);

	if (!start || !end)
		return -1;
	/* Layers that the compiler has removed share an id, which is never recorded. */
	if (!id_at(reader, start)->recorded || id_at(reader, start)->name)
		return 0;
	id_at(reader, start)->name = layer->name;
	id_at(reader, end)->ends = start;
	reader->has_ends |= layer->end != AIECTR_NONE;
	reader->first_id = reader->first_id ?: start;
	return 0;
}

/* Takes the file of events that --layer-names gives, or else the one beside the records. */
static int load_names(struct reader *reader)
{
	const char *given = reader->capture->names_path, *path = reader->path;

	if (given && !fnmatch("*.json", given, FNM_CASEFOLD)) {
		if (aiectr_json_load(given, AIECTR_NAMES_MAX_MIB, &reader->names))
			return -1;
		if (json_object_is_type(reader->names.value, json_type_object)) {
			reader->capture->names_path = NULL;
			return 0;
		}
		json_object_put(reader->names.value);
		reader->names.value = NULL;
	}
	snprintf(reader->names_path, sizeof(reader->names_path), "%.*s" AIECTR_LAYER_EVENTS_FILE,
		 aiectr_folder_length(path), path);
	if (!access(reader->names_path, F_OK))
		return aiectr_json_load(reader->names_path, AIECTR_NAMES_MAX_MIB, &reader->names);
	if (!given)
		aiectr_messages_add(
			&reader->capture->warnings,
			"%s has no " AIECTR_LAYER_EVENTS_FILE
			" beside it, so each layer is the time from one record to the next, and has no name",
			path);
	return 0;
}

static int read_names(struct reader *reader)
{
	struct aiectr_layer_events layers = { 0 };
	int err = load_names(reader);

	if (err || !reader->names.value)
		return err;
	err = aiectr_layer_events_read(&reader->names, &layers);
	for (size_t i = 0; i < layers.count && !err; i++)
		err = take_layer(reader, &layers.items[i]);
	free(layers.items);
	if (!err && !reader->first_id)
		return aiectr_bad_input("%s has none of the ids in %s; expected the file of the same build",
					reader->names.file, reader->path);
	return err;
}

/* A ring begins anywhere in a frame, so its longest pause is taken to be the host's, between two. */
static size_t guess_frame_start(const struct reader *reader)
{
	const struct record *records = reader->records;
	size_t after = 1;

	if (reader->first_id || !reader->wrapped)
		return reader->first_id ?: records->id;
	for (size_t i = 2; i < reader->count; i++) {
		if (records[i].cycle - records[i - 1].cycle >
		    records[after].cycle - records[after - 1].cycle)
			after = i;
	}
	aiectr_messages_add(
		&reader->capture->warnings,
		"%s is a full ring that does not mark its frames; they are taken to begin with id %llu, which follows the longest pause",
		reader->path, id_at(reader, records[after].id)->number);
	return records[after].id;
}

/* Without the ids of frames, one lasts until its first id comes again. */
static int find_frames(struct reader *reader)
{
	size_t start = find_id(reader, FRAME_START), end = find_id(reader, FRAME_END);
	size_t first = SIZE_MAX;
	bool marked;

	if (!start || !end)
		return -1;
	marked = id_at(reader, start)->recorded || id_at(reader, end)->recorded;
	if (!marked && reader->count)
		start = guess_frame_start(reader);
	for (size_t i = 0; i < reader->count; i++) {
		bool is_last = marked ?
				       reader->records[i].id == end :
				       i + 1 == reader->count || reader->records[i + 1].id == start;

		if (reader->records[i].id == start)
			first = i;
		if (!is_last || first >= i)
			continue;
		if (aiectr_push(reader->frames, reader->frame_count, { .first = first, .last = i }))
			return -1;
		first = SIZE_MAX;
	}
	if (reader->frame_count)
		return 0;
	return aiectr_bad_input(
		"%s has no whole frame in its %zu record%s; run the model once to its end, with a buffer that holds a frame",
		reader->path, reader->count, aiectr_plural(reader->count));
}

/* Gives @layer its probes, if it has none yet, and the time from one record to a later one. */
static int add_time(struct reader *reader, struct id *layer, size_t from, size_t to)
{
	struct aiectr_capture *capture = reader->capture;
	struct aiectr_lane *lane = capture->lanes;
	const struct record *ends[] = { &reader->records[from], &reader->records[to] };
	struct aiectr_firing *firing = layer->end_firing ?
					       aiectr_lane_firing(lane, layer->end_firing - 1) :
					       NULL;

	/* A layer that comes again in a frame takes the sum of its times. */
	if (firing && firing->run == capture->run_count) {
		firing->time += (int64_t)(ends[1]->cycle - ends[0]->cycle);
		return 0;
	}
	for (size_t i = 0; i < 2 && !layer->end_probe; i++) {
		struct aiectr_jprobe *probe = aiectr_lane_add_probe(capture, lane);

		if (!probe || (!i && layer->name && *layer->name &&
			       aiectr_jprobe_set_name(probe, layer->name)))
			return aiectr_bad_input("%s: %s", reader->path, aiectr_error_message());
		probe->id = id_at(reader, ends[i]->id)->number;
		layer->end_probe = i ? lane->probe_count : 0;
	}
	for (size_t i = 0; i < 2; i++) {
		firing = aiectr_lane_add_firing(capture, lane);
		if (!firing)
			return -1;
		firing->run = capture->run_count;
		firing->probe = layer->end_probe - 2 + i;
		firing->time = (int64_t)ends[i]->cycle;
	}
	layer->end_firing = lane->firing_count;
	return 0;
}

static int add_layers(struct reader *reader, const struct frame *frame)
{
	for (size_t i = frame->first; i <= frame->last; i++) {
		struct id *id = id_at(reader, reader->records[i].id);
		struct id *ended = id->ends ? id_at(reader, id->ends) : NULL;

		if (!reader->has_ends && i < frame->last && add_time(reader, id, i, i + 1))
			return -1;
		if (reader->has_ends && ended && ended->started_at > frame->first) {
			if (add_time(reader, ended, ended->started_at - 1, i))
				return -1;
			ended->started_at = 0;
		}
		id->started_at = i + 1;
	}
	return 0;
}

/*
 * A model that is partly run on the host has a frame for each of its other parts. Beginning with
 * the frame that has its first layer keeps the layers in the model's order.
 */
static size_t first_frame(const struct reader *reader)
{
	for (size_t n = 0; n < reader->frame_count; n++) {
		for (size_t i = reader->frames[n].first; i <= reader->frames[n].last; i++) {
			if (reader->records[i].id == reader->first_id)
				return n;
		}
	}
	return 0;
}

static void warn_of_unended(const struct reader *reader)
{
	const char *first = NULL;
	size_t count = 0;

	for (size_t i = 1; i <= reader->ids.count; i++) {
		if (id_at(reader, i)->name && !id_at(reader, i)->end_probe && !count++)
			first = id_at(reader, i)->name;
	}
	if (count && reader->has_ends)
		aiectr_messages_add(
			&reader->capture->warnings,
			"%s: no whole frame has both ends of %zu layer%s, such as %.200s, so %s left out",
			reader->path, count, aiectr_plural(count), first,
			count == 1 ? "it is" : "they are");
}

static int add_frames(struct reader *reader)
{
	struct aiectr_capture *capture = reader->capture;
	size_t first = first_frame(reader);
	struct id whole = { 0 };

	if (!aiectr_capture_add_lane(capture, 0))
		return -1;
	for (; capture->run_count < reader->frame_count; capture->run_count++) {
		const struct frame *frame =
			&reader->frames[(first + capture->run_count) % reader->frame_count];

		if (add_time(reader, &whole, frame->first, frame->last) || add_layers(reader, frame))
			return -1;
	}
	warn_of_unended(reader);
	if (capture->probe_count > 2)
		return 0;
	return aiectr_bad_input(
		"%s has no layer of %s with both its ends in one frame; expected files of the same build",
		reader->path, reader->names.file);
}

static int read_clock(const struct aiectr_json *root, struct aiectr_capture *capture)
{
	struct aiectr_json header = aiectr_json_get(root, "header");
	struct aiectr_json clock = aiectr_json_get(&header, "clock_freq_MHz");
	double mhz = 0;

	if (clock.value && aiectr_json_real(&clock, 1, 10000, &mhz))
		return -1;
	capture->clock_hz = (u64)(mhz * 1e6);
	return 0;
}

static int read_timer_records(struct aiectr_input *input)
{
	struct reader reader = {
		.path = input->file.path,
		.capture = input->capture,
		.ids = { .item_size = sizeof(struct id), .key_size = sizeof(u64) },
	};
	struct aiectr_json root;
	int err;

	if (!input->is_alone)
		return aiectr_bad_input("%s has timer records; import it alone, without --ct. Its " AIECTR_LAYER_EVENTS_FILE
					" is found beside it",
					reader.path);
	input->capture->is_timer = input->capture->foreign = true;
	err = aiectr_json_parse(reader.path, input->file.bytes, input->file.size, &root) ||
	      read_clock(&root, input->capture) || read_records(&reader, &root);
	json_object_put(root.value);
	err = err || rotate(&reader) || read_names(&reader) || find_frames(&reader) ||
	      add_frames(&reader);
	json_object_put(reader.names.value);
	aiectr_set_free(&reader.ids);
	free(reader.records);
	free(reader.frames);
	return err ? -1 : 0;
}

static bool has_timer_records(const char *text)
{
	static const char key[] = "\"" LIST_KEY "\"";

	return *text == '{' && memmem(text, strnlen(text, HEAD_BYTES), key, strlen(key));
}

const struct aiectr_importer aiectr_timer_records_importer = {
	.name = "timer records",
	.max_mib = MAX_MIB,
	.recognises = has_timer_records,
	.read = read_timer_records,
};
