// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What must hold whatever the input, beyond what the sanitizers see; and the steps after a parser. */

#include <json.h>
#include <stdlib.h>
#include <zlib.h>

#include "fuzz.h"

#define MAX_READINGS 12

/* Of the sanitizers' interface. It prints where they do, also once stderr is closed. */
void __sanitizer_report_error_summary(const char *text); /* NOLINT(bugprone-reserved-identifier) */

FILE *output;
static enum aiectr_format output_format;
static char *written;
static size_t written_size;
static unsigned int choices;

void require(bool holds, const char *promise)
{
	char text[2 * AIECTR_MESSAGE_SIZE];

	if (holds)
		return;
	snprintf(text, sizeof(text), "BROKEN: %s. The last error: %s", promise,
		 aiectr_error_message());
	__sanitizer_report_error_summary(text);
	abort();
}

bool is_accepted(bool accepted)
{
	require(accepted || (aiectr_error_is_input() && *aiectr_error_message()),
		"a refusal blames the input");
	return accepted;
}

void choose_by(const u8 *data, size_t size)
{
	choices = (unsigned int)crc32(0, data, size);
	aiectr_fail(0, "%s", "");
}

unsigned int choice(unsigned int count)
{
	return rand_r(&choices) % count;
}

enum aiectr_format begin_output(unsigned int count)
{
	output = open_memstream(&written, &written_size);
	require(output, "there is memory");
	output_format = AIECTR_FORMAT_TEXT + choice(count);
	return output_format;
}

static bool is_json(void)
{
	struct json_tokener *tokener = json_tokener_new();
	struct json_object *root;

	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
	root = json_tokener_parse_ex(tokener, written, (int)written_size);
	json_tokener_free(tokener);
	return json_object_put(root);
}

static bool has_control_characters(void)
{
	for (size_t i = 0; i < written_size; i++) {
		if ((u8)written[i] < ' ' && written[i] != '\n' && written[i] != '\r')
			return true;
	}
	return false;
}

static void require_of_output(bool holds, const char *promise)
{
	if (!holds)
		__sanitizer_report_error_summary(written);
	require(holds, promise);
}

void end_output(int err)
{
	fclose(output);
	if (!err) {
		require_of_output(!has_control_characters(), "output has no control characters");
		require_of_output(mbstowcs(NULL, written, 0) != (size_t)-1, "output is UTF-8");
	}
	if (!err && (output_format == AIECTR_FORMAT_JSON || output_format == AIECTR_FORMAT_TRACE))
		require_of_output(is_json(), "JSON is well-formed");
	free(written);
}

void write_report(const struct aiectr_report *report)
{
	enum aiectr_format format = begin_output(FORMAT_COUNT);
	struct aiectr_render_options options = { .size = sizeof(options), .detail = 1 };
	int err = aiectr_report_render(report, format, &options, output);

	if (!err && format == AIECTR_FORMAT_TEXT)
		err = aiectr_report_write(report, format, output);
	is_accepted(!err);
	end_output(err);
}

struct aiectr_device *small_device(void)
{
	static struct aiectr_device *device;

	if (!device)
		device = aiectr_device_open("model:" FIXTURE("workload.json"));
	require(device, "the fixture opens");
	return device;
}

void preview(struct aiectr_plan *plan)
{
	enum aiectr_format format = begin_output(2);

	end_output(aiectr_plan_write(plan, small_device(), AIECTR_FOR_RUN + choice(2), format,
				     output));
	aiectr_plan_free(plan);
}

void run_briefly(struct aiectr_device *device, struct aiectr_plan *plan,
		 const struct aiectr_estimate *estimate)
{
	const struct aiectr_run_options how = { .size = sizeof(how), .estimate = estimate };
	struct aiectr_run *run = aiectr_run_start(device, plan, &how);
	struct aiectr_report *report;

	aiectr_plan_free(plan);
	if (!run)
		return;
	for (int i = 0; i < MAX_READINGS; i++)
		require(aiectr_run_sample(run) >= 0, "the model has no violation");
	report = aiectr_run_finish(run);
	write_report(report);
	aiectr_report_free(report);
}
