// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* AMD's dpu_timestamp_info.json, which has an event for the start and one for the end of each layer. */

#include <stdlib.h>

#include "import/layer_events.h"

struct event {
	const char *name;
	bool starts;
	size_t index;
	u64 id;
};

static int read_event(const struct aiectr_json *list, size_t index, struct event *event)
{
	struct aiectr_json node = aiectr_json_at(list, index);
	struct aiectr_json name = aiectr_json_get(&node, "name"), id = aiectr_json_get(&node, "id");

	*event = (struct event){ .starts = true, .index = index };
	if (aiectr_json_object(&node) ||
	    aiectr_json_optional_bool(&node, "start", &event->starts) ||
	    aiectr_json_string(&name, &event->name))
		return -1;
	return aiectr_json_whole(&id, 0, AIECTR_NONE - 1, &event->id);
}

static int by_name(const void *left, const void *right)
{
	const struct event *a = left, *b = right;
	int order = strcmp(a->name, b->name);

	return order ? order : aiectr_compare(a->index, b->index);
}

/* Names repeat, so the nth start of a name goes with its nth end. */
static void pair(const struct event *sorted, size_t count, struct aiectr_layer_event *layers)
{
	for (size_t i = 0, end = 0; i < count; i++) {
		if (i && strcmp(sorted[i - 1].name, sorted[i].name) != 0)
			end = i;
		if (!sorted[i].starts)
			continue;
		while (end < count && !strcmp(sorted[end].name, sorted[i].name) &&
		       sorted[end].starts)
			end++;
		layers[sorted[i].index] = (struct aiectr_layer_event){ .name = sorted[i].name,
								       .start = sorted[i].id,
								       .end = AIECTR_NONE };
		if (end < count && !strcmp(sorted[end].name, sorted[i].name))
			layers[sorted[i].index].end = sorted[end++].id;
	}
}

int aiectr_layer_events_read(const struct aiectr_json *root, struct aiectr_layer_events *layers)
{
	struct aiectr_json list = aiectr_json_get(root, "events");
	struct event *events;
	size_t count;
	int err;

	if (aiectr_json_array(&list, &count))
		return -1;
	events = aiectr_calloc(count, sizeof(*events));
	layers->items = aiectr_calloc(count, sizeof(*layers->items));
	err = events && layers->items ? 0 : -1;
	for (size_t i = 0; i < count && !err; i++)
		err = read_event(&list, i, &events[i]);
	if (!err) {
		qsort(events, count, sizeof(*events), by_name);
		pair(events, count, layers->items);
	}
	for (size_t i = 0; i < count && !err; i++) {
		if (layers->items[i].name)
			layers->items[layers->count++] = layers->items[i];
	}
	free(events);
	return err;
}
