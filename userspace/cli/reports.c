// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "reports.h"

/* Work that is over sooner than this shows no progress. */
#define PROGRESS_DELAY_S 0.3

/* As parse_time(), but also takes zero. */
static int parse_offset(const char *name, struct option_value *value)
{
	size_t zeros = strspn(value->text, "0");
	const char *unit = value->text + zeros;

	if (zeros && (!*unit || !strcmp(unit + !!strchr("num", *unit), "s")))
		return 0;
	return parse_time(name, value);
}

static const struct option_spec from_option = {
	"from",
	.value = "T",
	.help = "leave out the time before T",
	.parse = parse_offset,
};
static const struct option_spec to_option = {
	"to",
	.value = "T",
	.help = "leave out the time after T",
	.parse = parse_time,
};
static const struct option_spec tiles_option = {
	"tiles",
	.value = "T",
	.help = "0_0, 0_0:3_1, or a comma list; default: all",
};

const struct option_spec excerpt_options = OPTION_GROUP(&from_option, &to_option, &tiles_option);

struct progress {
	clock_t begun;
	int percent;
};

static void show_progress(void *data, double share)
{
	struct progress *progress = data;
	int percent = (int)(100 * share);

	if (percent == progress->percent ||
	    (double)(clock() - progress->begun) < PROGRESS_DELAY_S * CLOCKS_PER_SEC)
		return;
	progress->percent = percent;
	fprintf(stderr, "\raiectr: reading the recording: %d%%", percent);
}

int load_report(const struct options *options, const char *path,
		const struct aiectr_report_options *how, struct aiectr_report **report)
{
	struct aiectr_report_options all = how ? *how : (struct aiectr_report_options){ 0 };
	struct progress progress = { clock(), -1 };

	all.size = sizeof(all);
	all.from_ns = option(options, &from_option).number;
	all.to_ns = option(options, &to_option).number;
	all.tiles = option(options, &tiles_option).text;
	all.progress = isatty(STDERR_FILENO) ? show_progress : NULL;
	all.progress_data = &progress;

	*report = aiectr_report_load(path, &all);
	if (progress.percent >= 0)
		fputs("\r\033[K", stderr);
	return *report ? 0 : load_failure(path, "'aiectr run --record FILE' writes a recording");
}

static bool takes_colour(FILE *stream)
{
	const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");

	return isatty(fileno(stream)) && !(no_color && *no_color) &&
	       !(terminal && !strcmp(terminal, "dumb"));
}

int print_report(const struct options *options, const struct aiectr_report *report,
		 size_t warnings_said, struct output *output)
{
	enum aiectr_format format = chosen_format(options);
	struct aiectr_render_options how = {
		.size = sizeof(how),
		.detail = option(options, &detail_option).given,
		.color = takes_colour(output->stream),
	};
	int status;

	/* A text report has the warnings in it, and one reader gets each only once. */
	if (format == AIECTR_FORMAT_TEXT && output_is_stderr(output)) {
		how.warnings_shown = warnings_said;
	} else {
		for (size_t i = warnings_said; aiectr_report_warning(report, i); i++)
			warn(aiectr_report_warning(report, i));
	}

	/* A collector may read metrics at any time, and a report may have no stacks to fold. */
	if (format == AIECTR_FORMAT_PROMETHEUS || format == AIECTR_FORMAT_FOLDED)
		status = output_begin_draft(output);
	else
		status = output_begin(output);
	if (!status && aiectr_report_render(report, format, &how, output->stream))
		status = library_failure();
	return status;
}
