pkg_check_modules(convert_test_packages REQUIRED IMPORTED_TARGET lcms2 libwebpdemux nlohmann_json zlib)
breakroom_test(convert media_helper PkgConfig::convert_test_packages)
# Magick++ turns OpenMP on, and the shared headers were precompiled without it.
set_target_properties(test_convert PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

add_executable(media_probe probe/main.cpp)
target_link_libraries(media_probe PRIVATE media_helper)
add_dependencies(test_convert breakroom-media media_probe)

# Starting FFmpeg takes most of the time, so the videos run beside the rest under `ctest -j`.
set_tests_properties(convert PROPERTIES ENVIRONMENT BOOST_TEST_RUN_FILTERS=!*videos)
add_test(NAME convert_videos COMMAND test_convert --run_test=*videos)
