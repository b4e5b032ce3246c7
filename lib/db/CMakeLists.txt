breakroom_library(db USES clock enums PACKAGES libpqxx libpq)

# The migrations are compiled in, so that a program knows its own schema.
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migrations})
foreach(migration ${migrations})
  file(READ ${migration} sql)
  string(APPEND scripts "R\"migration(${sql})migration\",\n")
endforeach()
file(CONFIGURE OUTPUT migrations.inc CONTENT "@scripts@" @ONLY)
target_include_directories(db PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
