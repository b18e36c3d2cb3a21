// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The kinds of file that users have: how each begins, and what reads it. */

#include <fcntl.h>
#include <regex.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "file_kinds.h"

#define TEXT_BYTES    16384
#define MAGIC_BYTES   20
#define TEXT_CONTROLS "\t\n\f\r\033"
#define UTF_16_MARK   "^(fffe|feff)"

#define KEY(names)   "\"(" names ")\"[[:space:]]*:"
#define LINE(text)   "^[ \t]*(" text ")"
#define HEX(count)   "[0-9a-f]{" #count "}"
#define WORDS(first) "\\`[[:space:]]*(0x)?" first "[[:space:]]+(0x)?" HEX(8) "[[:space:]]"
#define ELF	     "^7f454c46"

#define IMPORT "which 'aiectr import' reads", "'aiectr import'"
#define CORE   "which 'aiectr pcs' reads", "'aiectr pcs'"
#define CONTROL                                      \
	"which 'aiectr estimate' and --static read", \
		"'aiectr estimate' 'aiectr dtrace' --static --design"
#define BESIDE "which is read with the control code: give 'aiectr estimate' its folder", ""
#define OURS   "which nothing reads back: keep a recording with --record instead", "", .writer = ""

/**
 * struct file_kind - a row of the table; the first that matches a file is its kind
 * @name: as in "FILE is a recording"
 * @advice: the rest of that sentence
 * @readers: the commands and options that take it
 * @writer: the one command whose output may replace it; empty for any, and NULL for none
 * @magic: a regular expression for the first MAGIC_BYTES, in hex
 * @text: or else one for the first TEXT_BYTES
 */
static const struct file_kind {
	const char *name;
	const char *advice;
	const char *readers;
	const char *writer;
	const char *magic;
	const char *text;
} kinds[] = {
	{ "a recording", "which 'aiectr report', 'diff' and 'check' read",
	  "'aiectr report' 'aiectr diff' 'aiectr check' --baseline", .magic = "^894149454354520a" },
	{ "a core's program", CORE, .magic = ELF HEX(28) "0801" },
	/* AMD's assembler has OS ABI numbers from 0x40 on. */
	{ "control code in an ELF file", CONTROL " 'aiectr run --design'",
	  .magic = ELF HEX(6) "[4-6]" },
	{ "a program or library for the host", "which 'aiectr run -- PROGRAM' measures", "",
	  .magic = ELF HEX(32) },
	{ "an xclbin", "which --design and --aie-config read; the others need its build folder",
	  "--aie-config 'aiectr run --design'", .magic = "^78636c62696e3200" },
	/* A packet's header, and then the frame that starts a trace. */
	{ "a raw event trace in binary",
	  "which 'aiectr import' reads as hex words: convert it with 'od -An -v -tx4 -w4'", "",
	  .magic = "^[01][0-9a-f][0-3]0" HEX(2) "[08][0-4]" HEX(6) "f[04]" },
	{ "control code", CONTROL, .magic = "^(0001|0100)0[1-9]0[3-9a-f]" },
	{ "control code in the obsolete IPU format",
	  "which aiectr does not read: build the design with a later mlir-aie", "",
	  .magic = "^1100000005040001", .text = "\\`[[:space:]]*00000011[[:space:]]+01000405" },
	{ "a compressed file", "which must be unpacked with gunzip, unxz, unzstd or unzip", "",
	  .magic = "^(1f8b08|fd377a585a00|28b52ffd|504b0304)" },

	{ "a report in HTML", OURS, .text = "\\`<!DOCTYPE html>" },
	/* Ours begins as a report does. */
	{ "a PC file", "which --pc-metadata reads", "--pc-metadata", .writer = "pcs",
	  .text = KEY("compute_io_bound") },
	{ "a report in JSON", OURS, .text = "\\`\\{[[:space:]]*" KEY("schema") },
	{ "a report for Perfetto", OURS, .text = "\"name\":\"AI Engine array" },
	{ "an event trace", "which 'aiectr import' reads", "'aiectr import' --device",
	  .text = KEY("traceEvents|ph") },
	{ "a dtrace dump", IMPORT,
	  .text = KEY("dtrace_dump[^\"]*|jprobe:[^\"]*|ts_start") "|" LINE("ts_[a-z0-9]+ = [0-9]") },
	{ "a CT file", "which 'aiectr import DUMP --ct' reads", "--ct", .writer = "dtrace",
	  .text = LINE("jprobe:|ts_start = timestamp32") },
	{ "a list of timer records", IMPORT, .text = KEY("record_timer_ts") },
	{ "a list of layer names", "which 'aiectr import --layer-names' reads", "--layer-names",
	  .text = KEY("op_type") "|\\`(mark|id|layer)[,;]name" },
	{ "a workload", "which 'aiectr run --device model:FILE' plays", "--device",
	  .text = KEY("programs") },
	{ "an aie_kernel.json", CONTROL, .writer = "estimate", .text = KEY("tensors") },
	{ "a description of the array", "which --aie-config reads", "--aie-config",
	  .text = KEY("driver_config") },
	{ "a list of a design's buffers", BESIDE, .text = KEY("external_buffers") },
	{ "a description of control packets", BESIDE, .text = KEY("ctrl_pkt_patch_info") },
	{ "VE2 assembly", "which 'aiectr estimate', 'aiectr dtrace' and --static read",
	  "'aiectr estimate' 'aiectr dtrace' --static --design",
	  .text = LINE("START_JOB|\\.attach_to_group|\\.include") "[ \t]" },
	/* A transaction's first word has the array's rows in its high byte; a trace's has a column. */
	{ "control code", CONTROL, .text = WORDS("0[3-9a-f]0[1-9](0100|0001)") },
	{ "a raw event trace", IMPORT, .text = WORDS("[08][0-4]" HEX(2) "[0-3]0[01][0-9a-f]") },
	{ "a core's listing", CORE,
	  .text = LINE("[0-9a-f]{8} <.+>:|\\.text_segment[ \t]|\\.label[ \t]") },
	{ "MLIR source", "which must be compiled: give its build folder", "",
	  .text = "aie\\.device ?\\(" },
	{ "a metric set", "which --metric reads", "--metric 'aiectr list'",
	  .text = LINE("\\[set]") },
	{ "an xrt.ini", "which --ini reads", "--ini",
	  .text = LINE("\\[(Debug|Runtime|AIE_[a-z]+_settings)]") },
	{ "the output of AMD's aie_profile", "which aiectr does not read: measure with 'aiectr run'",
	  "", .text = LINE("METRIC_SETS|timestamp, ?column, ?row") },
};

