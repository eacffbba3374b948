#include "shader_watch.h"

#include <stdlib.h>

#include <wold/debug.h>

#include "text.h"
#include "watch.h"
#include "worker.h"

typedef struct shader {
    const char *name;
    char *path;
    watch sources; /* its own file, then all that it includes */
    bool is_stale;
    uint32_t *spirv; /* compiled, and not yet in use */
    size_t spirv_bytes;
} shader;

struct shader_watch {
    const char *folder;
    notices *notices;
    char *scratch_folder, *spirv_path, *messages_path;
    worker worker;
    atomic_bool is_ending;
    double next_look_s;
    bool is_ready; /* all that changed has compiled */
    uint32_t count;
    shader shaders[];
};

/* As glslc does: beside the including file, or else under the root. */
static char *find_include(const char *root, const char *includer, const char *name, int length)
{
    char *path =
        text_format("%.*s%.*s", (int)(os_file_name(includer) - includer), includer, length, name);
    if (path && os_is_file(path))
        return path;
    free(path);
    return text_format("%s/%.*s", root, length, name);
}

static char *read_text(const char *path)
{
    size_t size = 0;
    char *text = os_read_file(path, &size);
    if (text)
        text[size] = 0;
    return text;
}

/* The limit ends a file that includes itself by ever longer paths. */
static void list_sources(const char *root, shader *s)
{
    static const char directive[] = "#include \"";
    enum {
        MAX_SOURCES = 1000
    };
    watch found = {0};
    watch_add(&found, s->path, &s->sources);
    for (size_t i = 0; i < found.count && i < MAX_SOURCES; i++) {
        const char *includer = found.files[i].path;
        char *text = read_text(includer);
        for (const char *at = text; at && (at = strstr(at, directive));) {
            at += strlen(directive);
            char *path = find_include(root, includer, at, (int)strcspn(at, "\"\n"));
            if (path)
                watch_add(&found, path, &s->sources);
            free(path);
        }
        free(text);
    }
    watch_free(&s->sources);
    s->sources = found;
}

/* With the options of cmake/Shaders.cmake. */
static bool compile(shader_watch *all, shader *s)
{
    const char *const arguments[] = {
        "glslc", "--target-env=vulkan1.3", "-O",    "-Werror", "-I", all->folder,
        "-o",    all->spirv_path,          s->path, NULL};
    const int exit_status = os_run(arguments, all->messages_path);
    free(s->spirv);
    s->spirv = exit_status == 0 ? os_read_file(all->spirv_path, &s->spirv_bytes) : NULL;
    if (s->spirv)
        return true;
    char *said = exit_status > 0 ? read_text(all->messages_path) : NULL;
    for (size_t length = said ? strlen(said) : 0; length && said[length - 1] == '\n';)
        said[--length] = 0;
    notices_clear_error(all->notices);
    notices_fail(all->notices, s->name,
                 said && *said ? said : "glslc could not be run; is it in the PATH?");
    free(said);
    return false;
}

/* Shaders that share a changed struct must be replaced together, so one failure holds all back. */
static void look(void *data)
{
    shader_watch *all = data;
    bool has_changed = false;
    for (shader *s = all->shaders; s < all->shaders + all->count; s++) {
        if (watch_poll(&s->sources)) {
            list_sources(all->folder, s);
            has_changed = s->is_stale = true;
        }
    }
    all->is_ready = has_changed;
    for (shader *s = all->shaders; all->is_ready && s < all->shaders + all->count; s++) {
        s->is_stale = s->is_stale && (all->is_ending || !compile(all, s));
        all->is_ready = !s->is_stale;
    }
}

static status list_shaders(shader_watch *all)
{
    for (uint32_t i = 0; i < all->count; i++) {
        shader *s = &all->shaders[i];
        s->name = wold_shader_path(i);
        /* glslc would take a leading dash for an option. */
        s->path = text_format("%s%s/%s", *all->folder == '-' ? "./" : "", all->folder, s->name);
        if (!s->path)
            return OUT_OF_MEMORY();
        if (!os_is_file(s->path))
            return FAIL(STATUS_BAD_INPUT,
                        "--watch-shaders needs Wold's src folder, but %s has no %s", all->folder,
                        s->name);
        list_sources(all->folder, s);
    }
    return STATUS_DONE;
}

status shader_watch_create(const char *folder, notices *kept, shader_watch **made)
{
    uint32_t count = 0;
    while (wold_shader_path(count))
        count++;
    shader_watch *all = *made = calloc(1, sizeof *all + count * sizeof *all->shaders);
    if (!all)
        return OUT_OF_MEMORY();
    all->folder = folder;
    all->notices = kept;
    all->count = count;
    TRY(list_shaders(all));
    all->scratch_folder = os_make_temporary_folder();
    if (!all->scratch_folder)
        return FAIL(STATUS_FAILED,
                    "--watch-shaders needs a temporary folder, and none can be made");
    all->spirv_path = os_join(all->scratch_folder, "shader.spv");
    all->messages_path = os_join(all->scratch_folder, "messages.txt");
    return all->spirv_path && all->messages_path ? STATUS_DONE : OUT_OF_MEMORY();
}

static wold_result replace_compiled(shader_watch *all, wold_renderer *renderer)
{
    notices_clear_error(all->notices);
    for (shader *s = all->shaders; s < all->shaders + all->count; s++) {
        if (!s->spirv)
            continue;
        const wold_result result =
            wold_renderer_replace_shader(renderer, s->name, s->spirv, s->spirv_bytes);
        free(s->spirv);
        s->spirv = NULL;
        if (result == WOLD_OK)
            notices_say(all->notices, "replaced %s", s->name);
        else if (result == WOLD_ERROR_DEVICE || result == WOLD_ERROR_MEMORY)
            return result;
    }
    return WOLD_OK;
}

wold_result shader_watch_update(shader_watch *shaders, wold_renderer *renderer)
{
    if (!shaders)
        return WOLD_OK;
    if (worker_finished(&shaders->worker)) {
        shaders->next_look_s = os_seconds() + WATCH_PERIOD_S;
        return shaders->is_ready ? replace_compiled(shaders, renderer) : WOLD_OK;
    }
    if (!shaders->worker.thread && os_seconds() >= shaders->next_look_s)
        worker_start(&shaders->worker, look, shaders);
    return WOLD_OK;
}

void shader_watch_destroy(shader_watch *shaders)
{
    if (!shaders)
        return;
    shaders->is_ending = true;
    worker_wait(&shaders->worker);
    for (shader *s = shaders->shaders; s < shaders->shaders + shaders->count; s++) {
        watch_free(&s->sources);
        free(s->path);
        free(s->spirv);
    }
    if (shaders->scratch_folder)
        os_remove_folder(shaders->scratch_folder);
    free(shaders->scratch_folder);
    free(shaders->spirv_path);
    free(shaders->messages_path);
    free(shaders);
}
