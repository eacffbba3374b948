# Each tests/FOLDER/test_NAME.c or .py is one CTest test, called FOLDER/NAME.

pkg_check_modules(wold_cmocka REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(tests_root ${PROJECT_SOURCE_DIR}/tests)

# The libraries hide their internals, so a test that calls them holds its own copy of libwold.
set(tests_of_internals test_core_ephemeris test_core_graph test_core_hazards test_core_mips
    test_core_ground_patterns test_core_heightfield_earthworks test_core_heightfield_sources)

# Each takes only the part that it uses, which keeps the bundle small.
add_library(wold_internals STATIC)
target_link_libraries(wold_internals PUBLIC wold_objects)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(wold_internals INTERFACE
        LINKER:--gc-sections,--exclude-libs,libwold_internals.a)
    set(helper_options -ffunction-sections)
endif()

# Each takes about a minute or more. Without them `./run test` stays under 15 minutes on two cores.
set(long_tests cli/changed_films cli/film_keys cli/fly_through cli/ground_truth cli/sky cli/slurm
    cli/split_films cli/stopped_films core/calibration core/prepare core/sky_light core/truth
    core/unprojection demo/demo io/film/land io/film/mud io/film/routes io/film/sky
    io/scene_file/switch memory/failing memory/film project/outside viewer/demo viewer/editor
    viewer/loading)

function(wold_add_test file)
    string(REGEX REPLACE "test_([^/]+)\\.[a-z]+$" "\\1" name ${file})
    add_test(NAME ${name} COMMAND sh ${PROJECT_SOURCE_DIR}/scripts/run-one-test
                                  ${PROJECT_BINARY_DIR}/test-logs ${name} ${ARGN})
    set(environment
        WOLD=${PROJECT_BINARY_DIR}/bin/wold
        WOLD_TEST_SOURCE=${PROJECT_SOURCE_DIR}
        WOLD_TEST_BUILD=${PROJECT_BINARY_DIR})
    # These draw so little that lavapipe's optimiser takes more time than it saves.
    set(light_cores "prepare|debug|decals|glass|mud|water|dirt|stains|bending|calibration|truth")
    if(name MATCHES "^(io|memory|sim|viewer|editor|cli)/|^core/(${light_cores})$|^demo/demo"
       AND NOT name STREQUAL "cli/sky")
        list(APPEND environment GALLIVM_PERF=nopt)
    endif()
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 600)
    if(name IN_LIST long_tests)
        set_tests_properties(${name} PROPERTIES LABELS long)
    endif()
endfunction()

