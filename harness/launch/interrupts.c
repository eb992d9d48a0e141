#include "launch/interrupts.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

static bool is_holding;
static sigset_t held, earlier_mask;
static siginfo_t caught;

void interrupts_hold(void)
{
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    if (is_holding)
        return;
    sigemptyset(&held);
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 &&
            action.sa_handler != SIG_IGN) /* nohup */
            sigaddset(&held, interrupts[i]);
    }
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no exit status to collect */
    sigaddset(&held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &held, &earlier_mask);
    is_holding = true;
}

void interrupts_release(void)
{
    if (is_holding)
        sigprocmask(SIG_SETMASK, &earlier_mask, NULL);
    is_holding = false;
}

static int take_signal(double seconds)
{
    time_t whole = (time_t)seconds;
    struct timespec limit = {whole, (long)((seconds - (double)whole) * 1e9)};
    siginfo_t signal;
    int number = sigtimedwait(&held, &signal, &limit);
    if (number > 0 && number != SIGCHLD && !caught.si_signo)
        caught = signal;
    return number;
}

void interrupts_wait(double seconds)
{
    take_signal(seconds);
}

int interrupts_caught(void)
{
    while (is_holding && take_signal(0) > 0)
        continue;
    return caught.si_signo;
}

bool interrupts_came_from_terminal(void)
{
    return caught.si_code == SI_KERNEL;
}

void interrupts_pass_on(void)
{
    fflush(NULL);
    int number = interrupts_caught();
    interrupts_release();
    if (number)
        raise(number);
}
