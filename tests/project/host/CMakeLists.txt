# A C project that uses Wold in the two ways that examples/CMakeLists.txt does not show: as a
# subproject if WOLD_GIT_URL is given, and through the static libraries.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES C)

if(WOLD_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(wold GIT_REPOSITORY ${WOLD_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(wold)
else()
    find_package(wold REQUIRED COMPONENTS static)
endif()

add_executable(with_shared first_picture.c)
target_link_libraries(with_shared PRIVATE wold::wold wold::io)

add_executable(with_static first_picture.c)
target_link_libraries(with_static PRIVATE wold::wold_static wold::io_static)

add_executable(static_ruts ruts.c)
target_link_libraries(static_ruts PRIVATE wold::sim_static)
