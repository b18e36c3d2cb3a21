// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"
#include "parameters.h"

#define MAX_COMBINATIONS 1000
#define NAME_LETTERS	 "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789-"
#define REPEAT_SETTING	 "repeat="

const struct option_spec param_option = {
	"param",
	.value = "NAME=A,B",
	.help = "the values for {NAME} in COMMAND and the options",
	.repeats = true,
};

static int out_of_memory(void)
{
	return fail(STATUS_CANNOT_MEASURE, "out of memory");
}

static int too_many(void)
{
	return fail(STATUS_BAD_INPUT, "--param: that makes more than the limit of %d combinations",
		    MAX_COMBINATIONS);
}

/* If @text begins with the placeholder of @setting, which is "NAME=VALUE", returns its length. */
static size_t placeholder_length(const char *text, const char *setting)
{
	size_t length = strcspn(setting, "=");

	return *text == '{' && !strncmp(text + 1, setting, length) && text[length + 1] == '}' ?
		       length + 2 :
		       0;
}

static bool holds(const char *text, const char *setting)
{
	while (text && *text && !placeholder_length(text, setting))
		text++;
	return text && *text;
}

static bool is_in_options(const struct options *options, const char *setting)
{
	bool found = false;

	for (size_t i = 0; i < options->count; i++)
		found |= is_in_group(options->specs[i], &measure_options) &&
			 holds(options->values[i].text, setting);
	for (size_t i = 0; i < options->use_count; i++)
		found |= is_in_group(options->uses[i].spec, &measure_options) &&
			 holds(options->uses[i].text, setting);
	return found;
}

static bool is_in_command(const struct options *options, const char *setting)
{
	char *const *word = options->operands;

	while (*word && !holds(*word, setting))
		word++;
	return *word;
}

static int check_name(const struct parameters *parameters, const char *text)
{
	int length = (int)strspn(text, NAME_LETTERS);

	if (!length || text[length] != '=')
		return fail(STATUS_BAD_INPUT,
			    "--param: '%s' is no parameter; expected NAME=A,B, with a name of letters, digits, _ and -",
			    text);
	if (!strncmp(text, REPEAT_SETTING, length + 1))
		return fail(STATUS_BAD_INPUT,
			    "--param: {repeat} is the number of the repeat; choose another name");
	for (size_t i = 0; i < parameters->count; i++) {
		if (!strncmp(text, option_use(parameters->options, &param_option, i), length + 1))
			return fail(STATUS_BAD_INPUT, "--param: %.*s is given twice", length, text);
	}
	if (!is_in_command(parameters->options, text) && !is_in_options(parameters->options, text))
		return fail(STATUS_BAD_INPUT,
			    "--param: %.*s is not used; put {%.*s} in COMMAND, or in an option of the measurement",
			    length, text, length, text);
	return 0;
}

static int read_values(struct parameter *parameter, const char *text)
{
	const char *value = strchr(text, '=');
	int name_length = (int)(value - text);

	*parameter = (struct parameter){ .settings = calloc(MAX_COMBINATIONS, sizeof(char *)) };
	if (!parameter->settings)
		return out_of_memory();
	while (*value++) {
		int length = (int)strcspn(value, ",");
		char *setting;

		if (!length)
			return fail(STATUS_BAD_INPUT, "--param: '%s' has an empty value", text);
		if (parameter->count == MAX_COMBINATIONS)
			return too_many();
		if (asprintf(&setting, "%.*s=%.*s", name_length, text, length, value) < 0)
			return out_of_memory();
		parameter->settings[parameter->count++] = setting;
		for (size_t i = 0; i + 1 < parameter->count; i++) {
			if (!strcmp(parameter->settings[i], setting))
				return fail(STATUS_BAD_INPUT,
					    "--param: %s is given twice; --repeat measures it again",
					    setting);
		}
		value += length;
	}
	return 0;
}

