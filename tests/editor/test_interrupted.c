/* A save in a traced child, which is killed or finds the disk full at each system call in turn. */
#define _GNU_SOURCE

#include "painted.h"

#if defined(__linux__) && defined(__x86_64__)

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hash.h"
#include "os.h"

#define SCENE "world/w.json"
#define AUTOSAVE "world/w.autosave.json"
#define NOT_TRACED 77

typedef enum mishap {
    KILLED,
    DISK_FILLS,    /* and stays full */
    ONE_CALL_FAILS /* with an I/O error, whichever call it is */
} mishap;

typedef struct trial {
    mishap kind;
    bool autosaves;
    int at; /* which of the calls that it could strike */
    bool has_struck, reports_success;
    int renames, unsynced_renames;
    bool is_unsynced; /* something was written or renamed since the last fsync */
} trial;

static bool takes_space(const struct user_regs_struct *call)
{
    const long number = (long)call->orig_rax;
    return number == SYS_write || number == SYS_fsync || number == SYS_rename ||
           number == SYS_link || (number == SYS_openat && (call->rdx & O_CREAT));
}

static bool could_strike(const trial *t, const struct user_regs_struct *call)
{
    const long number = (long)call->orig_rax;
    if (t->kind == DISK_FILLS)
        return takes_space(call);
    if (t->kind == ONE_CALL_FAILS)
        return takes_space(call) || number == SYS_read || number == SYS_openat ||
               number == SYS_getdents64 || number == SYS_unlink || number == SYS_newfstatat;
    return number != SYS_mmap && number != SYS_munmap && number != SYS_brk &&
           number != SYS_madvise && number != SYS_exit_group;
}

/* Against a power cut, which cannot be staged: nothing may be renamed or removed before what went
 * before it has reached the disk. */
static void note_order(trial *t, long number)
{
    if (number == SYS_rename || number == SYS_unlink)
        t->unsynced_renames += t->is_unsynced;
    t->renames += number == SYS_rename;
    if (number == SYS_write || number == SYS_rename || number == SYS_fsync)
        t->is_unsynced = number != SYS_fsync;
}

static bool run_to_next_stop(pid_t child, int *how)
{
    assert_int_equal(ptrace(PTRACE_SYSCALL, child, NULL, NULL), 0);
    assert_int_equal(waitpid(child, how, 0), child);
    assert_true(WIFEXITED(*how) || WSTOPSIG(*how) == SIGTRAP);
    return WIFSTOPPED(*how);
}

static void fail_call(pid_t child, struct user_regs_struct call, int error, int *how)
{
    call.orig_rax = SYS_getpid;
    assert_int_equal(ptrace(PTRACE_SETREGS, child, NULL, &call), 0);
    assert_true(run_to_next_stop(child, how));
    assert_int_equal(ptrace(PTRACE_GETREGS, child, NULL, &call), 0);
    call.rax = (unsigned long long)-error;
    assert_int_equal(ptrace(PTRACE_SETREGS, child, NULL, &call), 0);
}

static void follow(pid_t child, trial *t)
{
    int how = 0, count = 0;
    assert_int_equal(waitpid(child, &how, 0), child);
    if (WIFEXITED(how))
        skip();
    while (run_to_next_stop(child, &how)) {
        struct user_regs_struct call;
        assert_int_equal(ptrace(PTRACE_GETREGS, child, NULL, &call), 0);
        const bool strikes = could_strike(t, &call) &&
                             (count++ == t->at || (t->has_struck && t->kind == DISK_FILLS));
        t->has_struck |= strikes;
        if (strikes && t->kind == KILLED) {
            assert_int_equal(kill(child, SIGKILL), 0);
            assert_int_equal(waitpid(child, &how, 0), child);
            return;
        }
        note_order(t, (long)call.orig_rax);
        if (strikes)
            fail_call(child, call, t->kind == DISK_FILLS ? ENOSPC : EIO, &how);
        else if (!run_to_next_stop(child, &how))
            break;
    }
    assert_in_range(WEXITSTATUS(how), 0, 1);
    t->reports_success = WEXITSTATUS(how) == 0;
}

static void save_in_child(document *doc, trial *t)
{
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) {
        follow(child, t);
        return;
    }
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0 || kill(getpid(), SIGSTOP) != 0)
        _exit(NOT_TRACED);
    if (t->autosaves ? document_autosave(doc) : document_save(doc, false) == SAVE_DONE)
        _exit(0);
    const bool tells_why = t->kind == DISK_FILLS ? strstr(document_problem(doc), strerror(ENOSPC))
                                                 : strchr(document_problem(doc), ' ');
    _exit(tells_why && document_is_changed(doc) ? 1 : 2);
}

/* Files are replaced and never written in place, so links keep what the folder held. */
static bool link_entry(void *user, const char *name)
{
    const char *const *folders = user;
    char from[256], to[256];
    snprintf(from, sizeof from, "%s/%s", folders[0], name);
    snprintf(to, sizeof to, "%s/%s", folders[1], name);
    return link(scratch_path(from), scratch_path(to)) == 0;
}

