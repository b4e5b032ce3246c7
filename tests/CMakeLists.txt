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

# Makes a folder of tests/ one Boost.Test program, linked with the given targets: app/jobs becomes
# test_app_jobs. With DATABASE it runs beside a PostgreSQL cluster of its own.
function(breakroom_test folder)
  cmake_parse_arguments(ARG DATABASE "" "" ${ARGN})
  string(REPLACE / _ name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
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

find_package(nlohmann_json REQUIRED)
breakroom_test(base base)
breakroom_test(prose prose nlohmann_json::nlohmann_json)
breakroom_test(store store DATABASE)
breakroom_test(people people DATABASE)
breakroom_test(forum forum DATABASE)
breakroom_test(moderation moderation)
breakroom_test(app/account app DATABASE)
breakroom_test(app/admin app DATABASE)
breakroom_test(app/jobs app DATABASE)
breakroom_test(app/moderation app DATABASE)
breakroom_test(app/posting app DATABASE)
breakroom_test(app/reading app DATABASE)
breakroom_test(migrations migrations DATABASE)
breakroom_test(web web PkgConfig::web_packages DATABASE)

foreach(uploader app_admin app_moderation app_posting migrations web)
  add_dependencies(test_${uploader} breakroom-media)
endforeach()

# A folder that needs more than a line has a file of its own.
file(GLOB subjects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(subject ${subjects})
  cmake_path(GET subject PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
