# It does not link `prose`, or each change there would make the file again.
add_executable(make-word-forms main.cpp ../stem.cpp)
expose_headers(make-word-forms PRIVATE lib/prose)
target_link_libraries(make-word-forms PRIVATE stemmer)

set(word_forms ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/word-forms)
add_custom_command(OUTPUT forms.txt DEPENDS list-forms
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/list-forms > forms.txt)
add_custom_command(OUTPUT ${word_forms} DEPENDS make-word-forms forms.txt
  COMMAND make-word-forms < forms.txt > ${word_forms})
add_custom_target(word_forms DEPENDS ${word_forms})
install(FILES ${word_forms} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/breakroom)
