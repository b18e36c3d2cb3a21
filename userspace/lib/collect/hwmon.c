// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Finds and reads a sensor of Linux's hwmon class. */

#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/text.h"
#include "collect/hwmon.h"

#define SENSOR_FILES "{power[0-9]*_input,power[0-9]*_average,energy[0-9]*_input}"
#define WORD_SIZE    40

struct candidate {
	struct aiectr_hwmon sensor;
	char folder[WORD_SIZE];
	char chip[WORD_SIZE];
	char channel[WORD_SIZE];
	char label[WORD_SIZE];
};

/* Leaves @line empty where there is none. */
static int read_line(const char *path, char *line, size_t size)
{
	FILE *file = fopen(path, "re");
	int code = 0;

	*line = '\0';
	if (!file)
		return errno;
	if (!fgets(line, (int)size, file) && ferror(file))
		code = errno;
	fclose(file);
	line[strcspn(line, "\r\n")] = '\0';
	return code;
}

int aiectr_hwmon_read(const struct aiectr_hwmon *sensor, u64 *value)
{
	char line[WORD_SIZE];
	int code = read_line(sensor->path, line, sizeof(line));

	if (code)
		return aiectr_bad_input("%s: %s", sensor->path, strerror(code));
	if (!*line || line[strspn(line, "0123456789")] || strlen(line) > 19)
		return aiectr_bad_input("%s: found '%s'; expected a number of micro%s",
					sensor->path, line,
					sensor->counts_energy ? "joules" : "watts");
	*value = strtoull(line, NULL, 10);
	return 0;
}

static void describe(const char *path, struct candidate *found)
{
	struct aiectr_hwmon *sensor = &found->sensor;
	const char *file = basename(path);
	int folder_length = (int)(file - path);
	char beside[PATH_MAX];

	*found = (struct candidate){ .sensor.counts_energy = *file == 'e' };
	snprintf(sensor->path, sizeof(sensor->path), "%s", path);
	snprintf(found->channel, WORD_SIZE, "%.*s", (int)strcspn(file, "_"), file);
	snprintf(beside, sizeof(beside), "%.*s", folder_length - !!folder_length, path);
	snprintf(found->folder, WORD_SIZE, "%s", basename(beside));

	snprintf(beside, sizeof(beside), "%.*sname", folder_length, path);
	read_line(beside, found->chip, WORD_SIZE);
	snprintf(beside, sizeof(beside), "%.*s%s_label", folder_length, path, found->channel);
	/* A chip with one channel has one label for all of it. */
	if (read_line(beside, found->label, WORD_SIZE)) {
		snprintf(beside, sizeof(beside), "%.*slabel", folder_length, path);
		read_line(beside, found->label, WORD_SIZE);
	}

	aiectr_text_append(sensor->name, sizeof(sensor->name), "%s%s%s", found->chip,
			   *found->chip ? " " : "", found->channel);
	if (*found->label)
		aiectr_text_append(sensor->name, sizeof(sensor->name), " (%s)", found->label);
	aiectr_text_clean(sensor->name);
}

static bool matches(const struct candidate *found, const char *wanted)
{
	const char *slash = strchr(wanted, '/');
	char chip[WORD_SIZE];

	snprintf(chip, sizeof(chip), "%.*s", (int)strcspn(wanted, "/"), wanted);
	if (!strcasecmp(wanted, found->label))
		return true;
	return (!strcasecmp(chip, found->chip) || !strcasecmp(chip, found->folder)) &&
	       (!slash || !strcasecmp(slash + 1, found->channel) ||
		!strcasecmp(slash + 1, basename(found->sensor.path)));
}

/* A channel may have several files, which are one sensor. Without a @wanted, any will do. */
static size_t choose(const glob_t *files, const char *wanted, struct aiectr_hwmon *sensor,
		     char *list, size_t size)
{
	size_t count = 0;

	*list = '\0';
	for (size_t i = 0; i < files->gl_pathc; i++) {
		char entry[AIECTR_MESSAGE_SIZE];
		struct candidate found;

		describe(files->gl_pathv[i], &found);
		snprintf(entry, sizeof(entry), "%s/%s = %s", found.folder, found.channel,
			 found.sensor.name);
		if ((wanted && !matches(&found, wanted)) || strstr(list, entry))
			continue;
		aiectr_text_append(list, size, "%s%s", count ? ", " : "", entry);
		*sensor = found.sensor;
		count++;
	}
	return count;
}

/* @wanted is NULL for the folder @name. */
static int search(const char *pattern, const char *wanted, const char *name,
		  struct aiectr_hwmon *sensor)
{
	char list[AIECTR_MESSAGE_SIZE];
	glob_t files = { 0 };
	size_t count;

	glob(pattern, GLOB_BRACE, NULL, &files);
	count = choose(&files, wanted, sensor, list, sizeof(list));
	if (!count)
		choose(&files, NULL, sensor, list, sizeof(list));
	globfree(&files);

	if (count > 1)
		return aiectr_bad_input("'%s' is several sensors; choose one of %s", name, list);
	if (!count)
		return aiectr_bad_input("'%s' is no sensor of power or energy; there %s%s", name,
					*list ? "are " : "is none", list);
	return 0;
}

int aiectr_hwmon_find(const char *class, const char *wanted, struct aiectr_hwmon *sensor)
{
	char pattern[PATH_MAX];
	struct candidate found;
	struct stat status;

	if (!*wanted || stat(wanted, &status)) {
		if (!*wanted || *wanted == '/' || *wanted == '.')
			return aiectr_bad_input("'%s': %s", wanted, strerror(ENOENT));
		snprintf(pattern, sizeof(pattern), "%s/*/" SENSOR_FILES, class);
		return search(pattern, wanted, wanted, sensor);
	}
	if (S_ISDIR(status.st_mode)) {
		snprintf(pattern, sizeof(pattern), "%s/" SENSOR_FILES, wanted);
		return search(pattern, NULL, wanted, sensor);
	}

	/* Volts or degrees would pass for watts. */
	if (!S_ISREG(status.st_mode) ||
	    fnmatch("@(power+([0-9])_@(input|average)|energy+([0-9])_input)", basename(wanted),
		    FNM_EXTMATCH))
		return aiectr_bad_input(
			"%s is no sensor of power or energy; expected a file such as power1_input or energy1_input",
			wanted);
	describe(wanted, &found);
	*sensor = found.sensor;
	return 0;
}
