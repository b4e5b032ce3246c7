# Makes the current folder a library. USES names the other folders and the outside targets that it
# may use; PACKAGES names pkg-config modules, whose headers stay out of ours.
function(breakroom_library name)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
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
