neurarium_test(files_tests . core_files fuzz_targets Qt6::Gui ZLIB::ZLIB)
target_compile_definitions(files_tests PRIVATE SAVED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/saved")
