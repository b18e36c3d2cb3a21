// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Plays a CT file on the array model, as the controllers would, and prints the dump:
 *
 *	play-ct json|coalesced|python CT_FILE ASSEMBLY WORKLOAD RUNS ucN[+ZERO]=CYCLE,CYCLE,... ...
 *
 * ASSEMBLY is the top-level file that the assembler was given. As in dtrace, that file is called
 * "default", and a probe that names no instruction of it or of its includes is dropped in silence.
 *
 * A run is one pass of the workload. Each list says in which of its cycles a controller passes its
 * probes, in the order of the file; "-" is never. ZERO is what that controller's timer shows at first.
 * It shares no code with the library's readers, and knows nothing of the metadata.
 */

#include <ctype.h>
#include <search.h>
#include <stdlib.h>

#include "device/workload/workload.h"
#include "model/model.h"

#define MAX_ACTIONS	65536
#define MAX_PROBES	16384
#define MAX_CONTROLLERS 64
#define NEVER		U64_MAX

struct action {
	enum {
		TIME,
		READ,
		WRITE,
		TEXT
	} kind;
	char *text;
	u32 address, value;
};

struct probe {
	char name[128];
	unsigned int controller;
	u64 cycle;
	const struct action *first, *end;
	u32 *results;
};

static struct action actions[MAX_ACTIONS], *next_action = actions;
static struct probe probes[MAX_PROBES], *next_probe = probes;
static char *schedules[MAX_CONTROLLERS];
static u64 zeros[MAX_CONTROLLERS];
/* A tree of the names that a probe can have. */
static void *places;

__attribute__((noreturn)) static void die(const char *what, const char *detail)
{
	fprintf(stderr, "play-ct: %s: %s\n", what, detail);
	exit(2);
}

static int by_name(const void *left, const void *right)
{
	return strcmp(left, right);
}

/* Included files are looked for from the current directory. */
static void read_assembly(const char *path, const char *name, unsigned int *controller)
{
	FILE *file = fopen(path, "r");
	char line[1024], included[256], *place;

	if (!file)
		die(path, strerror(errno));
	for (unsigned int number = 1; fgets(line, sizeof(line), file); number++) {
		if (sscanf(line, " .include %255s", included) == 1)
			read_assembly(included, basename(included), controller);
		if (sscanf(line, " .attach_to_group %u", controller) == 1 ||
		    !isupper((u8)line[strspn(line, " \t")]))
			continue;
		if (asprintf(&place, "jprobe:%s:uc%u:line%u", name, *controller, number) < 0 ||
		    !tsearch(place, &places, by_name))
			die(path, strerror(errno));
	}
	fclose(file);
}

static struct probe *add_probe(unsigned int controller, u64 cycle)
{
	if (next_probe == probes + MAX_PROBES)
		die("too many", "probes");
	*next_probe =
		(struct probe){ .controller = controller, .cycle = cycle, .first = next_action };
	return next_probe++;
}

static void read_header(char *line, u64 pass_cycles)
{
	char file[64], *lines = strstr(line, ":line");
	unsigned int controller;

	if (!strcmp(line, "begin") || !strcmp(line, "end")) {
		snprintf(add_probe(0, *line == 'b' ? 0 : pass_cycles)->name, sizeof(probes->name),
			 "%s", line);
		return;
	}
	if (sscanf(line, "jprobe:%63[a-zA-Z0-9_.]:uc%u", file, &controller) != 2 || !lines ||
	    controller >= MAX_CONTROLLERS)
		die("not a probe", line);
	for (lines += strlen(":line"); lines;) {
		const char *number = strsep(&lines, ","), *cycle;
		char name[sizeof(probes->name)];

		snprintf(name, sizeof(name), "jprobe:%s:uc%u:line%s", file, controller, number);
		if (!tfind(name, &places, by_name))
			continue;
		cycle = strsep(&schedules[controller], ",");
		if (!cycle)
			die("the schedule has no cycle for line", number);
		snprintf(add_probe(controller, *cycle == '-' ? NEVER : strtoull(cycle, NULL, 10))
				 ->name,
			 sizeof(name), "%s", name);
	}
}

static void read_action(const char *line, bool verbatim)
{
	struct action action = { .kind = TEXT };
	char name[64] = "";
	int end = 0;

	if (!verbatim &&
	    sscanf(line, "write_reg(%x, %x)%n", &action.address, &action.value, &end) == 2)
		action.kind = WRITE;
	else if (!verbatim &&
		 sscanf(line, "%63s = read_reg(%x)%n", name, &action.address, &end) == 2)
		action.kind = READ;
	else if (!verbatim && sscanf(line, "%63s = timestamp32()%n", name, &end) == 1)
		action.kind = TIME;
	if ((!verbatim && (!end || line[end])) || next_action == actions + MAX_ACTIONS)
		die("not an action", line);
	action.text = strdup(verbatim ? line : name);
	*next_action++ = action;
}

