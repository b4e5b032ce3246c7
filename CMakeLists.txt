cmake_minimum_required(VERSION 3.25)
project(breakroom VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -D_FORTIFY_SOURCE=2")

find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
find_package(PkgConfig REQUIRED)
include(GNUInstallDirs)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    -fstack-protector-strong -D_GLIBCXX_ASSERTIONS)
add_link_options(LINKER:--as-needed)
option(BREAKROOM_WERROR "Treat the compiler's warnings as errors" OFF)
if(BREAKROOM_WERROR)
  add_compile_options(-Werror)
endif()

add_subdirectory(lib)
add_subdirectory(cmd)
add_subdirectory(fcgi)

option(BREAKROOM_TESTS "Offer the `tests` target, which needs Boost.Test" OFF)
if(BREAKROOM_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
