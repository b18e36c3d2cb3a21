// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* A bad path must show before the measurement, and a run that fails to start must lose nothing. */

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"
#include "output.h"

static int output_failure(const struct output *output, int status)
{
	return fail(status, "%s: %s", output->path, strerror(errno));
}

int output_open(struct output *output, const char *path)
{
	int fd;

	*output = (struct output){ .stream = stdout };
	if (!path || !strcmp(path, "-"))
		return 0;

	output->path = path;
	fd = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
	output->created = fd >= 0;
	if (fd < 0 && errno == EEXIST)
		fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
	output->stream = fd < 0 ? NULL : fdopen(fd, "w");
	return output->stream ? 0 : output_failure(output, STATUS_BAD_INPUT);
}

int output_begin(struct output *output)
{
	output->begun = true;
	/* EINVAL is a pipe or a device, which has nothing to cut. */
	if (output->path && ftruncate(fileno(output->stream), 0) && errno != EINVAL)
		return output_failure(output, STATUS_CANNOT_MEASURE);
	return 0;
}

int output_close(struct output *output)
{
	if (output->created && !output->begun)
		unlink(output->path);
	if (output->path && output->stream && fclose(output->stream))
		return output_failure(output, STATUS_CANNOT_MEASURE);
	return 0;
}

bool output_is_stderr(const struct output *output)
{
	struct stat ours, errors;

	return !fstat(fileno(output->stream), &ours) && !fstat(STDERR_FILENO, &errors) &&
	       ours.st_dev == errors.st_dev && ours.st_ino == errors.st_ino;
}
