neurarium_test(cli_tests . core_support nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE CLI_PROGRAM="$<TARGET_FILE:neurarium-cli>"
    CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases/")
add_dependencies(cli_tests neurarium-cli)

add_test(NAME locale COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/locale.sh $<TARGET_FILE_DIR:neurarium-cli>)
add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE_DIR:neurarium-cli>)
set_tests_properties(locale manual PROPERTIES TIMEOUT 600)
