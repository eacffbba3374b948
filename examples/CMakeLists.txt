# Copy this folder anywhere, then:
#   cmake -B build -DCMAKE_PREFIX_PATH=/where/wold/is/installed && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(wold_examples LANGUAGES C)

if(NOT TARGET wold::io)
    find_package(wold 0.1 REQUIRED)
endif()

foreach(example cross_fade first_picture lamp_in_fog load_model meadow real_sky short_film sparks)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE wold::io)
endforeach()

# This one needs no device.
add_executable(ruts ruts.c)
target_link_libraries(ruts PRIVATE wold::sim)

# These two open a window.
find_package(SDL2 CONFIG QUIET)
find_package(Vulkan QUIET)
if(TARGET SDL2::SDL2 AND TARGET Vulkan::Vulkan)
    foreach(example game_loop own_swapchain)
        add_executable(${example} ${example}.c)
        target_link_libraries(${example} PRIVATE wold::wold SDL2::SDL2 Vulkan::Vulkan)
    endforeach()
endif()
