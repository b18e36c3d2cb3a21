// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A sweep's ranking, for people, as JSON and as CSV. */

#include <math.h>
#include <stdlib.h>

#include "compare/condition.h"
#include "compare/page.h"
#include "compare/ranking.h"
#include "output/data/csv.h"
#include "output/page/table.h"

static const char *label_of(const struct aiectr_combination *combination)
{
	return *combination->label ? combination->label : "-";
}

static struct aiectr_word distance_word(const struct aiectr_figure *figure, double distance)
{
	if (figure->unit == AIECTR_FIGURE_SHARE && !isnan(distance))
		return aiectr_word_of("%.2f points", 100 * distance);
	return aiectr_limit_word(figure->unit, distance);
}

static const char *format_verdicts(const struct aiectr_combination *combination,
				   char text[AIECTR_MESSAGE_SIZE])
{
	*text = '\0';
	for (int verdict = AIECTR_VERDICT_NO_DATA; verdict < AIECTR_VERDICTS; verdict++) {
		u64 count = combination->verdicts[verdict];

		if (count)
			aiectr_text_append(text, AIECTR_MESSAGE_SIZE, "%s%s", *text ? ", " : "",
					   aiectr_verdict_name(verdict));
		if (count && count < combination->repeats)
			aiectr_text_append(text, AIECTR_MESSAGE_SIZE, " (%llu)", count);
	}
	return text;
}

static void write_lead(struct aiectr_page *page, const struct aiectr_standings *standings)
{
	struct aiectr_word lead = distance_word(standings->figure, standings->lead);

	if (standings->ranked < 2)
		return;
	if (!standings->lead)
		aiectr_page_note(page, "The first two are tied.");
	else if (isnan(standings->noise))
		aiectr_page_note(page,
				 "The first leads by %s. The noise is unknown without two repeats of each.",
				 lead.text);
	else
		aiectr_page_note(page,
				 "The first leads by %s, which is %s the noise of %s: the sum of the first two's standard deviations over their repeats.",
				 lead.text,
				 standings->lead > standings->noise ? "beyond" : "within",
				 distance_word(standings->figure, standings->noise).text);
}

static void write_ranks(struct aiectr_page *page, const struct aiectr_standings *standings)
{
	const struct aiectr_figure *figure = standings->figure;
	struct aiectr_table *table = aiectr_table_on(page);
	char verdicts[AIECTR_MESSAGE_SIZE];

	aiectr_page_heading(page, "By %s, %s first", figure->name,
			    standings->lowest_first ? "lowest" : "highest");
	for (size_t i = 0; i < standings->ranked; i++) {
		const struct aiectr_combination *combination = standings->places[i];
		const struct aiectr_statistic *statistic = &combination->figures[standings->index];

		aiectr_cell(table, ">RANK", "%zu", i + 1);
		aiectr_cell(table, "COMBINATION", "%s", label_of(combination));
		aiectr_cell(table, ">MEAN", "%s",
			    aiectr_limit_word(figure->unit, statistic->mean).text);
		aiectr_cell(table, ">DEVIATION", "%s",
			    distance_word(figure, aiectr_statistic_deviation(statistic)).text);
		aiectr_cell(table, ">REPEATS", "%llu", combination->repeats);
		aiectr_cell_text(table, "VERDICT", NULL, format_verdicts(combination, verdicts));
		aiectr_table_end_row(table);
	}
	write_lead(page, standings);
	if (standings->index == AIECTR_FALLBACK_FIGURE)
		aiectr_page_note(
			page,
			"A higher share need not be faster. With the runs counted, or --runs, the ranking is by time_per_run.");
	else if (!standings->ranking->order && !figure->better)
		aiectr_page_note(page,
				 "Neither end of this figure is plainly better; --order chooses one.");
}

