cmake_minimum_required(VERSION 3.25)
project(breakroom VERSION 0.3.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -D_FORTIFY_SOURCE=2")

find_program(ccache ccache)
if(ccache)
  # Without these, ccache passes over each file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${ccache})
endif()
find_package(PkgConfig REQUIRED)
# Linked by its libraries' names, since its targets' macros would rule out the precompiled header.
find_package(Poco REQUIRED COMPONENTS Net)
include(GNUInstallDirs)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    -fstack-protector-strong -pthread -D_GLIBCXX_ASSERTIONS)
# Each program keeps only the code that it uses, and so takes less memory.
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(LINKER:--as-needed,--gc-sections)
option(BREAKROOM_WERROR "Treat the compiler's warnings as errors" OFF)
if(BREAKROOM_WERROR)
  add_compile_options(-Werror)
endif()

# Installs files that name our programs and data by their places under /usr, with the real places
# put in. That happens at install time, since `cmake --install --prefix` may choose them.
function(install_with_prefix destination)
  string(CONFIGURE [[
    foreach(pair "bin;@CMAKE_INSTALL_BINDIR@" "libexec;@CMAKE_INSTALL_LIBEXECDIR@"
                 "share;@CMAKE_INSTALL_DATADIR@" "target;@destination@")
      list(POP_FRONT pair name folder)
      cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
      cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${prefix}" OUTPUT_VARIABLE ${name})
    endforeach()
    set(sources "@ARGN@")
    foreach(source IN LISTS sources)
      file(READ "${source}" text)
      foreach(name bin libexec share)
        string(REPLACE "/usr/${name}/breakroom" "${${name}}/breakroom" text "${text}")
      endforeach()
      cmake_path(GET source FILENAME name)
      file(INSTALL "${source}" DESTINATION "${target}" TYPE FILE)
      file(WRITE "$ENV{DESTDIR}${target}/${name}" "${text}")
    endforeach()
  ]] code @ONLY)
  install(CODE "${code}")
endfunction()

# Parsing these takes most of a small file's time, so they are compiled once.
set(standard_headers <algorithm> <array> <chrono> <cstdint> <filesystem> <functional> <map> <memory>
    <optional> <set> <sstream> <stdexcept> <string> <string_view> <variant> <vector>)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(precompiled OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_precompile_headers(precompiled PRIVATE ${standard_headers})

# Each folder's files are compiled as one, so that the libraries' headers are parsed once for them
# all. Two files of a folder must therefore not define the same name.
option(CMAKE_UNITY_BUILD "Compile each folder's files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# For a target whose files are in several folders.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${name}")
  endforeach()
endfunction()

add_subdirectory(lib)
add_subdirectory(cmd)
add_subdirectory(fcgi)
add_subdirectory(systemd)

# A page loads all the script's modules as one file.
find_program(esbuild esbuild REQUIRED)
file(GLOB modules CONFIGURE_DEPENDS static/js/*.js)
set(bundle ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/script.js)
add_custom_command(OUTPUT ${bundle} DEPENDS ${modules}
  COMMAND ${esbuild} ${PROJECT_SOURCE_DIR}/static/js/main.js --bundle --minify --format=esm
          --target=es2022 --log-level=warning --outfile=${bundle})
add_custom_target(script DEPENDS ${bundle})
add_dependencies(breakroom-fcgi script)
install(FILES ${bundle} DESTINATION ${CMAKE_INSTALL_DATADIR}/breakroom)

file(GLOB nginx_files CONFIGURE_DEPENDS nginx/*.conf)
install_with_prefix(${CMAKE_INSTALL_DATADIR}/breakroom/nginx ${nginx_files})
install(DIRECTORY templates static DESTINATION ${CMAKE_INSTALL_DATADIR}/breakroom)
install(FILES lib/base/config/example.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/breakroom)
install(FILES INSTALL.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} FILES_MATCHING PATTERN *.md PATTERN *.svg)

option(BREAKROOM_TESTS "Offer the `tests` target, which needs Boost.Test" OFF)
if(BREAKROOM_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
