// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Writes the records of a run: its set-up, its samples and its outcome. */

#include <stdlib.h>
#include <unistd.h>

#include "recording/recorder.h"
#include "recording/report_json.h"
#include "recording/samples.h"
#include "recording/symbols_json.h"

/* A block is written this often, so a SIGKILL loses at most this much of the run. */
#define FLUSH_NS (100 * NSEC_PER_MSEC)

/**
 * struct aiectr_recorder - a recording that is being written
 * @target: the file
 * @writer: queues blocks for the file
 * @latest: the latest readings that were written
 * @info: the latest shape and clock rate that were written
 * @clock_source: the latest source of the clock rate that was written
 * @flush_ns: when the present block is to end, in the time of the readings
 * @used: it has been given a run
 * @began: the run has ended, and did more than wait for work
 * @kept: the file is to stay
 */
struct aiectr_recorder {
	struct aiectr_record_target target;
	struct aiectr_block_writer *writer;
	struct aiectr_last_readings latest;
	struct aiectr_ioc_info info;
	const char *clock_source;
	u64 flush_ns;
	bool used;
	bool began;
	bool kept;
};

struct aiectr_recorder *aiectr_recorder_open(const char *path)
{
	struct aiectr_recorder *recorder;
	int code;

	if (aiectr_require(path))
		return NULL;
	recorder = aiectr_calloc(1, sizeof(*recorder));
	if (!recorder)
		return NULL;
	if (!aiectr_target_open(&recorder->target, path))
		recorder->writer = aiectr_block_writer_open(&recorder->target);
	if (recorder->writer)
		return recorder;

	code = errno;
	aiectr_target_close(&recorder->target);
	free(recorder);
	errno = code;
	return NULL;
}

void aiectr_recorder_put(struct aiectr_recorder *recorder, u8 kind, const void *body, size_t size)
{
	u8 *to = recorder ? aiectr_block_writer_add(recorder->writer, kind, size) : NULL;

	if (to && size)
		memcpy(to, body, size);
}

void aiectr_recorder_put_json(struct aiectr_recorder *recorder, u8 kind, struct aiectr_writer root)
{
	const int style = JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE;
	const char *text = *root.failed ? NULL : json_object_to_json_string_ext(root.object, style);

	if (text)
		aiectr_recorder_put(recorder, kind, text, strlen(text));
	else
		aiectr_block_writer_fail(recorder->writer, ENOMEM);
	json_object_put(root.object);
}

static void put_report_json(struct aiectr_recorder *recorder, const struct aiectr_report *report,
			    u8 kind,
			    void (*put)(struct aiectr_writer to, const struct aiectr_report *report))
{
	struct aiectr_writer root = { .object = json_object_new_object(),
				      .failed = &(bool){ false } };

	put(root, report);
	aiectr_recorder_put_json(recorder, kind, root);
}

static bool put_estimate(struct aiectr_recorder *recorder, struct aiectr_report *report)
{
	char *text = report->estimate ? aiectr_estimate_kernel_json(report->estimate) : NULL;
	bool done = text;

	if (done)
		aiectr_recorder_put(recorder, AIECTR_RECORD_ESTIMATE, text, strlen(text));
	else if (report->estimate)
		aiectr_messages_add(
			&report->warnings,
			"the recording lacks the estimate, so give that to 'aiectr report' with --static: %s",
			aiectr_error_message());
	free(text);
	return done;
}

int aiectr_recorder_begin(struct aiectr_recorder *recorder, struct aiectr_report *report)
{
	struct aiectr_writer root = { .failed = &(bool){ false } };
	int code;

	if (!recorder)
		return 0;
	if (recorder->used)
		return aiectr_bad_input("%s: a recorder takes one run", recorder->target.path);
	recorder->used = true;
	if (aiectr_last_readings_init(&recorder->latest, report->layout))
		return -1;
	recorder->info = report->board.info;
	recorder->clock_source = report->board.clock_source;

	root.object = json_object_new_object();
	aiectr_setup_put(root, report, put_estimate(recorder, report));
	aiectr_recorder_put_json(recorder, AIECTR_RECORD_SETUP, root);
	for (size_t i = 0; report->symbols && i < report->symbols->count; i++) {
		root.object = json_object_new_object();
		aiectr_symbols_put(root, &report->symbols->tiles[i]);
		aiectr_recorder_put_json(recorder, AIECTR_RECORD_SYMBOLS, root);
	}
	code = aiectr_block_writer_drain(recorder->writer);
	if (code)
		return aiectr_fail(code, "%s: cannot record there: %s", recorder->target.path,
				   strerror(code));
	return 0;
}

