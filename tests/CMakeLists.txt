find_package(Boost REQUIRED COMPONENTS unit_test_framework)
add_custom_target(tests)

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC Boost::unit_test_framework)
target_compile_definitions(test_main PUBLIC
  BOOST_TEST_DYN_LINK SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(test_main PUBLIC -O0)  # Tests build three times as fast.

# Makes the current folder one Boost.Test program, test_NAME, linked with the given targets.
function(breakroom_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_main ${ARGN})
  add_dependencies(tests test_${name})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB subjects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(subject ${subjects})
  cmake_path(GET subject PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
