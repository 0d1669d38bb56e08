# Needs the folder where libgoap is installed on CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.20)
project(woodyard LANGUAGES C CXX)

find_package(goap 0.1 REQUIRED)
find_program(GOAP goap REQUIRED)

function(add_game name source language ids library)
    add_custom_command(OUTPUT ${ids} DEPENDS woodyard.goap VERBATIM
        COMMAND "${GOAP}" ids "${PROJECT_SOURCE_DIR}/woodyard.goap" --language ${language} --output ${ids})
    add_executable(${name} ${source} ${ids})
    target_include_directories(${name} PRIVATE "${PROJECT_BINARY_DIR}")
    target_link_libraries(${name} PRIVATE ${library})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF)
endfunction()

add_game(woodyard-c main.c c woodyard_ids.h goap::static)
add_game(woodyard-cpp main.cpp cpp woodyard_ids.hpp goap::goap)
