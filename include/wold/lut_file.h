/* Colour look-up tables in .cube files. Part of libwold_io; nothing here needs a device. */
#ifndef WOLD_LUT_FILE_H
#define WOLD_LUT_FILE_H

#include <wold/post.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WOLD_MAX_LUT_FILE_BYTES 536870912

/* Reads a 1D table, a 3D one, or both, for wold_view_set_lut. The path is UTF-8. */
WOLD_API wold_result wold_lut_load(const char *path, wold_log log, wold_lut_desc **lut);

/* The same, from memory. `label` names the table in diagnostics and may be null. */
WOLD_API wold_result wold_lut_decode(const void *bytes, size_t size, const char *label,
                                     wold_log log, wold_lut_desc **lut);

/* Frees a table from one of those two. Accepts null. */
WOLD_API void wold_lut_destroy(wold_lut_desc *lut);

#ifdef __cplusplus
}
#endif

#endif
