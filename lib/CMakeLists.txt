# Gives a target a folder's headers, as "lib/NAME/file.h", through a link in the build tree. The source
# tree is on no include path, so a header of a library that the target does not use is not found.
function(expose_headers target scope folder)
  set(link ${PROJECT_BINARY_DIR}/include/${target}/${folder})
  cmake_path(GET link PARENT_PATH parent)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${link} SYMBOLIC)
  target_include_directories(${target} ${scope} ${PROJECT_BINARY_DIR}/include/${target})
endfunction()

# Makes a folder a library, which may use only USES and what that uses. PACKAGES names pkg-config
# modules, and LINKS other libraries of the system.
function(breakroom_library name folder)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES;LINKS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX /main.cpp$)
  add_library(${name} STATIC ${sources})
  expose_headers(${name} PUBLIC ${folder})
  compile_by_folder(${name})
  target_precompile_headers(${name} REUSE_FROM precompiled)
  target_link_libraries(${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINKS})
  if(ARG_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET GLOBAL ${ARG_PACKAGES})
    target_link_libraries(${name} PRIVATE PkgConfig::${name}_packages)
  endif()
endfunction()

# Writes a file that the target's code includes, and does so again when one of `inputs` changes.
function(generate_include target name text inputs)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${name} CONTENT "@text@" @ONLY)
  target_include_directories(${target} PUBLIC ${PROJECT_BINARY_DIR}/generated)
endfunction()

# Each uses those above it.
breakroom_library(base lib/base PACKAGES icu-i18n icu-uc nlohmann_json tomlplusplus)
breakroom_library(prose lib/prose USES base PACKAGES icu-i18n icu-uc tomlplusplus
                  LINKS csv PocoFoundation stemmer)
breakroom_library(store lib/store USES prose PACKAGES libargon2 libcrypto libpq libpqxx libsodium
                  tomlplusplus)
breakroom_library(people lib/people USES store PACKAGES libcurl libidn2 libjwt liboath
                  LINKS PocoFoundation PocoNet zxcvbn)
breakroom_library(forum lib/forum USES people PACKAGES nlohmann_json)
breakroom_library(moderation lib/moderation USES forum PACKAGES nlohmann_json)
breakroom_library(site lib/site USES moderation PACKAGES libpq nlohmann_json tomlplusplus)
breakroom_library(app lib/app USES site PACKAGES nlohmann_json)

add_subdirectory(prose/words/dictionary)
add_dependencies(app word_forms)

target_compile_definitions(base PRIVATE PREFIX="${CMAKE_INSTALL_PREFIX}"
  DATA_DIR="${CMAKE_INSTALL_DATADIR}" LIBEXEC_DIR="${CMAKE_INSTALL_LIBEXECDIR}")

# The keys of the English phrases, which phrases/key.h checks the code against.
set(english ${PROJECT_SOURCE_DIR}/templates/lang/en.toml)
file(READ ${english} toml)
string(REGEX MATCHALL "\n(\\[[a-z_]+\\]|[a-z_0-9]+ =)" starts "\n${toml}")
foreach(start IN LISTS starts)
  string(REGEX MATCH "[a-z_0-9]+" name "${start}")
  if(start MATCHES "=$")
    string(APPEND keys "\"${table}.${name}\",\n")
  else()
    set(table ${name})
  endif()
endforeach()
generate_include(base phrase_keys.inc "${keys}" ${english})

set(link_rules ${PROJECT_SOURCE_DIR}/lib/prose/markup/links/rules.toml)
file(READ ${link_rules} toml)
generate_include(prose link_rules.inc "R\"rules(${toml})rules\"\n" ${link_rules})

# The migrations are compiled in, so that a program knows its own schema.
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
foreach(migration ${migrations})
  file(READ ${migration} sql)
  string(APPEND scripts "R\"migration(${sql})migration\",\n")
endforeach()
generate_include(store migrations.inc "${scripts}" "${migrations}")

# The acts and properties that lib/app defines, so that an act needs no row in a table.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS app/admin/*.cpp app/moderation/*.cpp)
foreach(source ${sources})
  file(STRINGS ${source} lines REGEX "^const (Act|Property) k")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "^const ([A-Za-z]+) (k[A-Za-z]+)" definition "${line}")
    string(TOUPPER ${CMAKE_MATCH_1} kind)
    string(APPEND acts "BREAKROOM_${kind}(${CMAKE_MATCH_2})\n")
  endforeach()
endforeach()
generate_include(app acts.inc "${acts}" "${sources}")

# The steps of migrations that need more than SQL.
breakroom_library(migrations migrations USES app)
