neurarium_room(core_models . USES core_files core_learning PRIVATE Qt6::Core nlohmann_json::nlohmann_json)
qt_add_resources(core_models models PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/digit-reader.csv OUTPUT_TARGETS resources)
set_target_properties(core_models PROPERTIES RESOURCE_TARGETS "${resources}") # they are installed with it
