#include "sdl.h"

#include "command.h"
#include "os.h"

sdl_functions sdl;

void *sdl_load(void)
{
    void *library = os_load_library(os_sdl_library_name);
    bool is_whole = library != NULL;
#define FIND(name)                                                                                 \
    sdl.name = library ? (__typeof__(sdl.name))os_find_function(library, "SDL_" #name) : NULL;     \
    is_whole &= sdl.name != NULL
    SDL_FUNCTIONS(FIND);
    if (is_whole)
        return library;
    print_failure(
        "the viewer needs SDL2, and %s could not be loaded; on Debian and Ubuntu, install "
        "libsdl2-2.0-0",
        os_sdl_library_name);
    return NULL;
}