static bool matches(const char *pattern, const char *text)
{
	regex_t regex;
	bool found;

	if (!pattern || regcomp(&regex, pattern, REG_EXTENDED | REG_ICASE | REG_NEWLINE | REG_NOSUB))
		return false;
	found = !regexec(&regex, text, 0, NULL, 0);
	regfree(&regex);
	return found;
}

/* Only a regular file is looked at, since a pipe cannot be read twice. */
static const struct file_kind *kind_of(const char *path, bool *is_binary)
{
	char text[TEXT_BYTES + 1], magic[2 * MAGIC_BYTES + 1] = "", *end = text;
	struct stat status;
	ssize_t size;
	int fd;

	if (stat(path, &status) || !S_ISREG(status.st_mode))
		return NULL;
	fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0)
		return NULL;
	size = read(fd, text, TEXT_BYTES);
	close(fd);

	for (ssize_t i = 0; i < size; i++) {
		unsigned char byte = text[i];

		if (i < MAGIC_BYTES)
			snprintf(magic + 2 * i, 3, "%02x", byte);
		*is_binary |= !byte || (byte < ' ' && !strchr(TEXT_CONTROLS, byte));
		/* Keeping only ASCII drops a byte-order mark, and the zeros of UTF-16. */
		if (byte && byte < 0x80)
			*end++ = (char)byte;
	}
	*end = '\0';
	*is_binary &= !matches(UTF_16_MARK, magic);
	for (const struct file_kind *kind = kinds; kind < kinds + ARRAY_SIZE(kinds); kind++) {
		if (matches(kind->magic, magic) || matches(kind->text, text))
			return kind;
	}
	return NULL;
}

bool is_wrong_kind(const char *path, const char *use, char *message, size_t size)
{
	const struct file_kind *kind = kind_of(path, &(bool){ false });

	if (!kind || strstr(kind->readers, use))
		return false;
	snprintf(message, size, "%s cannot read %s: it is %s, %s", use, path, kind->name,
		 kind->advice);
	return true;
}

const char *protected_kind(const char *path, const char *command)
{
	bool is_binary = false;
	const struct file_kind *kind = kind_of(path, &is_binary);

	/* All that the commands write is text. */
	if (!kind || (kind->writer && (!*kind->writer || !strcmp(kind->writer, command))))
		return is_binary ? "a binary file" : NULL;
	return kind->name;
}
