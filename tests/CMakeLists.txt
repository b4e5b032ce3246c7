find_package(Boost REQUIRED COMPONENTS unit_test_framework)
add_custom_target(tests)

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC Boost::unit_test_framework)
target_compile_definitions(test_main PUBLIC
  BOOST_TEST_DYN_LINK SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
expose_headers(test_main PUBLIC tests)
target_compile_options(test_main PUBLIC -O0)  # Tests build three times as fast.
# Compiled as one, test files are included, and GCC takes their private fixtures for a header's.
target_compile_options(test_main PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

add_library(precompiled_for_tests OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(precompiled_for_tests PRIVATE test_main)
target_precompile_headers(precompiled_for_tests PRIVATE ${standard_headers} <boost/test/unit_test.hpp>)

# Makes the current folder one Boost.Test program, test_NAME, linked with the given targets.
# With DATABASE it runs beside a PostgreSQL cluster of its own.
function(breakroom_test name)
  cmake_parse_arguments(ARG DATABASE "" "" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main ${ARG_UNPARSED_ARGUMENTS})
  target_precompile_headers(test_${name} REUSE_FROM precompiled_for_tests)
  add_dependencies(tests test_${name})
  if(ARG_DATABASE)
    add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-postgres $<TARGET_FILE:test_${name}>)
  else()
    add_test(NAME ${name} COMMAND test_${name})
  endif()
endfunction()

file(GLOB subjects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(subject ${subjects})
  cmake_path(GET subject PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
