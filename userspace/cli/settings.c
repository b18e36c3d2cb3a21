// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Brings xrt.ini into a plan. A file that nobody named can only draw warnings. */

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "settings.h"

const struct option_spec ini_option = {
	"ini",
	.value = "FILE",
	.help = "an xrt.ini with metrics; default: the one XRT finds",
};

__attribute__((format(printf, 2, 3))) static void add_warning(struct aiectr_plan *plan,
							      const char *format, ...)
{
	char text[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	aiectr_plan_add_warning(plan, text);
}

static const char *named_file(const struct options *options)
{
	const char *variable = getenv("XRT_INI_PATH");

	if (option(options, &ini_option).given)
		return option(options, &ini_option).text;
	return variable && !access(variable, F_OK) ? variable : NULL;
}

static bool warn_of_profiler(struct aiectr_plan *plan, const struct aiectr_ini *ini)
{
	const char *setting = ini ? aiectr_ini_profiler(ini) : NULL;
	const char *variable = setting ? getenv(setting) : NULL;

	if (setting)
		add_warning(plan,
			    "%s: %s switches on AMD's profiler in a command that reads it. That takes the same counters, so set it to false",
			    variable && *variable ? "the environment" : aiectr_ini_path(ini),
			    setting);
	return setting;
}

/* --ini does not change which file XRT reads, so both are looked at. */
static void warn_of_inis(const char *command, const struct aiectr_ini *ini, struct aiectr_plan *plan)
{
	struct aiectr_ini *own = aiectr_ini_load_for(command);

	if (!warn_of_profiler(plan, own))
		warn_of_profiler(plan, ini);
	aiectr_ini_free(own);
}

/* An arming has no interval: nobody stays to take samples, or to let events take turns. */
static bool takes_samples(const struct options *options)
{
	for (size_t i = 0; i < options->count; i++) {
		if (!strcmp(options->specs[i]->name, "interval"))
			return true;
	}
	return false;
}

static int apply_metrics(const struct aiectr_ini *ini, bool named, bool samples,
			 struct aiectr_plan *plan)
{
	bool has_sets = aiectr_ini_has_profile_sets(ini);

	/* aie_dtrace may be off where aie_profile has something to measure. */
	if (aiectr_plan_apply_ini(plan, ini) && !(has_sets && samples)) {
		if (named)
			return fail(STATUS_BAD_INPUT, "%s; change it, or give --metric",
				    aiectr_error_message());
		add_warning(plan, "%s. Measuring all the same, since --ini did not ask for it",
			    aiectr_error_message());
	}
	if (samples)
		return aiectr_plan_add_profile_sets(plan, ini) ? library_failure() : 0;
	if (has_sets)
		add_warning(plan,
			    "%s: aie_profile's sets are not honoured by arm; name them with --metric",
			    aiectr_ini_path(ini));
	return 0;
}

int apply_ini(const struct options *options, bool has_metric, struct aiectr_plan *plan)
{
	const char *path = named_file(options), *command = *options->operands;
	struct aiectr_ini *ini = path ? aiectr_ini_load(path) : aiectr_ini_load_for(command);
	int status = 0;

	if (!ini && path)
		return library_failure();
	if (!ini) {
		add_warning(plan, "%s. Going on without that file", aiectr_error_message());
		return 0;
	}

	if (!has_metric)
		status = apply_metrics(ini, path, takes_samples(options), plan);
	if (takes_samples(options))
		aiectr_plan_set_interval(plan, aiectr_ini_profile_interval_ns(ini));
	for (size_t i = 0; aiectr_ini_warning(ini, i); i++)
		aiectr_plan_add_warning(plan, aiectr_ini_warning(ini, i));
	if (command)
		warn_of_inis(command, ini, plan);
	aiectr_ini_free(ini);
	return status;
}
