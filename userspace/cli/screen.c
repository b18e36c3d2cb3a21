// SPDX-License-Identifier: GPL-2.0-only OR MIT

#include <curses.h>
#include <signal.h>
#include <stdlib.h>
#include <term.h>
#include <unistd.h>

#include "screen.h"

#define CONTROL_L '\f'

/* A style's number is also that of its colour pair. */
static const struct {
	attr_t attributes;
	short colour;
} styles[] = {
	[AIECTR_STYLE_PLAIN] = { A_NORMAL, -1 },
	[AIECTR_STYLE_HEADING] = { A_BOLD, -1 },
	[AIECTR_STYLE_WARNING] = { A_BOLD, COLOR_MAGENTA },
	[AIECTR_STYLE_LOW] = { A_NORMAL, COLOR_CYAN },
	[AIECTR_STYLE_MIDDLE] = { A_NORMAL, COLOR_YELLOW },
	[AIECTR_STYLE_HIGH] = { A_NORMAL, COLOR_GREEN },
};

static SCREEN *screen;
static bool uses_colour;

static bool can_move_cursor(void)
{
	int error;
	bool can;

	if (setupterm(NULL, STDOUT_FILENO, &error) != OK)
		return false;
	can = cursor_address;
	del_curterm(cur_term);
	return can;
}

bool screen_open(void)
{
	const char *no_color = getenv("NO_COLOR");

	if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && can_move_cursor())
		screen = newterm(NULL, stdout, stdin);
	if (!screen)
		return false;
	cbreak();
	noecho();
	nodelay(stdscr, true);
	curs_set(0);
	uses_colour = !(no_color && *no_color) && has_colors() && start_color() == OK &&
		      use_default_colors() == OK;
	for (short style = 1; uses_colour && style < (short)ARRAY_SIZE(styles); style++)
		init_pair(style, styles[style].colour, -1);
	return true;
}

void screen_suspend(void)
{
	/* If Ctrl-Z has stopped a script that runs us, the shell has taken the terminal already. */
	sighandler_t before = signal(SIGTTOU, SIG_IGN);

	if (screen && !isendwin())
		endwin();
	signal(SIGTTOU, before);
}

void screen_resume(void)
{
	if (screen)
		refresh();
}

void screen_close(void)
{
	if (!screen)
		return;
	screen_suspend();
	delscreen(screen);
	screen = NULL;
}

/* After a full line the cursor is on the next already, so the lines are counted here. */
static void draw(void *data, const char *text, enum aiectr_style style)
{
	int *row = data;

	if (!text) {
		move(++*row, 0);
	} else if (*row < LINES) {
		attrset(styles[style].attributes | (uses_colour ? COLOR_PAIR(style) : 0));
		addstr(text);
	}
}

void screen_draw(const struct aiectr_top *top)
{
	int row = 0;

	erase();
	aiectr_top_draw(top, COLS, draw, &row);
	attrset(A_NORMAL);
	if (row < LINES)
		mvaddnstr(LINES - 1, 0, "q quits", COLS);
	refresh();
}

bool screen_take_keys(const struct aiectr_top *top)
{
	for (int key; (key = getch()) != ERR;) {
		if (key == 'q' || key == 'Q')
			return false;
		if (key == KEY_RESIZE || key == CONTROL_L) {
			clear();
			screen_draw(top);
		}
	}
	/* Under nohup, no signal tells that the terminal has gone. */
	return isatty(STDIN_FILENO);
}
