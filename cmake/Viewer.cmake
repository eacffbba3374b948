# `wold view`. SDL2 is opened at run time and Dear ImGui is linked statically, so the command still
# starts on a server that has neither.

if(NOT WOLD_BUILD_VIEWER)
    return()
endif()

pkg_check_modules(wold_sdl QUIET sdl2>=2.0.18)
pkg_check_modules(wold_imgui QUIET imgui)
if(NOT wold_sdl_FOUND OR NOT wold_imgui_FOUND)
    message(WARNING "`wold view` is left out: it needs SDL2 and Dear ImGui (libsdl2-dev and "
                    "libimgui-dev). Set WOLD_BUILD_VIEWER=OFF to do without it in silence.")
    return()
endif()

add_library(wold::viewer_libraries INTERFACE IMPORTED)
target_include_directories(wold::viewer_libraries INTERFACE
    ${wold_sdl_INCLUDE_DIRS} ${wold_imgui_INCLUDE_DIRS})
target_link_libraries(wold::viewer_libraries INTERFACE wold::vulkan)
foreach(name IN LISTS wold_imgui_LIBRARIES)
    find_library(WOLD_LIBRARY_${name} NAMES lib${name}.a ${name} HINTS ${wold_imgui_LIBRARY_DIRS})
    if(WOLD_LIBRARY_${name})
        target_link_libraries(wold::viewer_libraries INTERFACE ${WOLD_LIBRARY_${name}})
    endif()
endforeach()

wold_find_sources(viewer_sources apps/wold/viewer apps/wold/editor)
target_sources(wold_app PRIVATE ${viewer_sources})
target_link_libraries(wold_app PUBLIC wold::viewer_libraries)
set_property(SOURCE ${PROJECT_SOURCE_DIR}/apps/wold/view.c APPEND PROPERTY
    COMPILE_DEFINITIONS WOLD_HAS_VIEWER)
