#include "sdl.h"

#include "command.h"
#include "os.h"

#if defined(_WIN32)
#define LIBRARY_NAME "SDL2.dll"
#elif defined(__APPLE__)
#define LIBRARY_NAME "libSDL2-2.0.0.dylib"
#else
#define LIBRARY_NAME "libSDL2-2.0.so.0"
#endif

sdl_functions sdl;

void *sdl_load(void)
{
    void *library = os_load_library(LIBRARY_NAME);
    bool is_whole = library != NULL;
#define FIND(name)                                                                                 \
    sdl.name = library ? (__typeof__(sdl.name))os_find_function(library, "SDL_" #name) : NULL;     \
    is_whole &= sdl.name != NULL
    SDL_FUNCTIONS(FIND);
    if (is_whole)
        return library;
    print_error("the viewer needs SDL2, and " LIBRARY_NAME " could not be loaded; on Debian and "
                "Ubuntu, install libsdl2-2.0-0");
    return NULL;
}
