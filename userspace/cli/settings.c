// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Applies xrt.ini to a plan. Faults in a file that the user did not name are only warnings. */

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output.h"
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

/* As root, XRT may pass over XRT_INI_PATH; @found is then another file. */
static const char *named_file(const struct options *options, const struct aiectr_ini *found)
{
	const char *variable = getenv("XRT_INI_PATH");

	if (option(options, &ini_option).given)
		return option(options, &ini_option).text;
	if (!variable || access(variable, F_OK))
		return NULL;
	return !found || is_same_file(aiectr_ini_path(found), variable) ? variable : NULL;
}

static void add_ini_warnings(struct aiectr_plan *plan, const struct aiectr_ini *ini)
{
	for (size_t i = 0; ini && aiectr_ini_warning(ini, i); i++)
		aiectr_plan_add_warning(plan, aiectr_ini_warning(ini, i));
}

/* Whether the command has --interval. 'aiectr arm' has not: no process stays to take samples. */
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

static void warn_of_profiler(const struct options *options, const struct aiectr_ini *ini,
			     struct aiectr_plan *plan)
{
	const char *setting = ini ? aiectr_ini_profiler(ini) : NULL;
	const char *variable = setting ? getenv(setting) : NULL;

	/* 'aiectr dtrace' takes no samples, and itself asks for this setting. */
	if (!setting ||
	    (!takes_samples(options) && !strcmp(setting, "Debug.dtrace_control_file_path")))
		return;
	add_warning(plan,
		    "%s: %s switches on AMD's profiler in a command that reads it. That takes the same counters, so remove it",
		    variable && *variable ? "the environment" : aiectr_ini_path(ini), setting);
}

/* If the file that XRT would read is unusable, the environment's settings still count. */
static struct aiectr_ini *find_ini(const char *command, struct aiectr_plan *plan, bool *unusable)
{
	struct aiectr_ini *ini = aiectr_ini_load_for(command);

	*unusable = !ini;
	if (ini)
		return ini;
	add_warning(plan, "%s. Going on without that file", aiectr_error_message());
	return aiectr_ini_load("/dev/null");
}

static int apply_settings(const struct options *options, const struct aiectr_ini *ini, bool named,
			  bool has_metric, struct aiectr_plan *plan)
{
	int status = has_metric ? 0 : apply_metrics(ini, named, takes_samples(options), plan);

	if (takes_samples(options))
		aiectr_plan_set_interval(plan, aiectr_ini_profile_interval_ns(ini));
	add_ini_warnings(plan, ini);
	return status;
}

/* --ini does not change which file XRT reads in the command, so that one is looked at too. */
int apply_ini(const struct options *options, bool has_metric, struct aiectr_plan *plan)
{
	const char *command = *options->operands, *path;
	bool given = option(options, &ini_option).given, unusable = false;
	struct aiectr_ini *found = command || !given ? find_ini(command, plan, &unusable) : NULL;
	struct aiectr_ini *named;
	int status;

	path = named_file(options, unusable ? NULL : found);
	named = path ? aiectr_ini_load(path) : NULL;
	if (!given)
		add_ini_warnings(plan, found);
	if (path ? named : found)
		status = apply_settings(options, path ? named : found, path, has_metric, plan);
	else
		status = library_failure();
	if (command) {
		warn_of_profiler(options, found, plan);
		warn_of_profiler(options, named, plan);
	}
	aiectr_ini_free(found);
	aiectr_ini_free(named);
	return status;
}