# Sets `out` to a library of the C files in a test folder that are not tests themselves.
function(wold_test_helpers out folder)
    string(MAKE_C_IDENTIFIER test_helpers_${folder} target)
    file(GLOB sources CONFIGURE_DEPENDS ${tests_root}/${folder}/*.c ${tests_root}/${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/test_[^/]*$")
    if(sources AND NOT TARGET ${target})
        add_library(${target} STATIC ${sources})
        target_compile_options(${target} PRIVATE ${helper_options})
        wold_configure_test_target(${target} ${folder})
    endif()
    set(${out} $<TARGET_NAME_IF_EXISTS:${target}> PARENT_SCOPE)
endfunction()

function(wold_configure_test_target target folder)
    wold_configure_target(${target})
    target_include_directories(${target} PRIVATE include tests)
    target_link_libraries(${target} PRIVATE
        PkgConfig::wold_cmocka wold::cglm ${WOLD_IO_LIBRARIES} ${WOLD_SYSTEM_LIBRARIES})
    if(folder MATCHES "^core(/|$)")
        target_include_directories(${target} PRIVATE src)
        if(target IN_LIST tests_of_internals)
            target_link_libraries(${target} PRIVATE wold_internals)
        else()
            target_link_libraries(${target} PRIVATE wold::wold)
        endif()
    elseif(folder STREQUAL "memory")
        get_target_property(type ${target} TYPE)
        if(type STREQUAL "EXECUTABLE")
            # Wrapping reaches only what is linked here, so these hold their own copy of it.
            if(target MATCHES "^test_memory_sim")
                target_link_libraries(${target} PRIVATE wold_sim_objects wold::wold)
            else()
                target_link_libraries(${target} PRIVATE wold_objects wold_io_objects
                    "$<FILTER:$<TARGET_OBJECTS:wold_sim_objects>,EXCLUDE,/src/base/>"
                    ${WOLD_SIM_LIBRARIES})
                add_dependencies(${target} wold_sim_objects)
            endif()
            foreach(function malloc calloc realloc aligned_alloc free json_loadb json_loads)
                target_link_options(${target} PRIVATE LINKER:--wrap=${function})
            endforeach()
        endif()
    elseif(folder STREQUAL "demo")
        wold_find_sources(kit_sources apps/wold/demo/kit)
        target_sources(${target} PRIVATE ${kit_sources})
        target_include_directories(${target} PRIVATE apps/wold)
    elseif(folder MATCHES "^sim(/|$)")
        target_link_libraries(${target} PRIVATE wold::sim)
    elseif(folder MATCHES "^(viewer|editor)$")
        target_link_libraries(${target} PRIVATE wold_app)
    elseif(NOT folder STREQUAL "support")
        target_link_libraries(${target} PRIVATE wold::io)
    endif()
endfunction()

function(wold_find_tests out extension)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${tests_root}
         ${tests_root}/test_*.${extension})
    if(NOT TARGET wold::viewer_libraries)
        list(FILTER files EXCLUDE REGEX "^viewer/")
    endif()
    set(${out} ${files} PARENT_SCOPE)
endfunction()

wold_find_tests(c_tests c)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(FILTER c_tests EXCLUDE REGEX "^memory/") # they need --wrap and backtrace()
endif()
foreach(file IN LISTS c_tests)
    cmake_path(GET file PARENT_PATH folder)
    string(REGEX REPLACE "test_([^/]+)\\.c$" "\\1" target ${file})
    string(MAKE_C_IDENTIFIER test_${target} target)
    add_executable(${target} ${tests_root}/${file})
    wold_test_helpers(folder_helpers ${folder})
    wold_test_helpers(shared_helpers support)
    target_link_libraries(${target} PRIVATE ${folder_helpers} ${shared_helpers})
    wold_configure_test_target(${target} ${folder})
    set_target_properties(${target} PROPERTIES
        LINKER_LANGUAGE CXX # the libraries hold C++, whose sanitizer runtime the C driver leaves out
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    wold_add_test(${file} $<TARGET_FILE:${target}>)
endforeach()

wold_find_tests(python_tests py)
foreach(file IN LISTS python_tests)
    wold_add_test(${file} ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/scripts/run_unittest.py
                  ${tests_root}/${file})
endforeach()

# Most of it runs on one core, so it starts first, and the other tests run beside it.
set_tests_properties(demo/demo PROPERTIES TIMEOUT 900 COST 10000)

# The one leaves the demo's files to the others, which then need not generate them.
set_tests_properties(cli/fly_through PROPERTIES DEPENDS demo/demo)
if(TEST viewer/demo)
    set_tests_properties(viewer/demo PROPERTIES DEPENDS demo/demo COST 9000)
endif()

foreach(tool count_drawn render_many)
    add_executable(${tool} ${tests_root}/demo/tools/${tool}.c)
    wold_configure_target(${tool})
    set_target_properties(${tool} PROPERTIES
        LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
target_link_libraries(count_drawn PRIVATE wold::io)
target_link_libraries(render_many PRIVATE wold_app)

# The examples get our warnings here. tests/project/ runs them, built as a user would.
add_subdirectory(examples)
get_directory_property(examples DIRECTORY examples BUILDSYSTEM_TARGETS)
foreach(example IN LISTS examples)
    wold_configure_target(${example})
    set_target_properties(${example} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endforeach()

# The benchmarks that a scene file cannot describe. They read a POSIX clock.
if(UNIX)
    file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.c)
    foreach(file IN LISTS benchmarks)
        cmake_path(GET file STEM benchmark)
        add_executable(${benchmark} ${file})
        wold_configure_target(${benchmark})
        target_link_libraries(${benchmark} PRIVATE wold::sim m)
    endforeach()
endif()
