# What `cmake --install` installs. Each file finds the others by relative paths, so the prefix may
# be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

include("${CMAKE_CURRENT_LIST_DIR}/install_bazel.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/install_prebuilt.cmake")
set(confute_has_prebuilt OFF)
_confute_install_prebuilt()

# The prebuilt engine does not suit every compiler and sanitizer, so CMake's users get its sources.
# They are found by globbing, and the version keeps an earlier release's files out of their way.
set(confute_sources_folder "${CMAKE_INSTALL_DATADIR}/confute-${PROJECT_VERSION}")
install(DIRECTORY engine gens DESTINATION "${confute_sources_folder}")
install(DIRECTORY cmake DESTINATION "${confute_sources_folder}" USE_SOURCE_PERMISSIONS)

install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(confute_config_folder "${CMAKE_INSTALL_DATADIR}/cmake/confute")
configure_package_config_file(cmake/confute-config.cmake.in package/confute-config.cmake
                              INSTALL_DESTINATION "${confute_config_folder}"
                              PATH_VARS confute_sources_folder CMAKE_INSTALL_LIBDIR
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/confute-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/package/confute-config.cmake"
              "${PROJECT_BINARY_DIR}/package/confute-config-version.cmake"
        DESTINATION "${confute_config_folder}")
