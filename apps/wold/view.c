/* wold view and wold edit, which open a window. A build may leave that out. */
#include "command.h"

#ifdef WOLD_HAS_VIEWER
#include "editor/editor.h"
#include "viewer/viewer.h"
#else
static status viewer_run(const options *given)
{
    (void)given;
    return FAIL(
        STATUS_BAD_INPUT,
        "this build has no viewer and no editor; install SDL2 and Dear ImGui (libsdl2-dev and "
        "libimgui-dev), and build again with WOLD_BUILD_VIEWER=ON");
}

#define editor_run viewer_run
#endif

const subcommand view_command = {"view", FOR_VIEW, "Show it live in a window, and move about in it",
                                 viewer_run};
const subcommand edit_command = {
    "edit", FOR_EDIT, "Build a world in a window, and save it as a scene file", editor_run};
