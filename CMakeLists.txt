cmake_minimum_required(VERSION 3.25)

file(STRINGS include/wold/core.h version_lines REGEX "^#define WOLD_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts "." version)
project(wold VERSION ${version} DESCRIPTION "A real-time open-world renderer on Vulkan"
        LANGUAGES C CXX)

include(CMakeDependentOption)
option(WOLD_BUILD_SIM "Build libwold_sim: soil and vehicles" ON)
option(WOLD_USE_ODE "Give libwold_sim vehicles, if ODE is found" ON)
cmake_dependent_option(WOLD_BUILD_IO "Build libwold_io: glTF, images and scene files"
                       ON WOLD_BUILD_SIM OFF)
cmake_dependent_option(WOLD_BUILD_COMMAND "Build the wold command"
                       ${PROJECT_IS_TOP_LEVEL} WOLD_BUILD_IO OFF)
cmake_dependent_option(WOLD_BUILD_VIEWER "Build `wold view`, if SDL2 and Dear ImGui are found"
                       ON WOLD_BUILD_COMMAND OFF)
cmake_dependent_option(WOLD_BUILD_TESTS "Build the tests and examples"
                       ${PROJECT_IS_TOP_LEVEL} WOLD_BUILD_COMMAND OFF)
option(WOLD_INSTALL "Add the rules that install Wold" ${PROJECT_IS_TOP_LEVEL})
option(WOLD_DOWNLOAD_VMA "On Debian 12, let apt fetch Vulkan Memory Allocator if it is missing" ON)
option(WOLD_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Shaders.cmake)
include(cmake/Library.cmake)

wold_find_sources(core_sources
    src/base src/astro src/heightfield src/gpu src/graph src/scene src/shading src/features
    src/frame)
wold_embed_shaders(shader_sources)
wold_add_library(wold ALIAS wold SOURCES ${core_sources} ${shader_sources}
    INCLUDES ${PROJECT_BINARY_DIR}/shaders
    DEFINITIONS VK_NO_PROTOTYPES
    HEADERS wold::vulkan wold::vma wold::cglm wold::stb
    LIBRARIES meshoptimizer::meshoptimizer ${WOLD_SYSTEM_LIBRARIES})

if(WOLD_BUILD_SIM)
    wold_find_sources(sim_sources src/sim)
    # It has its own hidden copy of these, which hold no state.
    list(APPEND sim_sources src/base/array.c src/base/maths.c src/base/os.c src/base/report.c)
    wold_add_library(wold_sim ALIAS sim SOURCES ${sim_sources} ON_TOP_OF wold
        DEFINITIONS ${WOLD_SIM_DEFINITIONS}
        HEADERS wold::cglm wold::stb
        LIBRARIES ${WOLD_SIM_LIBRARIES} ${WOLD_SYSTEM_LIBRARIES})
    if(NOT MSVC)
        # These change no value, and let the soil's loops be vectorised.
        target_compile_options(wold_sim_objects PRIVATE -fno-math-errno -fno-trapping-math
            $<$<C_COMPILER_ID:GNU>:--param=max-completely-peel-times=8>)
    endif()
endif()

if(WOLD_BUILD_IO)
    wold_find_sources(io_sources src/io)
    wold_add_library(wold_io ALIAS io SOURCES ${io_sources} ON_TOP_OF wold_sim
        HEADERS wold::cglm
        LIBRARIES ${WOLD_IO_LIBRARIES} ${WOLD_SYSTEM_LIBRARIES})
endif()

if(WOLD_BUILD_COMMAND)
    # All but main(), so that tests can call its parts.
    wold_find_sources(app_sources apps/wold)
    list(FILTER app_sources EXCLUDE REGEX "/apps/wold/(main\\.c|(viewer|editor)/[^/]*)$")
    add_library(wold_app STATIC ${app_sources})
    wold_configure_target(wold_app)
    target_include_directories(wold_app PUBLIC apps/wold)
    target_link_libraries(wold_app PUBLIC
        wold::io PkgConfig::wold_jansson PkgConfig::wold_spng wold::cglm ${WOLD_SYSTEM_LIBRARIES})
    include(cmake/Demo.cmake)
    include(cmake/Viewer.cmake)

    add_executable(wold_command apps/wold/main.c)
    wold_configure_target(wold_command)
    set_target_properties(wold_command PROPERTIES OUTPUT_NAME wold)
    target_link_libraries(wold_command PRIVATE wold_app)
endif()

if(WOLD_INSTALL)
    include(cmake/Install.cmake)
endif()

if(WOLD_BUILD_TESTS)
    enable_testing()
    include(cmake/Tests.cmake)
endif()
