// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The targets whose files hold samples. Most mutations of a recording change one record and mend
 * the file round it, CRCs included.
 */

#include <stdlib.h>

#include "fuzz.h"
#include "recording/format.h"

#define ROOM	    (1 << 17)
#define MAX_RECORDS 4096
#define FRAME_SIZE  (AIECTR_PREAMBLE_SIZE + 2 * (size_t)AIECTR_BLOCK_HEAD_SIZE)

static void compare(const struct aiectr_report *report)
{
	static struct aiectr_report *baseline;
	struct aiectr_diff *diff;
	enum aiectr_format format;

	if (!baseline)
		baseline = aiectr_report_load(FIXTURE("run.rec"), NULL);
	require(baseline, "the fixture opens");
	diff = aiectr_diff_new(choice(2) ? baseline : report, report);
	if (!is_accepted(diff))
		return;
	format = begin_output(2);
	end_output(aiectr_diff_write(diff, format, output));
	aiectr_diff_free(diff);
}

void fuzz_recording(void)
{
	const struct aiectr_report_options how = {
		.size = sizeof(how),
		.from_ns = choice(8) ? 0 : 300000,
		.to_ns = choice(8) ? 0 : 900000,
		.tiles = choice(8) ? NULL : "0_0",
		.runs = choice(8) ? 0 : 3,
	};
	struct aiectr_report *report = aiectr_report_load(INPUT, &how);

	if (!is_accepted(report))
		return;
	if (choice(8))
		write_report(report);
	else
		compare(report);
	aiectr_report_free(report);
}

/* The input is a dump or a trace. It may bring the files of the options, and a second dump. */
void fuzz_import(void)
{
	static struct aiectr_estimate *code;
	const char *const paths[] = { INPUT, if_unpacked("second"), NULL };
	struct aiectr_import_options how = {
		.size = sizeof(how),
		.ct_file = if_unpacked("ct"),
		.layer_names = if_unpacked("names"),
		.clock_hz = choice(2) ? 0 : 1250000000,
		.trace_events = if_unpacked("events") ? "33,34,37,26,port_running_0,none,33" : NULL,
	};
	struct aiectr_report *report;

	if (!code)
		code = aiectr_estimate_load(FIXTURE("layers.asm"));
	require(code, "the fixture opens");
	how.estimate = choice(2) ? code : NULL;
	report = aiectr_report_import(paths, &how);
	if (is_accepted(report))
		write_report(report);
	aiectr_report_free(report);
}

/* Takes what it can, whatever the CRCs say. */
static size_t list_records(const u8 *data, size_t size, struct aiectr_record *records)
{
	size_t count = 0;

	for (size_t at = AIECTR_PREAMBLE_SIZE; at + AIECTR_BLOCK_HEAD_SIZE <= size;) {
		size_t end = at + AIECTR_BLOCK_HEAD_SIZE + aiectr_le32(data + at);

		at += AIECTR_BLOCK_HEAD_SIZE;
		while (at < end && at + AIECTR_RECORD_HEAD_SIZE <= size) {
			size_t body = aiectr_le32(data + at) >> 8;

			if (at + AIECTR_RECORD_HEAD_SIZE + body > size || count == MAX_RECORDS - 1)
				return count;
			records[count++] = (struct aiectr_record){
				data[at], data + at + AIECTR_RECORD_HEAD_SIZE, body
			};
			at += AIECTR_RECORD_HEAD_SIZE + body;
		}
	}
	return count;
}

static u8 *put_block_head(u8 *head, u32 size, u32 crc)
{
	u8 *last = aiectr_put_le32(aiectr_put_le32(head, size), crc);

	return aiectr_put_le32(last, aiectr_block_head_crc(head));
}

/* In one block, with as many records as there is room for. */
static size_t put_recording(u8 *data, size_t room, const struct aiectr_record *records, size_t count)
{
	u8 *head = aiectr_put_le32(mempcpy(data, AIECTR_RECORDING_MAGIC, AIECTR_MAGIC_SIZE),
				   AIECTR_RECORDING_VERSION);
	u8 *payload = head + AIECTR_BLOCK_HEAD_SIZE, *end = payload;
	u32 crc;

	for (size_t i = 0; i < count; i++) {
		if (FRAME_SIZE + (end - payload) + AIECTR_RECORD_HEAD_SIZE + records[i].size > room)
			break;
		end = aiectr_put_le32(end, records[i].kind | records[i].size << 8);
		end = mempcpy(end, records[i].body, records[i].size);
	}
	/* Now and then the records' own heads are wrong. */
	if (!random_below(64))
		end = payload + mutate_words(payload, end - payload, room - FRAME_SIZE);
	crc = (u32)crc32(0, payload, end - payload);
	put_block_head(head, end - payload, crc);
	return (random_below(8) ? put_block_head(end, 0, crc) : end) - data;
}

static void change_body(struct aiectr_record *record)
{
	static u8 body[ROOM];
	bool is_json = record->size && *record->body == '{';

	memcpy(body, record->body, record->size);
	record->size = (is_json ? mutate_text : mutate_words)(body, record->size,
							      record->size + ROOM / 32);
	record->body = body;
}

size_t mutate_recording(u8 *data, size_t size, size_t room)
{
	static struct aiectr_record records[MAX_RECORDS];
	static u8 old[ROOM / 2];
	size_t count, way = random_below(16), at;

	if (size > sizeof(old) || room <= FRAME_SIZE || !random_below(32))
		return LLVMFuzzerMutate(data, size, room);
	count = list_records(memcpy(old, data, size), size, records);
	if (!count)
		return LLVMFuzzerMutate(data, size, room);

	/* The first two hold the estimate and the set-up, which have the most to get wrong. */
	at = random_below(way < 5 && count > 2 ? 2 : count);
	if (way < 12) {
		change_body(&records[at]);
	} else if (way == 12) {
		records[at].kind = random_below(AIECTR_LAST_REGION_RECORD + 8);
	} else if (way == 13) {
		memmove(&records[at], &records[at + 1], (--count - at) * sizeof(*records));
	} else {
		memmove(&records[at + 1], &records[at], (count++ - at) * sizeof(*records));
		records[at] = records[random_below(count)];
	}
	return put_recording(data, room, records, count);
}
