breakroom_library(config USES files PACKAGES tomlplusplus)
target_compile_definitions(config PRIVATE
  SHARE_DIR="${CMAKE_INSTALL_FULL_DATADIR}/breakroom"
  LIBEXEC_DIR="${CMAKE_INSTALL_FULL_LIBEXECDIR}/breakroom")