int aiectr_recorder_restart(struct aiectr_recorder *recorder)
{
	struct aiectr_block_writer *writer;

	if (!recorder)
		return 0;
	if (!recorder->target.draft)
		return aiectr_bad_input("the recording has begun, and %s is no regular file",
					recorder->target.path);
	writer = aiectr_block_writer_open(&recorder->target);
	if (!writer)
		return -1;
	aiectr_block_writer_close(recorder->writer);
	aiectr_last_readings_free(&recorder->latest);
	*recorder = (struct aiectr_recorder){ .target = recorder->target, .writer = writer };
	if (ftruncate(recorder->target.fd, 0) || lseek(recorder->target.fd, 0, SEEK_SET))
		aiectr_block_writer_fail(writer, errno);
	return 0;
}

/* The board changes with the partition and the clock, and is written again then. */
static void put_changes(struct aiectr_recorder *recorder, const struct aiectr_report *report)
{
	if (memcmp(&report->board.info, &recorder->info, sizeof(recorder->info)) != 0 ||
	    report->board.clock_source != recorder->clock_source) {
		recorder->info = report->board.info;
		recorder->clock_source = report->board.clock_source;
		put_report_json(recorder, report, AIECTR_RECORD_BOARD, aiectr_board_put);
	}
}

static void put_sample(const struct aiectr_measurement *measurement,
		       const struct aiectr_sample *sample)
{
	struct aiectr_recorder *recorder = measurement->recorder;

	/* A block ends before a step, so that the groups' readings stay with theirs. */
	if (sample->kind <= AIECTR_SAMPLE_STEP && sample->reading->begin_ns >= recorder->flush_ns) {
		aiectr_block_writer_flush(recorder->writer);
		recorder->flush_ns = sample->reading->begin_ns + FLUSH_NS;
	}
	put_changes(recorder, measurement->report);
	aiectr_sample_write(recorder->writer, &recorder->latest, sample);
}

void aiectr_feed(struct aiectr_measurement *measurement, const struct aiectr_sample *sample)
{
	if (measurement->recorder)
		put_sample(measurement, sample);
	aiectr_measurement_take(measurement, sample);
}

void aiectr_recorder_keep(struct aiectr_recorder *recorder)
{
	if (!recorder || recorder->kept)
		return;
	recorder->kept = true;
	aiectr_block_writer_keep(recorder->writer);
}

void aiectr_recorder_end(struct aiectr_recorder *recorder, struct aiectr_report *report, bool began)
{
	if (!recorder)
		return;
	put_changes(recorder, report);
	put_report_json(recorder, report, AIECTR_RECORD_OUTCOME, aiectr_outcome_put);
	aiectr_block_writer_flush(recorder->writer);
	recorder->began = began;
	if (!began && !recorder->kept && recorder->target.older)
		aiectr_messages_add(&report->warnings,
				    "%s still holds the earlier recording, as this run never began",
				    recorder->target.path);
}

int aiectr_recorder_close(struct aiectr_recorder *recorder, const struct aiectr_report *report)
{
	char path[AIECTR_MESSAGE_SIZE];
	int code, close_code;
	u8 status[sizeof(u32)];
	bool kept, stays;

	if (!recorder)
		return 0;
	if (report && recorder->used && (recorder->began || !recorder->target.older))
		aiectr_recorder_keep(recorder);
	if (report && recorder->used && report->command_status != AIECTR_NO_COMMAND) {
		aiectr_put_le32(status, report->command_status);
		aiectr_recorder_put(recorder, AIECTR_RECORD_STATUS, status, sizeof(status));
	}

	code = aiectr_block_writer_close(recorder->writer);
	kept = recorder->kept;
	stays = !recorder->target.draft;
	snprintf(path, sizeof(path), "%s", recorder->target.path);
	close_code = aiectr_target_close(&recorder->target);
	aiectr_last_readings_free(&recorder->latest);
	free(recorder);

	code = code ? code : close_code;
	if (!code || !kept)
		return 0;
	return aiectr_fail(code, "%s: %s: %s", path,
			   stays ? "the recording was cut short" : "the run could not be recorded",
			   strerror(code));
}
