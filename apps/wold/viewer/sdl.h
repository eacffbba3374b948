/* SDL2, opened at run time: linked, it would bring fifty libraries of sound and windows to every
 * server that runs `wold render`. Call SDL_Name as sdl.Name. */
#ifndef WOLD_VIEWER_SDL_H
#define WOLD_VIEWER_SDL_H

#include <wold/vulkan.h>

#define SDL_MAIN_HANDLED
#define NO_SDL_VULKAN_TYPEDEFS
#include <SDL.h>
#include <SDL_vulkan.h>

#define SDL_FUNCTIONS(X)                                                                           \
    X(CreateMutex);                                                                                \
    X(CreateSemaphore);                                                                            \
    X(CreateThread);                                                                               \
    X(CreateWindow);                                                                               \
    X(Delay);                                                                                      \
    X(DestroyMutex);                                                                               \
    X(DestroySemaphore);                                                                           \
    X(DestroyWindow);                                                                              \
    X(GameControllerClose);                                                                        \
    X(GameControllerFromInstanceID);                                                               \
    X(GameControllerOpen);                                                                         \
    X(GetClipboardText);                                                                           \
    X(GetCurrentVideoDriver);                                                                      \
    X(GetDesktopDisplayMode);                                                                      \
    X(GetDisplayDPI);                                                                              \
    X(GetError);                                                                                   \
    X(GetGlobalMouseState);                                                                        \
    X(GetWindowDisplayIndex);                                                                      \
    X(GetWindowFlags);                                                                             \
    X(GetWindowPosition);                                                                          \
    X(GetWindowSize);                                                                              \
    X(GetWindowTitle);                                                                             \
    X(HideWindow);                                                                                 \
    X(Init);                                                                                       \
    X(InitSubSystem);                                                                              \
    X(LockMutex);                                                                                  \
    X(PollEvent);                                                                                  \
    X(Quit);                                                                                       \
    X(SemPost);                                                                                    \
    X(SemWait);                                                                                    \
    X(SetClipboardText);                                                                           \
    X(SetHint);                                                                                    \
    X(SetMainReady);                                                                               \
    X(SetWindowFullscreen);                                                                        \
    X(SetWindowPosition);                                                                          \
    X(SetWindowSize);                                                                              \
    X(SetWindowTitle);                                                                             \
    X(ShowWindow);                                                                                 \
    X(UnlockMutex);                                                                                \
    X(Vulkan_CreateSurface);                                                                       \
    X(Vulkan_GetDrawableSize);                                                                     \
    X(Vulkan_GetInstanceExtensions);                                                               \
    X(WaitEventTimeout);                                                                           \
    X(WaitThread);                                                                                 \
    X(free)

#define SDL_POINTER_TO(name) __typeof__ (&SDL_##name)(name)

typedef struct sdl_functions {
    SDL_FUNCTIONS(SDL_POINTER_TO);
} sdl_functions;

extern sdl_functions sdl;

/* Fills `sdl`, and returns the library; or says what to install, and returns null. */
void *sdl_load(void);

#endif
