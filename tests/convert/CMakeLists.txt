pkg_check_modules(convert_test_packages REQUIRED IMPORTED_TARGET lcms2 libwebpdemux nlohmann_json zlib)
breakroom_test(convert convert PkgConfig::convert_test_packages)

add_executable(media_probe probe/main.cpp)
target_link_libraries(media_probe PRIVATE media_helper)
add_dependencies(test_convert breakroom-media media_probe)
