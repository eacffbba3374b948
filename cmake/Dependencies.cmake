# Finds what Wold builds on. All of it arrives as imported targets, whose headers CMake treats as
# system headers, so that our warnings apply to our code alone.

# Makes wold::NAME for a library of which only the headers are used. Further arguments are folders
# to look in.
function(wold_find_headers name header hint)
    string(TOUPPER "WOLD_${name}_INCLUDE_DIR" variable)
    find_path(${variable} ${header} HINTS ${ARGN} PATH_SUFFIXES ${name}
              DOC "The folder that holds ${header}")
    if(NOT ${variable})
        message(FATAL_ERROR "${header} was not found. Install ${hint}, or set ${variable}.")
    endif()
    add_library(wold::${name} INTERFACE IMPORTED)
    target_include_directories(wold::${name} INTERFACE ${${variable}})
endfunction()

# libwold opens the Vulkan loader at run time, so it needs no more than the headers.
wold_find_headers(vulkan vulkan/vulkan_core.h "the Vulkan SDK or libvulkan-dev"
                  $ENV{VULKAN_SDK}/include)

# Debian 12 packages all but this one header, so there it is unpacked from Debian 13's package.
set(unpacked_vma ${PROJECT_BINARY_DIR}/vma)
find_path(WOLD_VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma
          HINTS $ENV{VULKAN_SDK}/include ${unpacked_vma} DOC "The folder that holds vk_mem_alloc.h")
if(NOT WOLD_VMA_INCLUDE_DIR AND WOLD_DOWNLOAD_VMA AND EXISTS /etc/debian_version)
    execute_process(COMMAND bash ${PROJECT_SOURCE_DIR}/scripts/unpack-from-debian
        libvulkan-memory-allocator-dev trixie ${unpacked_vma} usr/include/vk_mem_alloc.h)
endif()
wold_find_headers(vma vk_mem_alloc.h "Vulkan Memory Allocator 3" ${unpacked_vma})

wold_find_headers(cglm cglm/cglm.h "cglm")
wold_find_headers(stb stb_dxt.h "stb")
find_program(WOLD_GLSLC glslc HINTS $ENV{VULKAN_SDK}/bin REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)

set(WOLD_SYSTEM_LIBRARIES ${CMAKE_DL_LIBS})
if(UNIX)
    list(APPEND WOLD_SYSTEM_LIBRARIES m pthread)
endif()

if(WOLD_BUILD_SIM)
    find_package(PkgConfig REQUIRED)
    set(WOLD_SIM_MODULES libzstd)
    # Debian has no ODE for MinGW, and pkg-config would offer the host's.
    if(WOLD_USE_ODE AND NOT (MINGW AND CMAKE_CROSSCOMPILING))
        pkg_check_modules(wold_ode ode)
        if(wold_ode_FOUND)
            list(APPEND WOLD_SIM_MODULES ode)
            set(WOLD_SIM_DEFINITIONS WOLD_HAS_ODE)
        endif()
    endif()
    foreach(module IN LISTS WOLD_SIM_MODULES)
        pkg_check_modules(wold_${module} REQUIRED IMPORTED_TARGET ${module})
        list(APPEND WOLD_SIM_LIBRARIES PkgConfig::wold_${module})
    endforeach()
endif()

if(WOLD_BUILD_IO)
    find_package(draco CONFIG REQUIRED)
    find_package(tinyexr CONFIG REQUIRED)
    set(WOLD_IO_LIBRARIES meshoptimizer::meshoptimizer draco::draco tinyexr::tinyexr)

    set(WOLD_IO_MODULES jansson spng libturbojpeg libwebp libzstd zlib)
    foreach(module IN LISTS WOLD_IO_MODULES)
        pkg_check_modules(wold_${module} REQUIRED IMPORTED_TARGET ${module})
        list(APPEND WOLD_IO_LIBRARIES PkgConfig::wold_${module})
    endforeach()
endif()
