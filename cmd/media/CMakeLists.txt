add_subdirectory(confine)

pkg_check_modules(media_packages REQUIRED IMPORTED_TARGET
  Magick++ lcms2 libavif libheif libwebpdemux libwebpmux nlohmann_json)
find_package(GIF 5.2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp picture/*.cpp video/*.cpp)
add_executable(breakroom-media ${sources})
target_link_libraries(breakroom-media PRIVATE media_confine PkgConfig::media_packages GIF::GIF)
install(TARGETS breakroom-media DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/breakroom)
