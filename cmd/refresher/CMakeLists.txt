find_package(Threads REQUIRED)
add_executable(breakroom-refresher main.cpp)
target_link_libraries(breakroom-refresher PRIVATE app Threads::Threads)
install(TARGETS breakroom-refresher DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/breakroom)
