add_executable(bench_markup markup.cpp)
target_link_libraries(bench_markup PRIVATE prose)
add_executable(bench_members members/main.cpp)
target_link_libraries(bench_members PRIVATE forum)
