/* Ctrl-C and its kin are held back and taken as events, so that h5clinic can clean up first. */
#ifndef H5CLINIC_LAUNCH_INTERRUPTS_H
#define H5CLINIC_LAUNCH_INTERRUPTS_H

#include <stdbool.h>

void interrupts_hold(void);

/* Restores the signal mask: in a child before exec, or when there is nothing left to clean up. */
void interrupts_release(void);

/* Sleeps until a child ends, an interrupt comes or the time is up. */
void interrupts_wait(double seconds);

/* The first interrupt's signal, or 0. */
int interrupts_caught(void);

/* Whether that signal came from the terminal, which has sent it to the launcher as well. */
bool interrupts_came_from_terminal(void);

/* If an interrupt was caught, dies of it, so that a calling script stops too. */
void interrupts_pass_on(void);

#endif
