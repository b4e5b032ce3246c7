# Gives a target the folder's own headers, as "lib/NAME/file.h", through a link in the build tree.
# The source tree is on no include path, so a header of a folder that a target does not use, directly
# or through another, is not found.
function(expose_own_headers target scope)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
             OUTPUT_VARIABLE folder)
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} ${scope} ${root})
endfunction()

# Makes the current folder a library. USES names the other folders that it may use. PACKAGES
# names pkg-config modules, whose headers stay out of ours.
function(breakroom_library name)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  expose_own_headers(${name} PUBLIC)
  target_precompile_headers(${name} REUSE_FROM precompiled)
  # CMake lets static libraries use each other in a circle. This does not.
  add_custom_target(layer_${name})
  foreach(used IN LISTS ARG_USES)
    add_dependencies(layer_${name} layer_${used})
  endforeach()
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  if(ARG_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET GLOBAL ${ARG_PACKAGES})
    target_link_libraries(${name} PRIVATE PkgConfig::${name}_packages)
  endif()
endfunction()

file(GLOB subjects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(subject ${subjects})
  cmake_path(GET subject PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
