add_executable(bench_markup markup.cpp)
target_link_libraries(bench_markup PRIVATE prose)
