// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Pages and reports in states that no run on the model reaches. */

#include <math.h>
#include <stdlib.h>

#include "profile/report.h"
#include "output/page/document.h"
#include "fixture.h"

static char *output;
static size_t size;
static struct aiectr_estimate *estimate;
static struct aiectr_report *report;

static void write_page(enum aiectr_format format, aiectr_page_writer *write, const void *data)
{
	FILE *stream;

	free(output);
	stream = open_memstream(&output, &size);
	ck_assert_int_eq(aiectr_page_write(data, format, "Title", write, stream), 0);
	fclose(stream);
}

static void write_report(enum aiectr_format format)
{
	struct aiectr_render_options options = { .size = sizeof(options), .detail = 1 };
	FILE *stream;

	free(output);
	stream = open_memstream(&output, &size);
	ck_assert_int_eq(aiectr_report_render(report, format, &options, stream), 0);
	fclose(stream);
}

static void measure(void)
{
	estimate = aiectr_estimate_load(EXAMPLE "aie_kernel.json");
	report = measure_example(estimate, NULL);
}

static void teardown(void)
{
	aiectr_report_free(report);
	aiectr_estimate_free(estimate);
	free(output);
}

#define assert_says(text)	ck_assert_msg(strstr(output, text), "it does not say %s", text)
#define assert_never_says(text) ck_assert_msg(!strstr(output, text), "it says %s", text)

static int write_endlessly(struct aiectr_page *page, const void *data)
{
	char quotes[4096] = "";

	memset(quotes, '"', sizeof(quotes) - 1);
	for (int section = 0; section < 30; section++) {
		aiectr_page_heading(page, "%s", quotes);
		for (int i = 0; i < 20; i++)
			aiectr_page_field(page, quotes, "%s", quotes);
		aiectr_page_table(page, (const char *const[]){ "A", "B", "C", "D", NULL });
		for (int i = 0; i < 40; i++)
			aiectr_page_cell(page, "%s", quotes);
		aiectr_page_step(page, "%s", quotes);
	}
	return 0;
}

START_TEST(html_stays_under_5_mb_whatever_it_is_given)
{
	write_page(AIECTR_FORMAT_HTML, write_endlessly, NULL);
	ck_assert_uint_lt(size, 5000000);
	assert_says("more rows are left out");
	assert_says("The rest of this section is left out");
	assert_says("All that follows is left out");
	assert_says("</html>");
}
END_TEST

static int write_item(struct aiectr_page *page, const void *text)
{
	aiectr_page_item(page, "%s", (const char *)text);
	return 0;
}

START_TEST(markdown_escapes_what_would_begin_a_block)
{
	static const char *const cases[][2] = {
		{ "# a", "\\# a" },   { "- a", "\\- a" },
		{ "+ a", "\\+ a" },   { "12. a", "12\\. a" },
		{ "1) a", "1\\) a" }, { "> a", "\\> a" },
		{ "     a", "a" },    { "---", "\\---" },
		{ "_a_", "\\_a\\_" }, { "www.a.b", "www\\.a.b" },
		{ "<b>", "&lt;b>" },  { "0.5 < tile 0_0 >= 1.", "0.5 < tile 0_0 >= 1." },
	};
	char expected[64];

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		write_page(AIECTR_FORMAT_MARKDOWN, write_item, cases[i][0]);
		snprintf(expected, sizeof(expected), "# Title\n\n- %s\n", cases[i][1]);
		ck_assert_str_eq(output, expected);
	}
}
END_TEST

START_TEST(with_no_clock_cycles_stay_cycles)
{
	measure();
	write_report(AIECTR_FORMAT_TEXT);
	assert_says("100000000 cycles (80 ms at 1250 MHz)");

	report->board.info.clock_hz = 0;
	for (int format = AIECTR_FORMAT_TEXT; format <= AIECTR_FORMAT_PROMETHEUS; format++) {
		write_report(format);
		assert_never_says("MHz");
		assert_never_says("1250000000");
	}
	write_report(AIECTR_FORMAT_MARKDOWN);
	assert_says("at an unknown clock rate");
	assert_says("100000000 cycles, set by");
}
END_TEST

START_TEST(silicon_is_not_called_a_model)
{
	measure();
	report->board.modelled = report->board.is_model = false;
	snprintf(report->board.name, sizeof(report->board.name), "VEK385");
	write_report(AIECTR_FORMAT_HTML);
	assert_never_says("silicon");
	write_report(AIECTR_FORMAT_PROMETHEUS);
	assert_never_says("modelled=\"true\"");
	write_report(AIECTR_FORMAT_CSV);
	assert_never_says(",true\r");
	write_report(AIECTR_FORMAT_TRACE);
	assert_says("\"modelled\":\"false\"");
}
END_TEST

START_TEST(a_roofline_is_drawn_with_what_it_has)
{
	struct aiectr_roofline *roofline;

	measure();
	roofline = &report->roofline;
	roofline->per_cycle = true;
	roofline->achieved = 200;
	roofline->compute.rate = roofline->bandwidth.rate = roofline->share = NAN;
	write_report(AIECTR_FORMAT_HTML);
	assert_says("</b> 200 op/cycle at");
	assert_says("<circle");
	assert_never_says("class=\"gap\"");

	roofline->intensity = INFINITY;
	write_report(AIECTR_FORMAT_HTML);
	assert_never_says("<circle");
}
END_TEST

START_TEST(a_tile_without_a_verdict_is_not_a_zero)
{
	measure();
	report->tiles->no_data = AIECTR_ALL_LOST;
	report->run.diagnosis.verdict = AIECTR_VERDICT_NO_DATA;
	write_report(AIECTR_FORMAT_HTML);
	assert_says("<title>0_0: unknown</title>");
	assert_says(">?</text>");
}
END_TEST

/* A recording may claim a clock of a few hertz. */
START_TEST(a_time_too_long_to_count_is_the_longest)
{
	measure();
	report->tiles->active_ns = 1e30;
	write_report(AIECTR_FORMAT_JSON);
	assert_says("\"compute_ns\": 9223372036854775807");
}
END_TEST

TEST_CASE("page")
{
	tcase_add_checked_fixture(tests, NULL, teardown);
	tcase_add_test(tests, html_stays_under_5_mb_whatever_it_is_given);
	tcase_add_test(tests, markdown_escapes_what_would_begin_a_block);
	tcase_add_test(tests, with_no_clock_cycles_stay_cycles);
	tcase_add_test(tests, silicon_is_not_called_a_model);
	tcase_add_test(tests, a_roofline_is_drawn_with_what_it_has);
	tcase_add_test(tests, a_tile_without_a_verdict_is_not_a_zero);
	tcase_add_test(tests, a_time_too_long_to_count_is_the_longest);
}