static void write_unranked(struct aiectr_page *page, const struct aiectr_standings *standings)
{
	size_t not_run = 0;

	if (standings->ranked < standings->ranking->count)
		aiectr_page_heading(page, "Not ranked");
	for (size_t i = standings->ranked; i < standings->ranking->count; i++) {
		const struct aiectr_combination *combination = standings->places[i];

		if (combination->failed)
			aiectr_page_item(page, "%s: %s", label_of(combination),
					 combination->failure ? combination->failure : "failed");
		else
			not_run++;
	}
	if (not_run)
		aiectr_page_item(page, "%zu combination%s never ran", not_run,
				 aiectr_plural(not_run));
}

static int write_ranking(struct aiectr_page *page, const void *data)
{
	const struct aiectr_standings *standings = data;
	const struct aiectr_ranking *ranking = standings->ranking;
	bool is_close = standings->lead == 0 || standings->lead <= standings->noise;

	if (standings->ranked)
		aiectr_page_lead(page, ranking->cut_short ? "First so far" : "First", "%s%s",
				 label_of(standings->places[0]),
				 is_close ? ", but with no clear lead" : "");
	else
		aiectr_page_paragraph(page, "No combination could be ranked.");
	aiectr_page_modelled(page, "These figures", &ranking->board);
	if (ranking->method)
		aiectr_page_lead(page, "Board", "%s", ranking->board.name);
	if (ranking->cut_short)
		aiectr_page_paragraph(page, "The sweep was interrupted.");
	if (standings->ranked)
		write_ranks(page, standings);
	write_unranked(page, standings);
	aiectr_page_list(page, "Warnings", &ranking->warnings);
	return 0;
}

static void put_parameters(struct aiectr_writer to, const struct aiectr_messages *settings)
{
	for (size_t i = 0; i < settings->count; i++) {
		const char *setting = settings->texts[i], *sign = strchrnul(setting, '=');
		char name[AIECTR_FIGURE_NAME_SIZE];

		snprintf(name, sizeof(name), "%.*s", (int)(sign - setting), setting);
		aiectr_put_text(to, name, sign + !!*sign);
	}
}

static void put_place(struct aiectr_writer to, const struct aiectr_standings *standings,
		      size_t place)
{
	const struct aiectr_combination *combination = standings->places[place];
	const struct aiectr_statistic *statistic = &combination->figures[standings->index];
	bool ranked = place < standings->ranked;
	struct aiectr_writer verdicts;

	aiectr_put_count_if(ranked, to, "rank", place + 1);
	put_parameters(aiectr_put_object(to, "parameters"), &combination->settings);
	aiectr_put_count(to, "repeats", combination->repeats);
	aiectr_put_real(to, "mean", ranked ? statistic->mean : NAN);
	aiectr_put_real(to, "deviation", ranked ? aiectr_statistic_deviation(statistic) : NAN);
	aiectr_put_real(to, "min", ranked ? statistic->min : NAN);
	aiectr_put_real(to, "max", ranked ? statistic->max : NAN);
	verdicts = aiectr_put_object(to, "verdicts");
	for (int verdict = AIECTR_VERDICT_NO_DATA; verdict < AIECTR_VERDICTS; verdict++) {
		if (combination->verdicts[verdict])
			aiectr_put_count(verdicts, aiectr_verdict_name(verdict),
					 combination->verdicts[verdict]);
	}
	aiectr_put_text(to, "failure", combination->failure);
}

static void put_ranking(struct aiectr_writer root, const void *data)
{
	const struct aiectr_standings *standings = data;
	const struct aiectr_ranking *ranking = standings->ranking;
	struct aiectr_writer list;

	if (ranking->method)
		aiectr_put_bool(root, "modelled", ranking->board.modelled);
	else
		aiectr_put_null(root, "modelled");
	aiectr_put_text(root, "board", ranking->method ? ranking->board.name : NULL);
	aiectr_put_text(root, "figure", standings->figure->name);
	aiectr_put_text(root, "unit", aiectr_figure_unit_name(standings->figure->unit));
	aiectr_put_text(root, "order", standings->lowest_first ? "lowest" : "highest");
	aiectr_put_bool(root, "interrupted", ranking->cut_short);
	list = aiectr_put_array(root, "combinations");
	for (size_t i = 0; i < ranking->count; i++)
		put_place(aiectr_put_object(list, NULL), standings, i);
	aiectr_put_real(root, "lead", standings->lead);
	aiectr_put_real(root, "noise", standings->noise);
	if (isnan(standings->noise))
		aiectr_put_null(root, "within_noise");
	else
		aiectr_put_bool(root, "within_noise", standings->lead <= standings->noise);
	aiectr_put_messages(root, "warnings", &ranking->warnings);
}

