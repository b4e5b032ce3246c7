breakroom_library(media_confine cmd/media/confine USES base PACKAGES libseccomp)

pkg_check_modules(media_packages REQUIRED IMPORTED_TARGET
  Magick++ lcms2 libavif libheif libpng libqpdf libturbojpeg libwebp libwebpdemux libwebpmux
  nlohmann_json poppler-cpp zlib)
find_package(GIF 5.2 REQUIRED)

# All but main(), which the tests replace to try the confinement from inside.
file(GLOB sources CONFIGURE_DEPENDS document/*.cpp picture/*.cpp video/*.cpp)
add_library(media_helper STATIC aperture.cpp boxes.cpp job_files.cpp sniff.cpp ${sources})
target_link_libraries(media_helper PUBLIC media_confine PkgConfig::media_packages GIF::GIF)
compile_by_folder(media_helper)
expose_headers(media_helper PUBLIC cmd/media)

add_executable(breakroom-media main.cpp)
target_link_libraries(breakroom-media PRIVATE media_helper)
install(TARGETS breakroom-media DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/breakroom)
