/* A TIFF's mask, which is another image within it or a file beside it.
 *
 * GDAL's own search for one opens whatever it finds with any driver, so both places are tried here
 * with the TIFF driver alone. */
#include <stdlib.h>

#include "io/common/os.h"
#include "io/common/path.h"
#include "io/elevation/dataset.h"

#define MOST_IMAGES 32 /* a mask may come after all the overviews */

/* Null unless it is a TIFF. */
static void *open_tiff(const char *path)
{
    const char *const drivers[] = {"GTiff", NULL}, *const no_neighbours[] = {io_path_name(path),
                                                                             NULL};
    return gdal.GDALOpenEx(path, GDAL_OPEN_RASTER, drivers, NULL, no_neighbours);
}

static bool fits(const dataset *file, void *image)
{
    return gdal.GDALGetRasterCount(image) == 1 && gdal.GDALGetRasterXSize(image) == file->width &&
           gdal.GDALGetRasterYSize(image) == file->height;
}

static bool has_one_bit(void *image)
{
    const char *bits =
        gdal.GDALGetMetadataItem(gdal.GDALGetRasterBand(image, 1), "NBITS", "IMAGE_STRUCTURE");
    return bits && strcmp(bits, "1") == 0;
}

/* GDAL first tries the prefixed name as a path, and reads a broken link there as its target. */
static bool could_be_a_path(char *name)
{
    uint64_t size = 0;
    char *slash = name + strcspn(name, "/\\");
    const char kept = *slash;
    *slash = '\0';
    const bool exists = io_os_inspect(name, &size) != IO_OS_ABSENT;
    *slash = kept;
    return exists;
}

static wold_result look_within(dataset *file)
{
    for (int index = 2; !file->mask && index <= MOST_IMAGES; index++) {
        char prefix[32];
        (void)snprintf(prefix, sizeof prefix, "GTIFF_DIR:%d:", index);
        char *name = io_text_join(prefix, file->path, "");
        if (!name)
            return IO_OUT_OF_MEMORY(file->to);
        void *image = could_be_a_path(name) ? NULL : open_tiff(name);
        free(name);
        if (!image)
            break;
        if (fits(file, image) && has_one_bit(image))
            file->mask = image;
        else
            gdal.GDALClose(image);
    }
    return WOLD_OK;
}

static wold_result look_beside(dataset *file)
{
    char *name = io_text_join(file->path, ".msk", "");
    if (!name)
        return IO_OUT_OF_MEMORY(file->to);
    void *stream = gdal.VSIFOpenL(name, "rb"); /* which fails for a broken link */
    if (stream) {
        gdal.VSIFCloseL(stream);
        void *image = open_tiff(name);
        if (image && fits(file, image))
            file->mask = image;
        else if (image)
            gdal.GDALClose(image);
    }
    free(name);
    return WOLD_OK;
}

wold_result dataset_open_mask(dataset *file)
{
    IO_TRY(look_within(file));
    return file->mask ? WOLD_OK : look_beside(file);
}
