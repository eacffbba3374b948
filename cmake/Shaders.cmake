# Compiles each shader under src/ to SPIR-V and embeds it: src/features/cull/instances.comp becomes
# `shader_cull_instances_comp`, declared in the generated "shaders.h".

# Sets `out` to the generated files, to be compiled into libwold.
function(wold_embed_shaders out)
    set(root ${PROJECT_SOURCE_DIR}/src)
    set(generated ${PROJECT_BINARY_DIR}/shaders)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${root}
         ${root}/*.comp ${root}/*.vert ${root}/*.frag)

    set(outputs)
    set(declarations "")
    set(addresses "")
    foreach(shader IN LISTS shaders)
        string(REGEX MATCH "[^/]+/[^/]+$" name ${shader})
        string(MAKE_C_IDENTIFIER shader_${name} symbol)
        set(words ${generated}/${symbol}.inc)
        add_custom_command(OUTPUT ${words}
            COMMAND ${WOLD_GLSLC} --target-env=vulkan1.3 -O -Werror -I ${root} -mfmt=c
                    -MD -MF ${words}.d -o ${words} ${root}/${shader}
            COMMAND ${CMAKE_COMMAND} -DDEPFILE=${words}.d -DSOURCES=${root} -DOUTPUTS=${generated}
                    -P ${PROJECT_SOURCE_DIR}/cmake/EscapeDepfile.cmake
            DEPENDS ${root}/${shader}
            DEPFILE ${words}.d
            COMMENT "Compiling shader ${shader}"
            VERBATIM)
        configure_file(${PROJECT_SOURCE_DIR}/cmake/shader.c.in ${generated}/${symbol}.c @ONLY)
        list(APPEND outputs ${words} ${generated}/${symbol}.c)
        string(APPEND declarations "extern const gpu_shader ${symbol};\n")
        string(APPEND addresses "&${symbol},")
    endforeach()

    configure_file(${PROJECT_SOURCE_DIR}/cmake/shaders.h.in ${generated}/shaders.h @ONLY)
    set(${out} ${outputs} PARENT_SCOPE)
endfunction()
