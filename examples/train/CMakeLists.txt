cmake_minimum_required(VERSION 3.25)
project(Train LANGUAGES CXX)

find_package(Neurarium 0.1 REQUIRED)
add_executable(train train.cpp)
target_link_libraries(train PRIVATE Neurarium::core)
