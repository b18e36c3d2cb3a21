// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The outcome of a gate, for people, as JSON and as JUnit XML. */

#include "compare/gate.h"
#include "compare/page.h"
#include "output/page/html.h"
#include "output/render.h"

static void write_requirements(struct aiectr_page *page, const struct aiectr_gate *gate, bool passed)
{
	if (gate->failed == (passed ? gate->count : 0))
		return;
	aiectr_page_heading(page, "%s", passed ? "Passed" : "Failed");
	for (size_t i = 0; i < gate->count; i++) {
		const struct aiectr_requirement *requirement = &gate->requirements[i];

		if (requirement->passed == passed)
			aiectr_page_item(page, "%s: %s", requirement->condition.text,
					 requirement->reason);
	}
}

static int write_gate(struct aiectr_page *page, const void *data)
{
	const struct aiectr_gate *gate = data;

	aiectr_page_lead(page, gate->failed ? "FAILED" : "Passed", "%zu of %zu condition%s",
			 gate->failed ? gate->failed : gate->count, gate->count,
			 aiectr_plural(gate->count));
	aiectr_page_sides(page, (struct aiectr_compared){ gate->report, "Recording" },
			  (struct aiectr_compared){ gate->baseline, "Baseline" });
	write_requirements(page, gate, false);
	write_requirements(page, gate, true);
	aiectr_page_list(page, "Warnings", &gate->warnings);
	return 0;
}

static void put_value(struct aiectr_writer to, const char *key, const struct aiectr_figure *figure)
{
	if (figure->unit == AIECTR_FIGURE_VERDICT)
		aiectr_put_text(to, key, aiectr_verdict_name((enum aiectr_verdict)figure->value));
	else
		aiectr_put_real(to, key, figure->value);
}

static void put_requirement(struct aiectr_writer to, const struct aiectr_requirement *requirement)
{
	aiectr_put_text(to, "condition", requirement->condition.text);
	aiectr_put_bool(to, "passed", requirement->passed);
	aiectr_put_text(to, "figure", requirement->condition.name);
	aiectr_put_text(to, "unit", aiectr_figure_unit_name(requirement->figure.unit));
	put_value(to, "value", &requirement->figure);
	put_value(to, "baseline", &requirement->baseline);
	aiectr_put_real(to, "limit", requirement->limit);
	aiectr_put_text(to, "reason", requirement->reason);
}

static bool is_modelled(const struct aiectr_gate *gate)
{
	return gate->report->board.modelled || (gate->baseline && gate->baseline->board.modelled);
}

static void put_gate(struct aiectr_writer root, const void *data)
{
	const struct aiectr_gate *gate = data;
	struct aiectr_writer list;

	aiectr_put_bool(root, "modelled", is_modelled(gate));
	aiectr_put_bool(root, "passed", !gate->failed);
	aiectr_put_side(root, "recording", gate->report);
	aiectr_put_side(root, "baseline", gate->baseline);
	aiectr_put_real(root, "min_coverage", gate->min_coverage);
	list = aiectr_put_array(root, "conditions");
	for (size_t i = 0; i < gate->count; i++)
		put_requirement(aiectr_put_object(list, NULL), &gate->requirements[i]);
	aiectr_put_messages(root, "warnings", &gate->warnings);
}

static void put_attribute(struct aiectr_page *xml, const char *name, const char *text)
{
	aiectr_html_markup(xml, " %s=\"", name);
	aiectr_html_text(xml, "%s", text);
	aiectr_html_markup(xml, "\"");
}

/* Some CI servers show only a failure's message, and others only its text. */
static void put_test_case(struct aiectr_page *xml, const char *suite,
			  const struct aiectr_requirement *requirement)
{
	const char *tag = requirement->passed ? "system-out" : "failure";

	aiectr_html_markup(xml, "    <testcase");
	put_attribute(xml, "classname", suite);
	put_attribute(xml, "name", requirement->condition.text);
	aiectr_html_markup(xml, "><%s", tag);
	if (!requirement->passed)
		put_attribute(xml, "message", requirement->reason);
	aiectr_html_markup(xml, ">");
	aiectr_html_text(xml, "%s", requirement->reason);
	aiectr_html_markup(xml, "</%s></testcase>\n", tag);
}

/* CI servers seldom show properties, so the suite's name says if the figures are modelled. */
static int write_junit(const struct aiectr_gate *gate, FILE *stream)
{
	const char *recording = gate->report->origin.recording;
	struct aiectr_page xml = { .stream = stream };
	char suite[AIECTR_MESSAGE_SIZE];

	snprintf(suite, sizeof(suite), "aiectr check%s: %s", is_modelled(gate) ? " (modelled)" : "",
		 recording ? recording : "a live run");
	aiectr_html_markup(&xml,
			   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
	put_attribute(&xml, "name", suite);
	aiectr_html_markup(&xml, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"0\">\n",
			   gate->count, gate->failed);
	for (size_t i = 0; i < gate->count; i++)
		put_test_case(&xml, suite, &gate->requirements[i]);
	aiectr_html_markup(&xml, "    <system-err>");
	for (size_t i = 0; i < gate->warnings.count; i++) {
		aiectr_html_text(&xml, "%s", gate->warnings.texts[i]);
		aiectr_html_markup(&xml, "\n");
	}
	aiectr_html_markup(&xml, "</system-err>\n  </testsuite>\n</testsuites>\n");
	return aiectr_flush(stream);
}

int aiectr_gate_write(const struct aiectr_gate *gate, enum aiectr_format format, FILE *stream)
{
	if (aiectr_require(gate && stream))
		return -1;
	if (!gate->report)
		return aiectr_bad_input("the gate has checked nothing yet");
	if (format == AIECTR_FORMAT_JUNIT)
		return write_junit(gate, stream);
	return aiectr_document_write(gate, format, "aiectr check", write_gate, put_gate, stream);
}
