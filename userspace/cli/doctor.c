// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* aiectr doctor */

#include "device.h"
#include "interposer.h"
#include "module.h"
#include "output.h"
#include "settings.h"
#include "setup.h"

#define SELF_TEST_FILE "aiectr-self-test.json"

static const struct option_spec self_test_option = {
	"self-test",
	.help = "also try the counters on a running application",
};
static const struct option_spec file_option = {
	"output",
	.letter = 'o',
	.value = "FILE",
	.help = "the self-test's file; default: " SELF_TEST_FILE,
};

static void check_interposer(struct aiectr_checkup *checkup)
{
	const char *path = find_interposer();

	if (path)
		aiectr_checkup_add(checkup, "interposer", AIECTR_OUTCOME_OK, NULL, "%s", path);
	else
		aiectr_checkup_add(checkup, "interposer", AIECTR_OUTCOME_FAILED,
				   "Copy it from the build to where aiectr is",
				   INTERPOSER_NAME " is missing");
}

static void self_test(const struct options *options, struct aiectr_checkup *checkup)
{
	struct aiectr_plan *plan = aiectr_plan_new();
	struct aiectr_device *device = NULL;

	if (plan && !open_target(options, &device)) {
		/* Without PCs, the test says what it had to leave open. */
		aiectr_plan_load_pcs(plan, DEFAULT_PC_FILE, device);
		say("trying the counters on the running application; this takes some 10 s");
		aiectr_checkup_self_test(checkup, device, plan);
	} else {
		aiectr_checkup_add(checkup, "self-test", AIECTR_OUTCOME_FAILED, NULL, "%s",
				   aiectr_error_message());
	}
	aiectr_device_close(device);
	aiectr_plan_free(plan);
}

static int record_self_test(const struct options *options, struct aiectr_checkup *checkup)
{
	struct option_value path = option(options, &file_option);
	struct output output;
	int status = output_open(&output, path.given ? path.text : SELF_TEST_FILE);

	if (!status) {
		self_test(options, checkup);
		status = output_begin(&output);
	}
	if (!status && aiectr_checkup_write(checkup, AIECTR_FORMAT_JSON, output.stream))
		status = library_failure();
	if (output_close(&output))
		return STATUS_CANNOT_MEASURE;
	if (!status && output.path)
		say("wrote %s; attach it to a bug report", output.path);
	return status;
}

static int doctor(const struct options *options)
{
	bool tests = option(options, &self_test_option).given;
	struct aiectr_checkup *checkup;
	int status = 0;

	if (!tests && (option(options, &file_option).given ||
		       option(options, &device_option).given || selects_application(options)))
		return fail(STATUS_BAD_INPUT,
			    "-o, --device, --partition and --pid are for --self-test");
	checkup = aiectr_checkup_new();
	if (!checkup)
		return library_failure();

	check_module(checkup);
	aiectr_checkup_examine(checkup, option(options, &ini_option).text);
	check_interposer(checkup);
	if (tests)
		status = record_self_test(options, checkup);
	if (!status && aiectr_checkup_write(checkup, chosen_format(options), stdout))
		status = library_failure();
	if (!status && !aiectr_checkup_passed(checkup))
		status = STATUS_CANNOT_MEASURE;
	aiectr_checkup_free(checkup);
	return status;
}

const struct command doctor_command = {
	.name = "doctor",
	.summary = "Check the system, and say how to mend what is wrong",
	.options = OPTION_GROUP(&format_option, &ini_option, &self_test_option, &target_options,
				&file_option),
	.run = doctor,
};
