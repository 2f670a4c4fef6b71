# The programs that the docs show, built as a user builds them: each by itself, with only the library that it names.
set(examples "${PROJECT_SOURCE_DIR}/docs/examples")

add_executable(moonbeam_example_first_touch "${examples}/first_touch/main.cpp")
target_link_libraries(moonbeam_example_first_touch PRIVATE moonbeam::collision)
add_test(NAME "released: the example first_touch" COMMAND moonbeam_example_first_touch)
# The capsule's side starts at 0.3 and the wall at 5, on a way of 10.
set_tests_properties("released: the example first_touch" PROPERTIES
                     PASS_REGULAR_EXPRESSION "^it meets the wall 47% of the way along, with the normal \\(-1, 0\\)\n$")

add_executable(moonbeam_example_trace_level "${examples}/trace_level/main.cpp")
target_link_libraries(moonbeam_example_trace_level PRIVATE moonbeam::core)
add_test(NAME "released: the example trace_level"
         COMMAND moonbeam_example_trace_level "${PROJECT_SOURCE_DIR}/levels/samples/1-over-the-ridge.json")
set_tests_properties("released: the example trace_level" PROPERTIES PASS_REGULAR_EXPRESSION " at [^\n]*\nlit\n$")

set(snippets "${CMAKE_CURRENT_BINARY_DIR}/snippets")
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
add_custom_command(OUTPUT "${snippets}/collision-1.inc" DEPENDS extract_snippets.cmake ${pages} VERBATIM
                   COMMAND "${CMAKE_COMMAND}" "-DOUT=${snippets}" -P "${CMAKE_CURRENT_SOURCE_DIR}/extract_snippets.cmake")
add_executable(moonbeam_released_api "${snippets}/collision-1.inc")
moonbeam_sources(moonbeam_released_api .)
target_include_directories(moonbeam_released_api PRIVATE "${snippets}")
target_compile_definitions(moonbeam_released_api PRIVATE MOONBEAM_SNIPPETS="${snippets}")
target_link_libraries(moonbeam_released_api PRIVATE moonbeam::collision)
add_dependencies(moonbeam_released_api moonbeam_example_first_touch moonbeam_example_trace_level)
add_test(NAME "released: the snippets of the docs give what they say" COMMAND moonbeam_released_api)