int parameters_read(struct parameters *parameters, const struct options *options)
{
	const char *text;

	*parameters = (struct parameters){ .options = options, .combinations = 1 };
	while ((text = option_use(options, &param_option, parameters->count))) {
		int status;

		if (parameters->count == MAX_PARAMETERS)
			return fail(STATUS_BAD_INPUT, "--param is given more than %d times",
				    MAX_PARAMETERS);
		status = check_name(parameters, text);
		if (!status)
			status = read_values(&parameters->items[parameters->count++], text);
		if (status)
			return status;
		parameters->vary_options |= is_in_options(options, text);
		parameters->combinations *= parameters->items[parameters->count - 1].count;
		if (parameters->combinations > MAX_COMBINATIONS)
			return too_many();
	}
	if (parameters->count)
		return 0;
	return fail(STATUS_BAD_INPUT,
		    "there is nothing to sweep; expected such as --param tile=16,32 -- ./app {tile}");
}

void parameters_free(struct parameters *parameters)
{
	for (size_t i = 0; i < parameters->count; i++) {
		for (size_t j = 0; j < parameters->items[i].count; j++)
			free(parameters->items[i].settings[j]);
		free(parameters->items[i].settings);
	}
}

/* The setting whose placeholder @text begins with, or NULL. */
static const char *setting_at(const struct trial *trial, const char *text)
{
	for (size_t i = 0; trial->settings[i]; i++) {
		if (placeholder_length(text, trial->settings[i]))
			return trial->settings[i];
	}
	return placeholder_length(text, trial->repeat) ? trial->repeat : NULL;
}

/*
 * Replaces the placeholders in one pass, so that a value's braces stay. The trial owns the result.
 */
static char *fill(struct trial *trial, const char *text)
{
	char **filled = &trial->texts[trial->text_count++];
	size_t size;
	FILE *memory = open_memstream(filled, &size);

	while (memory && *text) {
		const char *setting = setting_at(trial, text);

		if (setting)
			fputs(strchr(setting, '=') + 1, memory);
		else
			fputc(*text, memory);
		text += setting ? placeholder_length(text, setting) : 1;
	}
	return memory && !fclose(memory) ? *filled : NULL;
}

static int fill_options(struct trial *trial)
{
	struct options *options = &trial->options;
	int status = 0;

	for (size_t i = 0; i < options->use_count; i++) {
		if (is_in_group(options->uses[i].spec, &measure_options))
			options->uses[i].text = fill(trial, options->uses[i].text);
		if (!options->uses[i].text)
			return out_of_memory();
	}
	for (size_t i = 0; i < options->count && !status; i++) {
		const struct option_spec *spec = options->specs[i];
		struct option_value *value = &options->values[i];

		if (!value->text || !is_in_group(spec, &measure_options))
			continue;
		value->text = fill(trial, value->text);
		if (!value->text)
			return out_of_memory();
		status = spec->parse ? spec->parse(spec->name, value) : 0;
	}
	return status;
}

int trial_prepare(struct trial *trial, const struct parameters *parameters, size_t combination,
		  uint64_t repeat)
{
	const struct options *options = parameters->options;
	size_t words = 0;

	*trial = (struct trial){ .options = *options };
	snprintf(trial->repeat, sizeof(trial->repeat), REPEAT_SETTING "%" PRIu64, repeat);
	/* The last parameter changes fastest. */
	for (size_t i = parameters->count; i--;) {
		const struct parameter *parameter = &parameters->items[i];

		trial->settings[i] = parameter->settings[combination % parameter->count];
		combination /= parameter->count;
	}

	while (options->operands[words])
		words++;
	trial->texts = calloc(words + 1 + options->count + options->use_count, sizeof(char *));
	if (!trial->texts)
		return out_of_memory();
	/* The first texts are COMMAND's words, and the NULL that ends them. */
	trial->options.operands = trial->texts;
	for (size_t i = 0; i < words; i++) {
		if (!fill(trial, options->operands[i]))
			return out_of_memory();
	}
	trial->text_count++;
	return fill_options(trial);
}

void trial_free(struct trial *trial)
{
	for (size_t i = 0; i < trial->text_count; i++)
		free(trial->texts[i]);
	free(trial->texts);
}
