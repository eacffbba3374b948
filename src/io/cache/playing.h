/* For a scene file, whose players outlive the file that they were made from, and its log. */
#ifndef WOLD_IO_CACHE_PLAYING_H
#define WOLD_IO_CACHE_PLAYING_H

#include <wold/cache.h>

void cache_reader_set_log(wold_cache_reader *reader, wold_log log);
void cache_player_set_log(wold_cache_player *player, wold_log log);

#endif
