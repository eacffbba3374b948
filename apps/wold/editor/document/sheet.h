/* The pixels of an image that the document holds, in tiles: history keeps, and a hash visits, only
 * those that were touched. */
#ifndef WOLD_EDITOR_SHEET_H
#define WOLD_EDITOR_SHEET_H

#include "document.h"

#define SHEET_TILE_PIXELS 64 /* a side */
#define SHEET_ROLE_BYTES 32

typedef struct sheet_tile {
    uint64_t hash;
    uint64_t kept_for;   /* the serial of the newest edit that can put it back */
    uint64_t touched_in; /* that of the newest edit that may have changed it */
    bool is_hashed;
} sheet_tile;

typedef struct sheet {
    struct sheet *next;
    char name[SHEET_ROLE_BYTES + 48]; /* which the JSON has in place of a path */
    char role[SHEET_ROLE_BYTES];
    canvas image;
    sheet_tile *tiles;
    uint32_t tiles_across, tile_count;
    bool is_marked;
} sheet;

/* A tile as it was, or as it will be again. */
typedef struct patch {
    sheet *of;
    uint32_t tile;
    uint64_t earlier_kept_for;
    void *pixels;
} patch;

/* With a copy of the pixels; null without memory. */
sheet *sheet_create(const canvas *pixels);

/* Of a PNG, or of an EXR's first channel. Null on failure, of which `log` is told unless it is lack
 * of memory. */
sheet *sheet_load(const char *path, wold_log log);

/* Accepts null. */
void sheet_destroy(sheet *s);

size_t sheet_bytes(const sheet *s);
wold_image sheet_image(const sheet *s);

/* Of its size, format and pixels. Tiles touched in the edit `open_serial` or a later one may still
 * be changing, so their hashes are not remembered. */
uint64_t sheet_hash(sheet *s, uint64_t open_serial);

#define SHEET_AT_REST UINT64_MAX /* for `open_serial` */

/* False without memory. free() its pixels. */
bool patch_take(sheet *s, uint32_t tile, patch *taken);

void patch_swap(patch *p);
bool patch_differs(const patch *p);
size_t patch_bytes(const patch *p);

#endif
