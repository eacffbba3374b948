/* Other programs, and whether they still run. */
#ifndef _WIN32
#define _GNU_SOURCE
#endif

#include "os.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SAID_BYTES 65536

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE pipe_end, process_handle;

unsigned long os_process_id(void)
{
    return GetCurrentProcessId();
}

bool os_process_exists(unsigned long id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
    if (!process)
        return GetLastError() != ERROR_INVALID_PARAMETER;
    const bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return !has_ended;
}

/* Backslashes are doubled before a quote, which is how a C program's start-up reads them. */
static char *append_quoted(char *end, const char *word)
{
    *end++ = '"';
    for (size_t backslashes = 0;; word++) {
        if (*word == '"' || !*word) {
            backslashes += *word != 0;
            end = (char *)memset(end, '\\', backslashes) + backslashes;
        }
        if (!*word)
            break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *end++ = *word;
    }
    *end++ = '"';
    *end++ = ' ';
    return end;
}

static wchar_t *command_line_of(const char *const *arguments)
{
    size_t size = 1;
    for (size_t i = 0; arguments[i]; i++)
        size += 2 * strlen(arguments[i]) + 3;
    char *line = calloc(size, 1), *end = line;
    for (size_t i = 0; line && arguments[i]; i++)
        end = append_quoted(end, arguments[i]);
    wchar_t *wide = line ? os_widen(line) : NULL;
    free(line);
    return wide;
}

int os_run(const char *const *arguments, const char *output_path)
{
    wchar_t *line = command_line_of(arguments), *path = os_widen(output_path);
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE output = path ? CreateFileW(path, GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, 0, NULL)
                         : INVALID_HANDLE_VALUE;
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = output,
                          .hStdError = output};
    PROCESS_INFORMATION child;
    DWORD status = (DWORD)-1;
    if (line && output != INVALID_HANDLE_VALUE &&
        CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    if (output != INVALID_HANDLE_VALUE)
        CloseHandle(output);
    free(path);
    free(line);
    return (int)status;
}

static bool open_pipe(pipe_end *reading, pipe_end *writing)
{
    return CreatePipe(reading, writing, NULL, 1 << 20);
}

static void close_end(pipe_end end)
{
    CloseHandle(end);
}

/* 0 once the pipe has ended. */
static size_t read_some(pipe_end end, void *bytes, size_t room)
{
    DWORD count = 0;
    while (ReadFile(end, bytes, (DWORD)room, &count, NULL) && count == 0)
        continue;
    return count;
}

static bool write_all(pipe_end end, const char *bytes, size_t size)
{
    DWORD count = 0;
    for (; size > 0; bytes += count, size -= count)
        if (!WriteFile(end, bytes, size < 1 << 30 ? (DWORD)size : 1 << 30, &count, NULL))
            return false;
    return true;
}

/* The list keeps the child from inheriting any other handle. */
static bool spawn(const char *const *arguments, pipe_end input, pipe_end output,
                  process_handle *process)
{
    HANDLE inherited[] = {input, output};
    SIZE_T list_bytes = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &list_bytes);
    LPPROC_THREAD_ATTRIBUTE_LIST list = malloc(list_bytes);
    const bool has_list = list && InitializeProcThreadAttributeList(list, 1, 0, &list_bytes);
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = input,
                                            .hStdOutput = output,
                                            .hStdError = output},
                            .lpAttributeList = list};
    const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW;
    wchar_t *line = command_line_of(arguments);
    PROCESS_INFORMATION child;
    const bool has_started =
        has_list && line && SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                                  sizeof inherited, NULL, NULL) &&
        CreateProcessW(NULL, line, NULL, NULL, TRUE, flags, NULL, NULL, &start.StartupInfo, &child);
    if (has_started) {
        CloseHandle(child.hThread);
        *process = child.hProcess;
    }
    if (has_list)
        DeleteProcThreadAttributeList(list);
    free(list);
    free(line);
    return has_started;
}

static int wait_for(process_handle process)
{
    DWORD status = 1;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return status > INT32_MAX ? INT32_MAX : (int)status;
}

#else

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __linux__
extern char **environ;
#endif

