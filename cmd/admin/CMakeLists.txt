find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(admin_packages REQUIRED IMPORTED_TARGET libcurl)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(breakroom ${sources})
target_link_libraries(breakroom PRIVATE
  backup moderation snapshot ticks CLI11::CLI11 PkgConfig::admin_packages Threads::Threads)
target_compile_definitions(breakroom PRIVATE VERSION="${PROJECT_VERSION}")
install(TARGETS breakroom)

add_custom_command(OUTPUT breakroom.1 COMMAND breakroom --manual > breakroom.1 DEPENDS breakroom)
add_custom_target(manual ALL DEPENDS breakroom.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/breakroom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
