#include "io/film/take.h"

#include <stdlib.h>

static wold_pixel_format format_of(wold_output output)
{
    switch (output) {
    case WOLD_OUTPUT_COLOR:
        return WOLD_PIXELS_RGBA8;
    case WOLD_OUTPUT_DEPTH:
        return WOLD_PIXELS_R32F;
    case WOLD_OUTPUT_ID:
    case WOLD_OUTPUT_CLASS:
        return WOLD_PIXELS_R32UI;
    case WOLD_OUTPUT_MOTION:
        return WOLD_PIXELS_RG32F;
    case WOLD_OUTPUT_HDR10:
        return WOLD_PIXELS_HDR10;
    default:
        return WOLD_PIXELS_RGB32F;
    }
}

/* TAKE_OUTPUTS unless it is exactly one output. */
static uint32_t bit_of(wold_output output)
{
    uint32_t bit = 0;
    while (bit < TAKE_OUTPUTS && (uint32_t)output != 1U << bit)
        bit++;
    return bit;
}

static void drop_image(wold_image *image)
{
    free((void *)image->pixels);
    image->pixels = NULL;
}

static wold_result read_image(wold_take *take, const wold_film_desc *desc, wold_output output,
                              const io_reporter *to)
{
    const size_t size_bytes = (size_t)desc->width * desc->height * wold_output_pixel_bytes(output);
    void *pixels = malloc(size_bytes);
    if (!pixels)
        return IO_OUT_OF_MEMORY(to);
    take->images[bit_of(output)] =
        wold_image_of(pixels, desc->width, desc->height, format_of(output));
    return wold_view_read(take->view, take->ticket, output, pixels, size_bytes);
}

static wold_result read_all(wold_take *take, const wold_film_desc *desc, const io_reporter *to)
{
    IO_TRY(wold_view_read_ev100(take->view, take->ticket, &take->info.ev100));
    for (uint32_t bit = 0; bit < TAKE_OUTPUTS; bit++)
        if (take_outputs(desc) & 1U << bit)
            IO_TRY(read_image(take, desc, (wold_output)(1U << bit), to));
    wold_image *ids = &take->images[bit_of(WOLD_OUTPUT_ID)];
    if (take->labels)
        IO_TRY(wold_labels_resolve(take->labels, ids, take->info.ev100));
    if (!(desc->outputs & WOLD_OUTPUT_ID))
        drop_image(ids);
    return WOLD_OK;
}

void take_develop(wold_take *take, const wold_film_desc *desc, const io_reporter *to)
{
    if (!take->view)
        return;
    take->result = read_all(take, desc, to);
    wold_view_release(take->view, take->ticket);
    take->view = NULL;
}

const wold_take_info *wold_take_get_info(const wold_take *take)
{
    return take ? &take->info : NULL;
}

const wold_image *wold_take_image(const wold_take *take, wold_output output)
{
    const uint32_t bit = bit_of(output);
    return take && bit < TAKE_OUTPUTS && take->images[bit].pixels ? &take->images[bit] : NULL;
}

const wold_labels *wold_take_labels(const wold_take *take)
{
    return take ? take->labels : NULL;
}

void wold_take_destroy(wold_take *take)
{
    if (!take)
        return;
    for (uint32_t bit = 0; bit < TAKE_OUTPUTS; bit++)
        drop_image(&take->images[bit]);
    wold_labels_destroy(take->labels);
    free(take);
}
