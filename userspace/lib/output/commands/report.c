// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Picks the renderer of a report by its format. */

#include "output/data/formats.h"
#include "output/data/json_report.h"
#include "output/data/prometheus_report.h"
#include "output/render.h"
#include "output/text/report.h"

int aiectr_report_write(const struct aiectr_report *report, enum aiectr_format format, FILE *stream)
{
	return aiectr_report_render(report, format, NULL, stream);
}

int aiectr_report_render(const struct aiectr_report *report, enum aiectr_format format,
			 const struct aiectr_render_options *options, FILE *stream)
{
	struct aiectr_render_options how;

	if (aiectr_require(report && stream) ||
	    aiectr_copy_options(&how, sizeof(how), sizeof(how), options))
		return -1;
	switch (format) {
	case AIECTR_FORMAT_JSON:
		return aiectr_json_write_report(report, stream) ? -1 : aiectr_flush(stream);
	case AIECTR_FORMAT_CSV:
		return aiectr_csv_write_report(report, stream);
	case AIECTR_FORMAT_TRACE:
		return aiectr_trace_write_report(report, stream);
	case AIECTR_FORMAT_PROMETHEUS:
		return aiectr_prometheus_write_report(report, stream);
	case AIECTR_FORMAT_FOLDED:
		return aiectr_folded_write_report(report, stream);
	default:
		return aiectr_page_write_report(report, format, &how, stream);
	}
}
