/* Results, diagnostics and the conventions that every Wold header shares.
 *
 * Units are metres, seconds, degrees, lux, candela and cd/m². The world is right-handed: +X east,
 * +Y up, -Z north. Colours are linear Rec.709. Images are stored top row first.
 *
 * A struct that begins with `struct_size` may grow at its end in later releases. Get one from its
 * `_defaults()` function and change the fields you need, but not `reserved`. Wold copies what it
 * keeps, so the struct and all it points at may be freed as soon as the call returns.
 *
 * A handle is a small struct passed by value. All zero means "none"; using one after its object was
 * destroyed is an error, never a crash.
 *
 * A renderer and all that was made from it may be used by one thread at a time. */
#ifndef WOLD_CORE_H
#define WOLD_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define WOLD_VERSION_MAJOR 0
#define WOLD_VERSION_MINOR 1
#define WOLD_VERSION_PATCH 0

#if defined(_WIN32) && defined(WOLD_EXPORT_DLL)
#define WOLD_API __declspec(dllexport)
#elif defined(_WIN32)
#define WOLD_API
#else
#define WOLD_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wold_result {
    WOLD_OK = 0,
    WOLD_ERROR_INVALID = 1,     /* a bad argument or bad file contents; nothing was changed */
    WOLD_ERROR_UNSUPPORTED = 2, /* valid input that needs something Wold lacks */
    WOLD_ERROR_LIMIT = 3,       /* past a documented limit */
    WOLD_ERROR_MEMORY = 4,
    WOLD_ERROR_NO_DEVICE = 5,
    WOLD_ERROR_DEVICE = 6,   /* the driver failed or the device was lost */
    WOLD_ERROR_FILE = 7,     /* a file could not be read or written */
    WOLD_ERROR_CANCELLED = 8 /* by the host's own callback, so nothing is logged */
} wold_result;

typedef enum wold_severity {
    WOLD_SEVERITY_NOTE = 0,
    WOLD_SEVERITY_WARNING = 1,
    WOLD_SEVERITY_ERROR = 2
} wold_severity;

/* What happened, for programs. The wording of a message may change; its id does not. */
typedef enum wold_diagnostic_id {
    WOLD_DIAGNOSTIC_BAD_ARGUMENT = 1, /* a null pointer or an impossible struct_size */
    WOLD_DIAGNOSTIC_BAD_VALUE = 2,    /* not finite, or outside its range */
    WOLD_DIAGNOSTIC_BAD_INDEX = 3,
    WOLD_DIAGNOSTIC_STALE_HANDLE = 4,
    WOLD_DIAGNOSTIC_LIMIT = 5,
    WOLD_DIAGNOSTIC_OUT_OF_MEMORY = 6,
    WOLD_DIAGNOSTIC_NO_DRIVER = 7,
    WOLD_DIAGNOSTIC_NO_SUCH_DEVICE = 8,
    WOLD_DIAGNOSTIC_MISSING_FEATURE = 9,
    WOLD_DIAGNOSTIC_DEVICE_FAILED = 10,
    WOLD_DIAGNOSTIC_VALIDATION = 11, /* a message of Vulkan's validation layer */
    WOLD_DIAGNOSTIC_NO_VALIDATION_LAYER = 12,

    WOLD_DIAGNOSTIC_FILE_UNREADABLE = 100,
    WOLD_DIAGNOSTIC_FILE_UNWRITABLE = 101,
    WOLD_DIAGNOSTIC_FILE_MALFORMED = 102,
    WOLD_DIAGNOSTIC_SYNTAX = 103,
    WOLD_DIAGNOSTIC_UNKNOWN_KEY = 104,
    WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION = 105,
    WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT = 106,
    WOLD_DIAGNOSTIC_EXTENSION_REQUIRED = 107,
    WOLD_DIAGNOSTIC_EXTENSION_IGNORED = 108,
    WOLD_DIAGNOSTIC_TEXTURE_MISSING = 109,
    WOLD_DIAGNOSTIC_URI_NOT_LOCAL = 110,
    WOLD_DIAGNOSTIC_INPUT_IGNORED = 111, /* part of a file has no effect */
    WOLD_DIAGNOSTIC_AMBIGUOUS = 112      /* a file leaves something open */
} wold_diagnostic_id;

/* Valid only during the callback. The text is UTF-8. */
typedef struct wold_diagnostic {
    size_t struct_size;
    wold_severity severity;
    wold_diagnostic_id id;
    const char *label;   /* the object's label or the file's path; "" if there is none */
    const char *message; /* one sentence */
} wold_diagnostic;

/* Every call that fails reports exactly why here first. A null `report` discards everything. */
typedef struct wold_log {
    void (*report)(void *user, const wold_diagnostic *diagnostic);
    void *user;
} wold_log;

/* Where something stands: world = position + basis * local. */
typedef struct wold_transform {
    double position_m[3]; /* each within WOLD_MAX_POSITION_M of the origin */
    float basis[9];       /* column-major; any rotation, scale, shear or mirroring */
} wold_transform;

#define WOLD_MAX_POSITION_M 1e9

static inline wold_transform wold_transform_identity(void)
{
    wold_transform identity = {{0, 0, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    return identity;
}

/* Scales, then turns by `rotation_deg` about the fixed X, Y and Z axes in that order, then moves.
 * A null argument leaves its step out. */
WOLD_API wold_transform wold_transform_make(const double position_m[3], const float rotation_deg[3],
                                            const float scale[3]);

/* The transform that applies `child` and then `parent`. */
WOLD_API wold_transform wold_transform_combine(const wold_transform *parent,
                                               const wold_transform *child);

/* The version of the library that is linked, as "major.minor.patch". */
WOLD_API const char *wold_version(void);

/* A few words for a result, such as "out of memory". */
WOLD_API const char *wold_result_text(wold_result result);

/* A log that prints each diagnostic as one line on standard error. */
WOLD_API wold_log wold_log_stderr(void);

#ifdef __cplusplus
}
#endif

#endif
