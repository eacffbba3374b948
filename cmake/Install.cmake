# Installation, the CMake package, pkg-config files and CPack. No installed file names the prefix,
# so `cmake --install --prefix` may choose any, and the result may be moved.

include(CMakePackageConfigHelpers)

set(libraries wold)
if(WOLD_BUILD_SIM)
    list(APPEND libraries wold_sim)
endif()
if(WOLD_BUILD_IO)
    list(APPEND libraries wold_io)
endif()
list(TRANSFORM libraries APPEND _static OUTPUT_VARIABLE static_libraries)

set(origin $ORIGIN)
if(APPLE)
    set(origin @loader_path)
endif()
set_target_properties(${libraries} PROPERTIES INSTALL_RPATH ${origin})

install(TARGETS ${libraries} EXPORT wold-shared INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS ${static_libraries} EXPORT wold-static
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/wold TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

# All that is installed, for building without the tests.
add_custom_target(wold_product)
add_dependencies(wold_product ${libraries} ${static_libraries})

if(WOLD_BUILD_COMMAND)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(wold_command PROPERTIES INSTALL_RPATH ${origin}/${bin_to_lib})
    install(TARGETS wold_command)
    install(DIRECTORY examples/slurm DESTINATION ${CMAKE_INSTALL_DATADIR}/wold
            FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                             WORLD_READ WORLD_EXECUTE)
    add_dependencies(wold_product wold_command)
endif()

# The CMake package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wold)
configure_package_config_file(cmake/wold-config.cmake.in package/wold-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(package/wold-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/wold-config.cmake
              ${PROJECT_BINARY_DIR}/package/wold-config-version.cmake
        DESTINATION ${package_folder})
install(EXPORT wold-shared NAMESPACE wold:: DESTINATION ${package_folder})
install(EXPORT wold-static NAMESPACE wold:: DESTINATION ${package_folder})

# pkg-config. What a static link needs is listed as flags and not as required modules, or a user of
# the shared libraries would need those modules' development files too.
function(wold_install_pkg_config name description requires)
    set(private_libraries ${ARGN} ${WOLD_CXX_RUNTIME} ${WOLD_SYSTEM_LIBRARIES})
    list(TRANSFORM private_libraries PREPEND -l)
    list(JOIN private_libraries " " private_libraries)
    set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${folder} OUTPUT_VARIABLE prefix)
    file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/wold.pc.in package/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/${name}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

wold_install_pkg_config(wold "${PROJECT_DESCRIPTION}" "" meshoptimizer)
if(WOLD_BUILD_SIM)
    set(sim_libraries)
    foreach(module IN LISTS WOLD_SIM_MODULES)
        list(APPEND sim_libraries ${wold_${module}_LIBRARIES})
    endforeach()
    wold_install_pkg_config(wold_sim "Soil and vehicles for Wold" "wold = ${PROJECT_VERSION}"
                            ${sim_libraries})
endif()
if(WOLD_BUILD_IO)
    set(io_libraries meshoptimizer draco tinyexr)
    foreach(module IN LISTS WOLD_IO_MODULES)
        list(APPEND io_libraries ${wold_${module}_LIBRARIES})
    endforeach()
    wold_install_pkg_config(wold_io "glTF models, images and scene files for Wold"
                            "wold_sim = ${PROJECT_VERSION}" ${io_libraries})
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_PACKAGE_VENDOR "The Wold authors")
    set(CPACK_PACKAGE_CONTACT "The Wold authors")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES
        "/\\.git(/|$)" "/\\.deps/" "^${PROJECT_SOURCE_DIR}/build[^/]*/" "/node_modules/")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libvulkan1) # opened at run time, so unseen by shlibdeps
    include(CPack)
endif()