static void read_script(const char *path, u64 pass_cycles)
{
	FILE *file = fopen(path, "r");
	bool verbatim = false, inside = false;
	char *buffer = NULL;
	size_t size = 0;

	if (!file)
		die(path, strerror(errno));
	while (getline(&buffer, &size, file) > 0) {
		char *line = buffer + strspn(buffer, " ");

		line[strcspn(line, "\n")] = '\0';
		if (*line == '@')
			verbatim = !strcmp(line, "@blockopen");
		else if (verbatim || (inside && *line && !strchr("#}", *line)))
			read_action(line, verbatim);
		else if (*line == '{' || *line == '}')
			inside = *line == '{';
		else if (*line && *line != '#')
			read_header(line, pass_cycles);
		for (struct probe *probe = next_probe;
		     *line == '}' && probe-- > probes && !probe->end;)
			probe->end = next_action;
	}
	free(buffer);
	fclose(file);
}

static int by_cycle(const void *left, const void *right)
{
	const struct probe *a = &probes[*(const int *)left], *b = &probes[*(const int *)right];

	return a->cycle != b->cycle ? (a->cycle > b->cycle) - (a->cycle < b->cycle) : (int)(a - b);
}

static void fire(struct aiectr_model *model, struct probe *probe)
{
	if (!probe->results)
		probe->results = calloc(probe->end - probe->first + 1, sizeof(u32));
	for (const struct action *action = probe->first; action < probe->end; action++) {
		u32 *result = &probe->results[action - probe->first];

		if (action->kind == WRITE)
			aiectr_model_write(model, action->address, action->value);
		else if (action->kind == READ)
			*result = aiectr_model_read(model, action->address);
		else
			*result = model->now + zeros[probe->controller];
	}
	if (model->violations)
		die("model violation", model->violation);
}

static void play(struct aiectr_model *model, u64 begin)
{
	static int order[MAX_PROBES];
	int count = (int)(next_probe - probes);

	for (int i = 0; i < count; i++)
		order[i] = i;
	qsort(order, count, sizeof(*order), by_cycle);
	for (int i = 0; i < count && probes[order[i]].cycle != NEVER; i++) {
		model->now = begin + probes[order[i]].cycle;
		fire(model, &probes[order[i]]);
	}
}

static void print_python(void)
{
	puts("#! /usr/bin/env python3\nimport sys\n\nif __name__ == '__main__':\n  aiectr_model = 1");
	for (const struct probe *probe = probes; probe < next_probe; probe++) {
		for (const struct action *at = probe->first; probe->results && at < probe->end;
		     at++) {
			if (at->kind == TEXT)
				printf("  %s\n", at->text);
			else if (at->kind != WRITE)
				printf("  %s = %u\n", at->text, probe->results[at - probe->first]);
		}
	}
	puts("  sys.exit(0)");
}

static void print_json(void)
{
	printf("{\n  \"model\": {\"aiectr_model\": 1}");
	for (const struct probe *probe = probes; probe < next_probe; probe++) {
		const char *separator = "";

		if (!probe->results)
			continue;
		printf(",\n  \"%s\": {", probe->name);
		for (const struct action *at = probe->first; at < probe->end; at++) {
			if (at->kind != TIME && at->kind != READ)
				continue;
			printf("%s\"%s\": %u", separator, at->text,
			       probe->results[at - probe->first]);
			separator = ", ";
		}
		putchar('}');
	}
	printf("\n}");
}

static void read_schedule(char *text)
{
	char *rest = text;
	unsigned long controller = strncmp(text, "uc", 2) ? MAX_CONTROLLERS :
							    strtoul(text + 2, &rest, 10);

	if (controller >= MAX_CONTROLLERS || !strchr(rest, '='))
		die("not a schedule", text);
	zeros[controller] = *rest == '+' ? strtoull(rest, NULL, 10) : 0;
	schedules[controller] = strchr(rest, '=') + 1;
}

int main(int argc, char **argv)
{
	static struct aiectr_workload_file file;
	static struct aiectr_model *model;
	unsigned long runs;

	if (argc < 7)
		die("usage",
		    "play-ct json|coalesced|python CT_FILE ASSEMBLY WORKLOAD RUNS ucN[+ZERO]=CYCLE,... ...");
	if (aiectr_workload_load(argv[4], &file))
		die("workload", aiectr_error_message());
	runs = strtoul(argv[5], NULL, 10);
	for (int i = 6; i < argc; i++)
		read_schedule(argv[i]);
	read_assembly(argv[3], "default", &(unsigned int){ 0 });
	read_script(argv[2], file.pass_cycles);
	model = calloc(1, aiectr_model_size_for(file.workload, file.board));
	if (!model)
		die("model", strerror(errno));
	aiectr_model_init(model, file.workload, file.board);

	for (unsigned long run = 0; run < runs; run++) {
		play(model, run * file.pass_cycles);
		if (*argv[1] == 'c')
			printf("%s\"dtrace_dump_ctx_0_run_%lu_0\": ", run ? ",\n" : "{\n", run + 1);
		(*argv[1] == 'p' ? print_python : print_json)();
	}
	fputs(*argv[1] == 'c' ? "\n}\n" : *argv[1] == 'j' ? "\n" : "", stdout);
	free(model);
	return 0;
}
