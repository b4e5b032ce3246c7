breakroom_library(web fcgi USES app PACKAGES fcgi libctemplate libdeflate libqrencode nlohmann_json
                  LINKS PocoFoundation PocoNet)

# The names of the templates, which view/template_name.h checks the code against.
set(folder ${PROJECT_SOURCE_DIR}/templates)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
list(FILTER templates EXCLUDE REGEX "^(lang|parts)/")
list(JOIN templates "\",\n\"" names)
generate_include(web template_names.inc "\"${names}\"" "")

add_executable(breakroom-fcgi main.cpp)
target_link_libraries(breakroom-fcgi PRIVATE web)
target_precompile_headers(breakroom-fcgi REUSE_FROM precompiled)
install(TARGETS breakroom-fcgi DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/breakroom)
