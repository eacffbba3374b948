/* wold view: the input, live in a window. All of it is in viewer/, which a build may leave out. */
#include "command.h"

#ifdef WOLD_HAS_VIEWER
#include "viewer/viewer.h"
#else
static status viewer_run(const options *given)
{
    (void)given;
    return FAIL(STATUS_BAD_INPUT,
                "this build has no viewer; install SDL2 and Dear ImGui (libsdl2-dev and "
                "libimgui-dev), and build again with WOLD_BUILD_VIEWER=ON");
}
#endif

const subcommand view_command = {"view", FOR_VIEW, "Show it live in a window, and move about in it",
                                 viewer_run};
