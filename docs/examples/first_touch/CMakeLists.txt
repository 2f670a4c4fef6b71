cmake_minimum_required(VERSION 3.25)
project(first_touch LANGUAGES CXX)

set(MOONBEAM_SOURCE "" CACHE PATH "Build Moonbeam from this checkout instead of using an installed one")
if(MOONBEAM_SOURCE)
  set(MOONBEAM_COLLISION_ONLY ON)
  add_subdirectory("${MOONBEAM_SOURCE}" moonbeam)
else()
  find_package(moonbeam REQUIRED COMPONENTS collision)
endif()

add_executable(first_touch main.cpp)
target_link_libraries(first_touch PRIVATE moonbeam::collision)
