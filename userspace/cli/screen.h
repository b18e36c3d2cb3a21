/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The terminal of 'aiectr top'. */
#ifndef AIECTR_SCREEN_H
#define AIECTR_SCREEN_H

#include "cli.h"

/* Returns false, and changes nothing, if there is no terminal that can move its cursor. */
bool screen_open(void);
void screen_close(void);
/* Puts the terminal back as it was, for the shell. */
void screen_suspend(void);
/* Takes the terminal again. In the background, this stops the process until it is brought forward. */
void screen_resume(void);
void screen_draw(const struct aiectr_top *top);
/* Takes the keys that were typed, and draws again after a resize. Returns false to quit. */
bool screen_take_keys(const struct aiectr_top *top);

#endif /* AIECTR_SCREEN_H */