typedef int pipe_end;
typedef pid_t process_handle;

unsigned long os_process_id(void)
{
    return (unsigned long)getpid();
}

bool os_process_exists(unsigned long id)
{
    return id == 0 || id > INT32_MAX || kill((pid_t)id, 0) == 0 || errno != ESRCH;
}

int os_run(const char *const *arguments, const char *output_path)
{
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return -1;
    pid_t child = 0;
    const bool has_started =
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_path,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) == 0 &&
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    while (has_started && waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return has_started && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* A child that held the writing end of another's pipe would keep that one's input from ending. */
static bool open_pipe(pipe_end *reading, pipe_end *writing)
{
    int ends[2];
#ifdef __linux__
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
#else
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
#endif
    *reading = ends[0];
    *writing = ends[1];
    return true;
}

static void close_end(pipe_end end)
{
    close(end);
}

/* 0 once the pipe has ended. */
static size_t read_some(pipe_end end, void *bytes, size_t room)
{
    ssize_t count;
    do
        count = read(end, bytes, room);
    while (count < 0 && errno == EINTR);
    return count > 0 ? (size_t)count : 0;
}

/* SIGPIPE is held back and taken here, so that it still does its work for standard output. */
static bool write_all(pipe_end end, const char *bytes, size_t size)
{
    sigset_t broken_pipe, earlier, pending;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &earlier);
    while (size > 0) {
        const ssize_t count = write(end, bytes, size);
        if (count < 0 && errno != EINTR)
            break;
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        }
    }
    int taken;
    if (size > 0 && sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE))
        sigwait(&broken_pipe, &taken);
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    return size == 0;
}

/* The terminal signals a group of processes, so the child gets one of its own. */
static bool spawn(const char *const *arguments, pipe_end input, pipe_end output,
                  process_handle *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return false;
    const bool has_attributes = posix_spawnattr_init(&attributes) == 0;
    const bool has_started =
        has_attributes && posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO) == 0 &&
        posix_spawnp(process, arguments[0], &actions, &attributes, (char *const *)arguments,
                     environ) == 0;
    if (has_attributes)
        posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return has_started;
}

/* Where SIGCHLD is ignored the status is lost, and counts as 0. */
static int wait_for(process_handle process)
{
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

#endif

struct os_child {
    process_handle process;
    pipe_end input, output;
    os_thread *listener;
    char *said;
};

/* What it says is kept in memory, because it may be that the disk is full. */
static void listen_to_child(void *user)
{
    os_child *child = user;
    char bytes[4096];
    for (size_t kept = 0, count; (count = read_some(child->output, bytes, sizeof bytes)) > 0;) {
        count = count < MAX_SAID_BYTES - kept ? count : MAX_SAID_BYTES - kept;
        memcpy(child->said + kept, bytes, count);
        kept += count;
    }
}

static bool connect_and_spawn(os_child *child, const char *const *arguments)
{
    pipe_end its_input, its_output;
    if (!open_pipe(&its_input, &child->input))
        return false;
    bool has_started = false;
    if (open_pipe(&child->output, &its_output)) {
        child->listener = os_start_thread(listen_to_child, child);
        has_started = child->listener && spawn(arguments, its_input, its_output, &child->process);
        close_end(its_output);
        if (!has_started) {
            os_join_thread(child->listener);
            close_end(child->output);
        }
    }
    close_end(its_input);
    if (!has_started)
        close_end(child->input);
    return has_started;
}

os_child *os_start_child(const char *const *arguments)
{
    os_child *child = calloc(1, sizeof *child);
    if (!child)
        return NULL;
    child->said = calloc(MAX_SAID_BYTES + 1, 1);
    if (child->said && connect_and_spawn(child, arguments))
        return child;
    free(child->said);
    free(child);
    return NULL;
}

bool os_write_to_child(os_child *child, const void *bytes, size_t size)
{
    return write_all(child->input, bytes, size);
}

int os_finish_child(os_child *child, char **said)
{
    close_end(child->input);
    const int status = wait_for(child->process);
    os_join_thread(child->listener);
    close_end(child->output);
    *said = child->said;
    free(child);
    return status;
}
