#include "io/cache/codec.h"

#include <math.h>

#include "io/common/bytes.h"

#define WEIGHT_BITS 12
#define MOST_FITTED_POINTS 20000

/* One coordinate of the point that is coded at `place`. */
typedef struct sample {
    size_t at; /* in a frame */
    uint8_t stream;
    uint32_t shift, parity;       /* y and z have the parity of x, and so a bit less to code */
    int64_t base;                 /* of its first guide, now */
    int64_t clues[CODEC_WEIGHTS]; /* each from that guide, in its own frame */
} sample;

/* Two for each octave. */
static inline uint8_t stream_for(unsigned unrest)
{
    const unsigned level = unrest + 2;
    unsigned octave = 1;
    while (level >> (octave + 1))
        octave++;
    const unsigned stream = 2 * octave - 1 + (level >> (octave - 1) & 1);
    return (uint8_t)(stream < CODEC_STREAMS ? stream : CODEC_STREAMS - 1);
}

static inline sample sample_at(const cache_mesh *mesh, const codec_frames *frames, size_t place,
                               size_t axis)
{
    const size_t own = 3 * (size_t)mesh->order[place] + axis,
                 a = 3 * (size_t)mesh->guides[0][place] + axis,
                 b = 3 * (size_t)mesh->guides[1][place] + axis,
                 c = 3 * (size_t)mesh->guides[2][place] + axis;
    const int32_t *now = frames->now, *last = frames->before[0], *older = frames->before[1];
    const int64_t now_a = now[a], last_a = last[a], older_a = older[a];
    const uint8_t *misses = frames->misses;
    const unsigned unrest =
        2U * misses[own] + misses[a] + misses[b] + misses[c] + misses[own - axis + (axis + 2) % 3];
    return (sample){own,
                    stream_for(unrest),
                    axis > 0,
                    axis > 0 ? (uint32_t)now[own - axis] & 1 : 0,
                    now_a,
                    {now[b] - now_a, now[c] - now_a, last[own] - last_a, last[b] - last_a,
                     last[c] - last_a, older[own] - older_a, older[b] - older_a,
                     older[c] - older_a}};
}

/* Modulo 2^32, so that no file can make it overflow. */
static inline uint32_t predict(const sample *s, const int16_t weights[CODEC_WEIGHTS])
{
    int64_t sum = (s->base - s->parity) * (1 << WEIGHT_BITS) + (1 << (WEIGHT_BITS - 1 + s->shift));
    for (size_t i = 0; i < CODEC_WEIGHTS; i++)
        sum += weights[i] * s->clues[i];
    return ((uint32_t)((uint64_t)sum >> WEIGHT_BITS) & ~s->shift) + s->parity;
}

/* Of the normal equations, whose last column is their right side. They are positive definite. */
static void solve(double rows[CODEC_WEIGHTS][CODEC_WEIGHTS + 1])
{
    for (size_t i = 0; i < CODEC_WEIGHTS; i++)
        rows[i][i] += 1e-12 * rows[i][i] + 1e-3;
    for (size_t pivot = 0; pivot < CODEC_WEIGHTS; pivot++) {
        for (size_t row = 0; row < CODEC_WEIGHTS; row++) {
            const double share = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (size_t column = 0; column <= CODEC_WEIGHTS; column++)
                rows[row][column] -= share * rows[pivot][column];
        }
    }
}

/* Improves `weights` by least squares. Points that they miss by far count for less, as they do in
 * the size of the file. */
static void refit(const cache_header *header, const cache_mesh *mesh, const codec_frames *frames,
                  size_t axis, int16_t weights[CODEC_WEIGHTS])
{
    double rows[CODEC_WEIGHTS][CODEC_WEIGHTS + 1] = {{0}};
    const size_t stride = header->point_count / MOST_FITTED_POINTS + 1;
    for (size_t place = 0; place < header->point_count; place += stride) {
        const sample s = sample_at(mesh, frames, place, axis);
        const double miss = (int32_t)((uint32_t)frames->now[s.at] - predict(&s, weights));
        for (size_t i = 0; i < CODEC_WEIGHTS; i++) {
            const double clue = (double)s.clues[i] / (4 + miss * miss);
            for (size_t j = 0; j < CODEC_WEIGHTS; j++)
                rows[i][j] += clue * (double)s.clues[j];
            rows[i][CODEC_WEIGHTS] += clue * (double)(frames->now[s.at] - s.base);
        }
    }
    solve(rows);
    for (size_t i = 0; i < CODEC_WEIGHTS; i++)
        weights[i] = (int16_t)lround(fmin(
            fmax(ldexp(rows[i][CODEC_WEIGHTS] / rows[i][i], WEIGHT_BITS), INT16_MIN), INT16_MAX));
}

codec_byte *codec_encode(const cache_header *header, const cache_mesh *mesh,
                         const codec_frames *frames, codec_byte *out)
{
    for (size_t axis = 0; axis < 3; axis++) {
        int16_t weights[CODEC_WEIGHTS] = {1 << WEIGHT_BITS, -(1 << WEIGHT_BITS)};
        for (int round = 0; round < 3; round++)
            refit(header, mesh, frames, axis, weights);
        for (size_t i = 0; i < sizeof weights; i++)
            *out++ = (codec_byte){(uint8_t)((uint16_t)weights[i / 2] >> 8 * (i % 2)), 0};
        for (size_t place = 0; place < header->point_count; place++) {
            const sample s = sample_at(mesh, frames, place, axis);
            const uint32_t miss =
                (uint32_t)((int32_t)((uint32_t)frames->now[s.at] - predict(&s, weights)) /
                           (s.shift ? 2 : 1));
            uint32_t code = miss << 1 ^ (0 - (miss >> 31));
            frames->misses[s.at] = (uint8_t)(code < 255 ? code : 255);
            for (; code >= 128; code >>= 7)
                *out++ = (codec_byte){(uint8_t)(code | 128), s.stream};
            *out++ = (codec_byte){(uint8_t)code, s.stream};
        }
    }
    return out;
}

static inline bool take_code(codec_stream *in, uint32_t *code)
{
    *code = 0;
    for (unsigned shift = 0; in->at < in->end && shift < 32; shift += 7) {
        *code |= (*in->at & 127U) << shift;
        if (*in->at++ < 128)
            return true;
    }
    return false;
}

bool codec_decode(const cache_header *header, const cache_mesh *mesh,
                  codec_stream streams[CODEC_STREAMS], const codec_frames *frames)
{
    for (size_t axis = 0; axis < 3; axis++) {
        int16_t weights[CODEC_WEIGHTS];
        if ((size_t)(streams[0].end - streams[0].at) < sizeof weights)
            return false;
        for (size_t i = 0; i < CODEC_WEIGHTS; i++, streams[0].at += 2)
            weights[i] = (int16_t)io_load_u16(streams[0].at);
        for (size_t place = 0; place < header->point_count; place++) {
            const sample s = sample_at(mesh, frames, place, axis);
            uint32_t code;
            if (!take_code(&streams[s.stream], &code))
                return false;
            frames->misses[s.at] = (uint8_t)(code < 255 ? code : 255);
            frames->now[s.at] =
                (int32_t)(predict(&s, weights) + ((code >> 1 ^ (0 - (code & 1))) << s.shift));
        }
    }
    return true;
}
