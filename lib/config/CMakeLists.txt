breakroom_library(config USES files PACKAGES tomlplusplus)
target_compile_definitions(config PRIVATE PREFIX="${CMAKE_INSTALL_PREFIX}"
  DATA_DIR="${CMAKE_INSTALL_DATADIR}" LIBEXEC_DIR="${CMAKE_INSTALL_LIBEXECDIR}")