static void mirror(const char *from, const char *to)
{
    const char *folders[] = {from, to};
    os_remove_folder(scratch_path(to));
    assert_true(os_make_folders(scratch_path(to)));
    assert_true(os_list_folder(scratch_path(from), link_entry, (void *)folders));
}

/* As the library has it, which knows nothing of the editor. */
static void assert_opens(const char *name)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.path = scratch_path(name);
    wold_scene_file *file = NULL;
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_OK);
    wold_scene_file_close(file);
}

static bool add_to_sum(void *user, const char *name)
{
    char inside[256];
    snprintf(inside, sizeof inside, "world/%s", name);
    size_t size = 0;
    uint8_t *bytes = whole_file(scratch_path(inside), &size);
    /* A temporary file is named after its process. */
    const uint64_t named = hash_bytes(HASH_START, name, *name == '.' ? 0 : strlen(name));
    *(uint64_t *)user += hash_bytes(named, bytes, size);
    free(bytes);
    return true;
}

static uint64_t sum_of_outcome(const trial *t)
{
    uint64_t sum = t->reports_success;
    assert_true(os_list_folder(scratch_path("world"), add_to_sum, &sum));
    return sum;
}

typedef struct worlds {
    uint64_t saved, autosaved, newest;
} worlds;

/* Returns whether the newest world is on disk. */
static bool judge(const trial *t, const worlds *digests)
{
    assert_opens(SCENE);
    document *doc = bench_open(SCENE);
    const uint64_t saved = document_digest(doc);
    const bool has_autosave = document_has_autosave(doc);
    if (has_autosave)
        assert_edited(doc, document_recover_autosave(doc));
    const uint64_t written = t->autosaves ? document_digest(doc) : saved;
    const bool is_new = written == digests->newest;
    if (t->autosaves || !is_new)
        assert_int_equal(saved, digests->saved);
    if (!is_new)
        assert_int_equal(document_digest(doc), digests->autosaved);
    if (t->kind != KILLED)
        assert_int_equal(is_new, t->reports_success);
    if (t->kind == DISK_FILLS && !is_new)
        assert_int_equal(count_folder_entries(scratch_path("world")), 6);

    assert_edited(doc, document_save(doc, false) == SAVE_DONE);
    assert_int_equal(count_folder_entries(scratch_path("world")), 3);
    document_close(doc);
    return is_new;
}

static void strike_everywhere(mishap kind, bool autosaves)
{
    os_remove_folder(scratch_path("world"));
    document *doc = painted_open_new(SCENE);
    worlds digests;
    painted_dab(doc, 1, 1, 1, true);
    assert_edited(doc, document_save(doc, false) == SAVE_DONE);
    digests.saved = document_digest(doc);
    painted_dab(doc, 1, 1, 2, true);
    assert_edited(doc, document_autosave(doc));
    digests.autosaved = document_digest(doc);
    painted_dab(doc, 1, 1, 3, true);
    painted_set(doc, "/objects/0/id", "5");
    digests.newest = document_digest(doc);
    mirror("world", "before");

    int outcomes[2] = {0};
    uint64_t judged_sum = 0;
    bool is_new = false;
    trial t;
    do {
        t = (trial){.kind = kind, .autosaves = autosaves, .at = outcomes[0] + outcomes[1]};
        mirror("before", "world");
        save_in_child(doc, &t);
        const uint64_t sum = sum_of_outcome(&t);
        if (sum != judged_sum) /* most calls only read */
            is_new = judge(&t, &digests);
        judged_sum = sum;
        outcomes[is_new]++;
    } while (t.has_struck);
    print_message("%d left the old world, and %d the new\n", outcomes[0], outcomes[1] - 1);
    assert_true(outcomes[0] > 0 && outcomes[1] > 1 && t.reports_success);
    assert_int_equal(t.renames, 3);
    assert_int_equal(t.unsynced_renames, 0);
    document_close(doc);
}

static void a_killed_save_leaves_a_whole_world(void **state)
{
    (void)state;
    strike_everywhere(KILLED, false);
    strike_everywhere(KILLED, true);
}

static void a_full_disk_leaves_a_whole_world(void **state)
{
    (void)state;
    strike_everywhere(DISK_FILLS, false);
    strike_everywhere(DISK_FILLS, true);
}

static void a_failing_disk_leaves_a_whole_world(void **state)
{
    (void)state;
    strike_everywhere(ONE_CALL_FAILS, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_killed_save_leaves_a_whole_world),
        cmocka_unit_test(a_full_disk_leaves_a_whole_world),
        cmocka_unit_test(a_failing_disk_leaves_a_whole_world),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}

#else

int main(void)
{
    return 77; /* skipped */
}

#endif
