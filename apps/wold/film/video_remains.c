/* Finds how much of an unfinished .mp4 or .webm is whole, by walking its outermost parts. */
#include "big_endian.h"
#include "video_parts.h"

#define MP4_FRAMES 0x6D646174 /* mdat */
#define WEBM_SEGMENT 0x18538067
#define WEBM_CLUSTER 0x1F43B675

typedef struct part {
    uint64_t id, size; /* with its head; 0 if that makes no sense */
} part;

static part mp4_part(const uint8_t head[16])
{
    const uint64_t size = big_endian(head, 4);
    return (part){big_endian(head + 4, 4), size == 1 ? big_endian(head + 8, 8) : size};
}

/* The first bit that is set tells it. */
static size_t field_length(uint8_t first)
{
    size_t length = 1;
    while (length < 8 && !(first & 0x100 >> length))
        length++;
    return length;
}

static part webm_part(const uint8_t head[16])
{
    const size_t id_length = field_length(head[0]), size_length = field_length(head[id_length]);
    const uint64_t id = big_endian(head, id_length);
    const uint64_t length_bit = UINT64_C(1) << 7 * size_length;
    const uint64_t body = big_endian(head + id_length, size_length) ^ length_bit;
    /* The rest of the file is inside the segment. */
    return (part){id, id_length + size_length + (id == WEBM_SEGMENT ? 0 : body)};
}

int64_t video_playable_bytes(const char *path, bool is_webm)
{
    const uint64_t file_size = os_stamp_of(path).size;
    uint64_t playable = 0;
    for (uint64_t at = 0; at < file_size;) {
        uint8_t head[16] = {0};
        if (os_read_file_part(path, (int64_t)at, head, sizeof head) <= 0)
            break;
        const part next = is_webm ? webm_part(head) : mp4_part(head);
        if (next.size == 0 || next.size > file_size - at)
            break;
        at += next.size;
        if (next.id == (is_webm ? WEBM_CLUSTER : MP4_FRAMES))
            playable = at;
    }
    return (int64_t)playable;
}
