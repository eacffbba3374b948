#include "whole.h"

#include <stdlib.h>

#include "big_endian.h"
#include "input.h"
#include "os.h"
#include "outputs.h"

#define START_BYTES 1024
#define END_BYTES 12

typedef struct file_ends {
    const char *path;
    uint64_t size;
    uint8_t start[START_BYTES + 1], end[END_BYTES]; /* zeros follow what there is of the start */
} file_ends;

static uint64_t little_endian(const uint8_t *bytes, size_t count)
{
    uint64_t value = 0;
    while (count-- > 0)
        value = value << 8 | bytes[count];
    return value;
}

static bool has_text(const uint8_t *bytes, const char *text)
{
    return memcmp(bytes, text, strlen(text)) == 0;
}

static bool is_whole_png(const file_ends *file, frame_file *facts)
{
    facts->width = (uint32_t)big_endian(file->start + 16, 4);
    facts->height = (uint32_t)big_endian(file->start + 20, 4);
    facts->is_16_bit_png = file->start[24] == 16;
    return has_text(file->start, "\x89PNG") && has_text(file->end + 4, "IEND\xAE\x42\x60\x82");
}

static bool is_whole_jpeg(const file_ends *file, frame_file *facts)
{
    const uint8_t baseline_frame = 0xC0;
    size_t at = 2;
    while (at + 9 < START_BYTES && file->start[at] == 0xFF && file->start[at + 1] != baseline_frame)
        at += 2 + big_endian(file->start + at + 2, 2);
    if (at + 9 >= START_BYTES || file->start[at] != 0xFF)
        return false;
    facts->height = (uint32_t)big_endian(file->start + at + 5, 2);
    facts->width = (uint32_t)big_endian(file->start + at + 7, 2);
    return has_text(file->end + END_BYTES - 2, "\xFF\xD9");
}

static bool is_whole_webp(const file_ends *file, frame_file *facts)
{
    facts->width = (uint32_t)little_endian(file->start + 26, 2) & 0x3FFF;
    facts->height = (uint32_t)little_endian(file->start + 28, 2) & 0x3FFF;
    return has_text(file->start + 8, "WEBPVP8 ") &&
           little_endian(file->start + 4, 4) + 8 == file->size;
}

/* Its header is a list of name, type, size and value. A table of the blocks' places follows, and
 * the last block ends the file. */
static bool is_whole_exr(const file_ends *file, frame_file *facts)
{
    const char *text = (const char *)file->start;
    uint64_t at = 8;
    while (at < START_BYTES && text[at]) {
        const bool is_window = strcmp(text + at, "dataWindow") == 0;
        for (int i = 0; i < 2 && at < START_BYTES; i++)
            at += strlen(text + at) + 1;
        if (at + 20 > START_BYTES)
            return false;
        if (is_window) {
            facts->width = (uint32_t)little_endian(file->start + at + 12, 4) + 1;
            facts->height = (uint32_t)little_endian(file->start + at + 16, 4) + 1;
        }
        at += 4 + little_endian(file->start + at, 4);
    }
    if (at + 9 > START_BYTES || facts->width == 0)
        return false;
    uint8_t word[8];
    const uint64_t first_block = little_endian(file->start + at + 1, 8);
    if (first_block < 8 || first_block > file->size ||
        os_read_file_part(file->path, (int64_t)first_block - 8, word, 8) != 8)
        return false;
    const uint64_t last_block = little_endian(word, 8);
    return last_block < file->size &&
           os_read_file_part(file->path, (int64_t)last_block, word, 8) == 8 &&
           last_block + 8 + little_endian(word + 4, 4) == file->size;
}

/* Its header has, say, 'descr': '<f4' and 'shape': (720, 1280, 3). */
static bool is_whole_npy(const file_ends *file, frame_file *facts)
{
    const char *header = (const char *)file->start + 10;
    const char *type = strstr(header, "'descr': '"), *shape = strchr(header, '(');
    if (!has_text(file->start, "\x93NUMPY") || !type || !shape || type > shape - 16)
        return false;
    char *end;
    facts->height = (uint32_t)strtoul(shape + 1, &end, 10);
    facts->width = *end == ',' ? (uint32_t)strtoul(end + 1, &end, 10) : 0;
    const uint64_t channels = *end == ',' ? strtoul(end + 1, NULL, 10) : 1;
    const uint64_t element_bytes = strtoul(type + strlen("'descr': '<f"), NULL, 10);
    return file->size == NPY_HEADER_BYTES + element_bytes * channels * facts->width * facts->height;
}

static bool is_whole_json(const char *path)
{
    json_t *value = read_json_file(path);
    const bool is_whole = value != NULL;
    json_decref(value);
    return is_whole;
}

bool frame_file_is_whole(const char *path, frame_file *facts)
{
    *facts = (frame_file){0};
    const int64_t size = os_file_size(path);
    file_ends file = {.path = path, .size = (uint64_t)size};
    if (size < END_BYTES)
        return false;
    if (has_extension(path, ".json"))
        return is_whole_json(path);
    if (os_read_file_start(path, file.start, START_BYTES) < 0 ||
        os_read_file_part(path, size - END_BYTES, file.end, END_BYTES) != END_BYTES)
        return false;
    return has_extension(path, ".png")    ? is_whole_png(&file, facts)
           : has_extension(path, ".npy")  ? is_whole_npy(&file, facts)
           : has_extension(path, ".exr")  ? is_whole_exr(&file, facts)
           : has_extension(path, ".webp") ? is_whole_webp(&file, facts)
                                          : is_whole_jpeg(&file, facts);
}
