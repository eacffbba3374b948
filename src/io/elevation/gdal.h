/* The part of GDAL's C API that Wold uses.
 *
 * GDAL brings over a hundred libraries, and a tenth of a second to load them, so it is opened when
 * a file first needs it. Its C API is the same from 3.4 on, so building needs none of its headers.
 * All its handles are `void *` here, and all its enums `int`. */
#ifndef WOLD_IO_ELEVATION_GDAL_H
#define WOLD_IO_ELEVATION_GDAL_H

#include "io/common/report.h"

enum {
    GDAL_BYTE = 1, /* GDALDataType */
    GDAL_UINT16 = 2,
    GDAL_FLOAT32 = 6,
    GDAL_READ = 0,       /* GDALRWFlag */
    GDAL_ALPHA_BAND = 6, /* GDALColorInterp */
    GDAL_OPEN_RASTER = 0x02,
    GDAL_OPEN_VERBOSE = 0x40,
    GDAL_EAST_THEN_NORTH = 0, /* OSRAxisMappingStrategy */
    GDAL_FAILURE = 3          /* CPLErr */
};

/* libtiff only warns, with these words, when a file ends before its tags do. */
#define GDAL_CUT_SHORT "IO error"

typedef const char *const *gdal_names; /* ended by a null */
typedef void (*gdal_error_handler)(int severity, int number, const char *message);

#define GDAL_FUNCTIONS(X)                                                                          \
    X(void, CPLPushErrorHandler, (gdal_error_handler))                                             \
    X(void, CPLPopErrorHandler, (void))                                                            \
    X(const char *, CPLGetThreadLocalConfigOption, (const char *, const char *))                   \
    X(void, CPLSetThreadLocalConfigOption, (const char *, const char *))                           \
    X(double, CPLAtofDelim, (const char *, char))                                                  \
    X(const char *, CPLGetPath, (const char *))                                                    \
    X(const char *, CPLResetExtension, (const char *, const char *))                               \
    X(char **, CSLLoad2, (const char *, int, int, gdal_names))                                     \
    X(char **, CSLAddString, (char **, const char *))                                              \
    X(void, CSLDestroy, (char **))                                                                 \
    X(void, VSIFree, (void *))                                                                     \
    X(void *, VSIFOpenL, (const char *, const char *))                                             \
    X(size_t, VSIFReadL, (void *, size_t, size_t, void *))                                         \
    X(int, VSIFCloseL, (void *))                                                                   \
    X(int, VSIIngestFile, (void *, const char *, uint8_t **, uint64_t *, int64_t))                 \
    X(void *, VSIFileFromMemBuffer, (const char *, uint8_t *, uint64_t, int))                      \
    X(int, VSIUnlink, (const char *))                                                              \
    X(char **, VSIReadDir, (const char *))                                                         \
    X(char **, VSIReadDirRecursive, (const char *))                                                \
    X(void *, GDALOpenEx, (const char *, unsigned, gdal_names, gdal_names, gdal_names))            \
    X(void, GDALClose, (void *))                                                                   \
    X(int, GDALGetRasterXSize, (void *))                                                           \
    X(int, GDALGetRasterYSize, (void *))                                                           \
    X(int, GDALGetRasterCount, (void *))                                                           \
    X(int, GDALGetGeoTransform, (void *, double *))                                                \
    X(int, GDALInvGeoTransform, (double *, double *))                                              \
    X(const char *, GDALGetMetadataItem, (void *, const char *, const char *))                     \
    X(void *, GDALGetSpatialRef, (void *))                                                         \
    X(void *, GDALGetRasterBand, (void *, int))                                                    \
    X(int, GDALGetRasterDataType, (void *))                                                        \
    X(int, GDALGetRasterColorInterpretation, (void *))                                             \
    X(void *, GDALGetRasterColorTable, (void *))                                                   \
    X(const short *, GDALGetColorEntry, (void *, int))                                             \
    X(double, GDALGetRasterNoDataValue, (void *, int *))                                           \
    X(double, GDALGetRasterScale, (void *, int *))                                                 \
    X(double, GDALGetRasterOffset, (void *, int *))                                                \
    X(const char *, GDALGetRasterUnitType, (void *))                                               \
    X(int, GDALRasterIO, (void *, int, int, int, int, int, void *, int, int, int, int, int))       \
    X(int, OSRGetPROJEnableNetwork, (void))                                                        \
    X(void, OSRSetPROJEnableNetwork, (int))                                                        \
    X(void *, OSRNewSpatialReference, (const char *))                                              \
    X(void *, OSRClone, (void *))                                                                  \
    X(void *, OSRCloneGeogCS, (void *))                                                            \
    X(void, OSRRelease, (void *))                                                                  \
    X(int, OSRImportFromESRI, (void *, char **))                                                   \
    X(int, OSRSetWellKnownGeogCS, (void *, const char *))                                          \
    X(int, OSRExportToWktEx, (void *, char **, gdal_names))                                        \
    X(void, OSRSetAxisMappingStrategy, (void *, int))                                              \
    X(int, OSRIsGeographic, (void *))                                                              \
    X(int, OSRIsProjected, (void *))                                                               \
    X(int, OSRIsCompound, (void *))                                                                \
    X(double, OSRGetTargetLinearUnits, (void *, const char *, char **))                            \
    X(double, OSRGetAngularUnits, (void *, char **))                                               \
    X(double, OSRGetPrimeMeridian, (void *, char **))                                              \
    X(double, OSRGetSemiMajor, (void *, int *))                                                    \
    X(double, OSRGetSemiMinor, (void *, int *))                                                    \
    X(void *, OCTNewCoordinateTransformation, (void *, void *))                                    \
    X(void, OCTDestroyCoordinateTransformation, (void *))                                          \
    X(int, OCTTransform, (void *, int, double *, double *, double *))

typedef struct gdal_functions {
#define GDAL_MEMBER(result, name, ...) result(*name) __VA_ARGS__;
    GDAL_FUNCTIONS(GDAL_MEMBER)
#undef GDAL_MEMBER
} gdal_functions;

/* These and all below are for use between gdal_enter and gdal_leave. */
extern gdal_functions gdal;

/* Loads GDAL if need be, and keeps it quiet and off the network. Other threads of Wold wait here.
 * `kind` is what needs it, such as "a TIFF". */
wold_result gdal_enter(const io_reporter *to, const char *kind);

/* Gives a host that uses GDAL too its own settings back. */
void gdal_leave(void);

/* GDAL's first complaint since the last call; "" if there was none. */
const char *gdal_take_error(void);

#endif
