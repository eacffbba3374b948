#include "io/elevation/gdal.h"

#include <stdlib.h>

#include "io/common/os.h"
#include "io/common/path.h"

/* The library's name holds the number of its C++ ABI: 30 is GDAL 3.4, and each release adds 1. */
#define OLDEST_ABI 30
#define NEWEST_ABI 60

gdal_functions gdal;

/* Set for the calling thread alone. They keep GDAL from writing a file beside a .gz, and
 * from remembering one that has changed since. */
static const char *const switched_off[] = {"CPL_VSIL_GZIP_WRITE_PROPERTIES",
                                           "CPL_VSIL_GZIP_SAVE_INFO"};
#define OPTION_COUNT (sizeof switched_off / sizeof *switched_off)

/* Under io_os_lock. */
static struct {
    bool loaded, had_network, has_error;
    char *host_options[OPTION_COUNT];
    char error[IO_MESSAGE_BYTES / 2];
} state;

static void *open_by_abi(int abi)
{
    char name[32];
#if defined(_WIN32)
    (void)snprintf(name, sizeof name, "libgdal-%d.dll", abi); /* MSYS2 */
    void *library = io_os_open_library(name);
    (void)snprintf(name, sizeof name, "gdal3%02d.dll", abi - OLDEST_ABI + 4); /* OSGeo4W */
    return library ? library : io_os_open_library(name);
#elif defined(__APPLE__)
    (void)snprintf(name, sizeof name, "libgdal.%d.dylib", abi);
    return io_os_open_library(name);
#else
    (void)snprintf(name, sizeof name, "libgdal.so.%d", abi);
    return io_os_open_library(name);
#endif
}

static void *open_installed(void)
{
#if defined(_WIN32)
    void *library = io_os_open_library("gdal.dll");
#else
    void *library = NULL;
#endif
    for (int abi = NEWEST_ABI; !library && abi >= OLDEST_ABI; abi--)
        library = open_by_abi(abi);
    return library;
}

static io_os_function find(void *library, const char *name, const char **missing)
{
    const io_os_function function = io_os_find_function(library, name);
    if (!function)
        *missing = name;
    return function;
}

/* These drivers alone, since others follow what a file points at. A host may register more. */
static void register_drivers(void *library)
{
    static const char *const names[] = {"GDALRegister_GTiff", "GDALRegister_SRTMHGT",
                                        "GDALRegister_PNG", "GDALRegister_JPEG"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const io_os_function register_driver = io_os_find_function(library, names[i]);
        if (register_driver)
            register_driver();
    }
}

static wold_result load(const io_reporter *to, const char *kind)
{
    const char *chosen = getenv("WOLD_GDAL");
    const bool is_chosen = chosen && chosen[0];
    void *library = is_chosen ? io_os_open_library(chosen) : open_installed();
    if (!library && is_chosen)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "reading %s needs GDAL, and \"%s\", which WOLD_GDAL names, cannot be loaded",
                       kind, chosen);
    if (!library)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "reading %s needs GDAL 3.4 or later: install it (on Debian, gdal-bin), or "
                       "set WOLD_GDAL to its library's path; PNG and raw heights do without",
                       kind);
    const char *missing = NULL;
#define FIND(result, name, ...) gdal.name = (result(*) __VA_ARGS__)find(library, #name, &missing);
    GDAL_FUNCTIONS(FIND)
#undef FIND
    if (missing)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "reading %s needs GDAL 3.4 or later, and the library here lacks %s", kind,
                       missing);
    register_drivers(library);
    state.loaded = true;
    return WOLD_OK;
}

static void keep_first_error(int severity, int number, const char *message)
{
    (void)number;
    if (state.has_error || (severity < GDAL_FAILURE && !strstr(message, GDAL_CUT_SHORT)))
        return;
    (void)snprintf(state.error, sizeof state.error, "%s", message);
    size_t length = strlen(state.error);
    while (length > 0 && strchr(". \n", state.error[length - 1]))
        state.error[--length] = '\0';
    state.has_error = true;
}

const char *gdal_take_error(void)
{
    const bool had_error = state.has_error;
    state.has_error = false;
    return had_error ? state.error : "";
}

wold_result gdal_enter(const io_reporter *to, const char *kind)
{
    io_os_lock();
    const wold_result result = state.loaded ? WOLD_OK : load(to, kind);
    if (result != WOLD_OK) {
        io_os_unlock();
        return result;
    }
    gdal.CPLPushErrorHandler(keep_first_error);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const char *value = gdal.CPLGetThreadLocalConfigOption(switched_off[i], NULL);
        state.host_options[i] = value ? io_text_copy(value) : NULL;
        gdal.CPLSetThreadLocalConfigOption(switched_off[i], "NO");
    }
    /* PROJ would fetch the grids that a coordinate system names. This switch is the process's. */
    state.had_network = gdal.OSRGetPROJEnableNetwork();
    if (state.had_network)
        gdal.OSRSetPROJEnableNetwork(false);
    state.has_error = false;
    return WOLD_OK;
}

void gdal_leave(void)
{
    if (state.had_network)
        gdal.OSRSetPROJEnableNetwork(true);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        gdal.CPLSetThreadLocalConfigOption(switched_off[i], state.host_options[i]);
        free(state.host_options[i]);
    }
    gdal.CPLPopErrorHandler();
    io_os_unlock();
}
