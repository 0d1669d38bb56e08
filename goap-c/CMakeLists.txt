# Builds libgoap with Cargo, and installs it with its headers, a CMake package and a pkg-config file.
cmake_minimum_required(VERSION 3.20)

file(STRINGS include/goap.h version REGEX "^#define GOAP_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(goap VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(GOAP_PROFILE release CACHE STRING "Cargo's profile")
set(GOAP_SIZE_CLASS medium CACHE STRING "The largest domain that loads: small, medium, large or huge")
set(GOAP_TARGET_DIR "${PROJECT_SOURCE_DIR}/../target" CACHE PATH "Where Cargo builds")
option(GOAP_COMMAND "Build and install the `goap` command too" ON)
find_program(CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)

if(NOT GOAP_SIZE_CLASS MATCHES "^(small|medium|large|huge)$")
    message(FATAL_ERROR "GOAP_SIZE_CLASS is `${GOAP_SIZE_CLASS}`; make it small, medium, large or huge")
elseif(NOT GOAP_SIZE_CLASS STREQUAL medium)
    list(APPEND choices --features goap-c/${GOAP_SIZE_CLASS})
endif()
if(GOAP_COMMAND)
    list(APPEND choices --package goap-cli)
endif()
add_custom_target(cargo ALL USES_TERMINAL WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND "${CARGO}" build --locked --profile ${GOAP_PROFILE} --target-dir "${GOAP_TARGET_DIR}"
        --package goap-c ${choices})
string(REGEX REPLACE "^dev$" debug folder ${GOAP_PROFILE})
set(built "${GOAP_TARGET_DIR}/${folder}")

# `system_libraries` are those that Rust's standard library needs, in a program that links the static one.
set(shared ${CMAKE_SHARED_LIBRARY_PREFIX}goap${CMAKE_SHARED_LIBRARY_SUFFIX})
set(shared_folder ${CMAKE_INSTALL_LIBDIR})
set(static ${CMAKE_STATIC_LIBRARY_PREFIX}goap${CMAKE_STATIC_LIBRARY_SUFFIX})
if(MSVC)
    set(shared_folder ${CMAKE_INSTALL_BINDIR})
    set(system_libraries advapi32 bcrypt dbghelp ntdll userenv ws2_32)
    install(FILES "${built}/goap.dll.lib" TYPE LIB)
elseif(APPLE)
    set(system_libraries iconv m)
elseif(UNIX)
    set(system_libraries dl m pthread)
else()
    message(FATAL_ERROR "This file has no rules for your toolchain; run `cargo build --release --package goap-c`")
endif()

if(GOAP_COMMAND)
    install(PROGRAMS "${built}/goap${CMAKE_EXECUTABLE_SUFFIX}" TYPE BIN)
endif()
install(PROGRAMS "${built}/${shared}" DESTINATION ${shared_folder})
install(FILES "${built}/${static}" TYPE LIB)
install(FILES include/goap.h include/goap.hpp TYPE INCLUDE)
install(FILES ../LICENSE-APACHE ../LICENSE-MIT TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/goap)
configure_package_config_file(cmake/goapConfig.cmake.in goapConfig.cmake INSTALL_DESTINATION ${package_folder}
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_folder)
write_basic_package_version_file(goapConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/goapConfig.cmake" "${PROJECT_BINARY_DIR}/goapConfigVersion.cmake"
    DESTINATION ${package_folder})

# Relative to the file, so that the installed tree can be moved.
file(RELATIVE_PATH includes "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" system_flags)
configure_file(cmake/goap.pc.in goap.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/goap.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
