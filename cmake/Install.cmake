# What `cmake --install` adds to the programs: the desktop's files, the manual, and the core as a CMake package.
set(programs neurarium-cli)
if(NEURARIUM_WINDOW)
    list(APPEND programs neurarium)
    install(FILES installer/desktop/neurarium.desktop DESTINATION share/applications)
    install(FILES installer/desktop/neurarium.xml DESTINATION share/mime/packages)
    install(FILES installer/desktop/org.example.neurarium.metainfo.xml DESTINATION share/metainfo)
    install(FILES resources/icons/neurarium.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()
install(FILES README.md DESTINATION share/doc/neurarium)
install(DIRECTORY docs DESTINATION share/doc/neurarium PATTERN remake EXCLUDE)
install(FILES installer/debian/copyright DESTINATION share/doc/neurarium)

install(FILES installer/debian/apparmor DESTINATION share/neurarium/apparmor RENAME neurarium)

if(NOT CMAKE_CROSSCOMPILING)
    foreach(program IN LISTS programs)
        set(page ${PROJECT_BINARY_DIR}/share/man/man1/${program}.1)
        add_custom_command(OUTPUT ${page} DEPENDS ${program} cmake/ManPage.cmake VERBATIM
            COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DVERSION=${PROJECT_VERSION} -DPAGE=${page}
                -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
        add_custom_target(${program}-man ALL DEPENDS ${page})
        install(FILES ${page} DESTINATION share/man/man1)
    endforeach()
endif()

# Neurarium::core is every room of core/ but the rank's, which only the rank program links.
block()
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
    set(package lib/cmake/Neurarium)
    set(folders core)
    set(rooms "")
    while(folders)
        list(POP_FRONT folders folder)
        get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
        get_directory_property(inner DIRECTORY ${folder} SUBDIRECTORIES)
        list(APPEND rooms ${targets})
        list(APPEND folders ${inner})
    endwhile()
    list(FILTER rooms INCLUDE REGEX "^core_[a-z]+$")
    list(REMOVE_ITEM rooms core_rank)
    get_target_property(resources core_files RESOURCE_TARGETS)

    add_library(core INTERFACE)
    target_link_libraries(core INTERFACE ${rooms})
    target_compile_features(core INTERFACE cxx_std_20)
    if(NOT NEURARIUM_PORTABLE)
        install(FILES core/pool/helper_program.cpp DESTINATION ${package})
        target_sources(core INTERFACE $<INSTALL_INTERFACE:${package}/helper_program.cpp>)
        target_compile_definitions(core INTERFACE
            $<INSTALL_INTERFACE:NEURARIUM_INSTALLED_HELPERS="$<INSTALL_PREFIX>/${NEURARIUM_HELPERS}">)
    endif()
    install(TARGETS core ${rooms} ${resources} EXPORT Neurarium
        ARCHIVE DESTINATION lib/neurarium OBJECTS DESTINATION lib/neurarium INCLUDES DESTINATION include/neurarium)
    install(DIRECTORY core kernels DESTINATION include/neurarium FILES_MATCHING PATTERN *.h
        PATTERN rank EXCLUDE PATTERN loopback EXCLUDE PATTERN portable EXCLUDE PATTERN system EXCLUDE)
    install(EXPORT Neurarium NAMESPACE Neurarium:: FILE NeurariumTargets.cmake DESTINATION ${package})

    include(CMakePackageConfigHelpers)
    configure_file(cmake/NeurariumConfig.cmake.in package/NeurariumConfig.cmake @ONLY)
    write_basic_package_version_file(package/NeurariumConfigVersion.cmake COMPATIBILITY SameMinorVersion)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})
endblock()
