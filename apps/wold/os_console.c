/* The terminal, and the signals that ask the process to end. */
#ifndef _WIN32
#define _GNU_SOURCE
#endif

#include "os.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_int stop_signal;
static _Atomic(const char *) stop_line;

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static BOOL WINAPI note_stop(DWORD event)
{
    const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    const bool is_first = is_key && atomic_exchange(&stop_signal, SIGINT) == 0;
    const char *line = atomic_load(&stop_line);
    if (is_first && line)
        fputs(line, stderr);
    return is_first;
}

void os_pass_on_stop_signal(void)
{
}

void os_catch_stop_signals(void)
{
    SetConsoleCtrlHandler(note_stop, TRUE);
}

uint32_t os_terminal_columns(void)
{
    CONSOLE_SCREEN_BUFFER_INFO console;
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &console))
        return 0;
    return (uint32_t)(console.srWindow.Right - console.srWindow.Left + 1);
}

#else

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* `timeout` signals a process and then its group, which is one request and not two. */
#define ECHO_MS 100

static void announce_stop(void)
{
    const int error = errno;
    const char *line = atomic_load(&stop_line);
    if (line && write(STDERR_FILENO, line, strlen(line)) < 0)
        errno = error;
}

static void note_stop(int number)
{
    static atomic_llong first_ms;
    const long long now_ms = (long long)(os_seconds() * 1000) + 1;
    long long earlier_ms = 0;
    if (atomic_compare_exchange_strong(&first_ms, &earlier_ms, now_ms)) {
        announce_stop();
        atomic_store(&stop_signal, number);
    } else if (now_ms - earlier_ms > ECHO_MS && number != SIGHUP) {
        /* A hang-up comes from both the shell and the system, and asks for no haste. */
        signal(number, SIG_DFL);
        raise(number);
    }
}

void os_catch_stop_signals(void)
{
    struct sigaction action = {.sa_handler = note_stop, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* as by nohup */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void os_pass_on_stop_signal(void)
{
    if (!os_stop_signal())
        return;
    fflush(stdout);
    signal(os_stop_signal(), SIG_DFL);
    raise(os_stop_signal());
}

uint32_t os_terminal_columns(void)
{
    const char *kind = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (kind && strcmp(kind, "dumb") == 0))
        return 0;
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

#endif

void os_announce_stop(const char *line)
{
    atomic_store(&stop_line, line);
}

int os_stop_signal(void)
{
    return atomic_load(&stop_signal);
}

void os_let_signals_end_process(void)
{
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
}