/* @key is a setting, "NAME=VALUE". Returns the value that @combination has for its name, or NULL. */
static const char *value_for(const struct aiectr_combination *combination, const char *key)
{
	size_t length = strcspn(key, "=");

	for (size_t i = 0; i < combination->settings.count; i++) {
		const char *setting = combination->settings.texts[i];

		if (!strncmp(setting, key, length) && setting[length] == '=')
			return setting + length + 1;
	}
	return NULL;
}

static void write_csv_row(const struct aiectr_standings *standings,
			  const struct aiectr_messages *keys, size_t place, FILE *stream)
{
	const struct aiectr_combination *combination = standings->places[place];
	const struct aiectr_statistic *statistic = &combination->figures[standings->index];
	bool ranked = place < standings->ranked;
	char verdicts[AIECTR_MESSAGE_SIZE];

	aiectr_csv_number(stream, ranked, (double)place + 1);
	for (size_t i = 0; i < keys->count; i++)
		aiectr_csv_text(stream, value_for(combination, keys->texts[i]));
	aiectr_csv_text(stream, standings->figure->name);
	aiectr_csv_text(stream, aiectr_figure_unit_name(standings->figure->unit));
	aiectr_csv_number(stream, ranked, statistic->min);
	aiectr_csv_number(stream, ranked, statistic->max);
	aiectr_csv_number(stream, ranked, statistic->mean);
	aiectr_csv_number(stream, ranked, aiectr_statistic_deviation(statistic));
	aiectr_csv_number(stream, true, (double)combination->repeats);
	aiectr_csv_text(stream, format_verdicts(combination, verdicts));
	aiectr_csv_text(stream, ranked || combination->failed ? combination->failure : "never ran");
	if (standings->ranking->method)
		fputs(standings->ranking->board.modelled ? "true" : "false", stream);
	fputs("\r\n", stream);
}

/* The first combination gives the parameters' columns. */
static int write_csv(const struct aiectr_standings *standings, FILE *stream)
{
	const struct aiectr_ranking *ranking = standings->ranking;
	struct aiectr_messages keys = { 0 };

	if (ranking->count)
		keys = ranking->combinations->settings;
	fputs("rank,", stream);
	for (size_t i = 0; i < keys.count; i++) {
		char name[AIECTR_FIGURE_NAME_SIZE];

		snprintf(name, sizeof(name), "param_%.*s", (int)strcspn(keys.texts[i], "="),
			 keys.texts[i]);
		aiectr_csv_text(stream, name);
	}
	fputs("figure,unit,min,max,mean,stddev,repeats,verdict,failure,modelled\r\n", stream);
	for (size_t i = 0; i < ranking->count; i++)
		write_csv_row(standings, &keys, i, stream);
	return aiectr_flush(stream);
}

int aiectr_ranking_write(const struct aiectr_ranking *ranking, enum aiectr_format format,
			 FILE *stream)
{
	struct aiectr_standings standings;
	int err;

	if (aiectr_require(ranking && stream))
		return -1;
	if (aiectr_ranking_sort(ranking, &standings))
		return -1;
	if (format == AIECTR_FORMAT_CSV)
		err = write_csv(&standings, stream);
	else
		err = aiectr_document_write(&standings, format, "aiectr sweep", write_ranking,
					    put_ranking, stream);
	free(standings.places);
	return err;
}
