add_library(moonbeam_test_support STATIC)
# A cross build runs only the core's tests, which start no other program.
if(CMAKE_CROSSCOMPILING)
  moonbeam_sources(moonbeam_test_support support/** EXCEPT support/process.cpp)
else()
  moonbeam_sources(moonbeam_test_support support/**)
endif()
target_link_libraries(moonbeam_test_support PUBLIC moonbeam::core PRIVATE moonbeam_third_party::stb)
target_compile_definitions(moonbeam_test_support PUBLIC MOONBEAM_LEVELS="${PROJECT_SOURCE_DIR}/levels"
                                                        MOONBEAM_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

if(MOONBEAM_APP AND NOT CMAKE_CROSSCOMPILING)
  add_library(moonbeam_test_rigs STATIC)
  moonbeam_sources(moonbeam_test_rigs rigs)
  target_link_libraries(moonbeam_test_rigs PUBLIC moonbeam_test_support moonbeam_ui PkgConfig::freetype PRIVATE X11::X11)
  target_compile_definitions(moonbeam_test_rigs PUBLIC MOONBEAM_PROGRAM="$<TARGET_FILE:moonbeam>")
  add_dependencies(moonbeam_test_rigs moonbeam)
  set_source_files_properties(rigs/window_rig.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

add_executable(moonbeam_same_bits)
moonbeam_sources(moonbeam_same_bits same_bits)
target_link_libraries(moonbeam_same_bits PRIVATE moonbeam_test_support)
if(EMSCRIPTEN)
  target_link_options(moonbeam_same_bits PRIVATE -sSINGLE_FILE -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB
                      -sINITIAL_MEMORY=32MB "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/levels@${PROJECT_SOURCE_DIR}/levels\"")
  return()
endif()

# Compiled in every test build, so that it is linted; linked only where there is libFuzzer.
add_library(moonbeam_fuzz_readers OBJECT)
moonbeam_sources(moonbeam_fuzz_readers fuzz)
target_link_libraries(moonbeam_fuzz_readers PUBLIC moonbeam::core)
if(MOONBEAM_FUZZ)
  add_executable(moonbeam_fuzz)
  target_link_libraries(moonbeam_fuzz PRIVATE moonbeam_fuzz_readers -fsanitize=fuzzer)
endif()

if(MOONBEAM_BENCHMARKS)
  add_executable(moonbeam_bench)
  moonbeam_sources(moonbeam_bench bench bench/*)
  target_link_libraries(moonbeam_bench PRIVATE moonbeam_test_rigs benchmark::benchmark_main benchmark_peers)
endif()
if(NOT MOONBEAM_TESTS)
  return()
endif()

include("${doctest_DIR}/doctest.cmake")
add_library(moonbeam_test_main OBJECT main.cpp)
target_compile_features(moonbeam_test_main PUBLIC cxx_std_20)
target_compile_definitions(moonbeam_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(moonbeam_test_main PUBLIC doctest::doctest)

function(moonbeam_tests folder library)
  set(target moonbeam_${folder}_tests)
  add_executable(${target})
  moonbeam_sources(${target} ${folder} ${folder}/*)
  target_link_libraries(${target} PRIVATE moonbeam_test_main ${library})
  # Optimising test code takes far longer than running it.
  target_compile_options(${target} PRIVATE -O0 $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  # These need browsers or Wine, so `./run` has commands of their own for them.
  if(NOT folder MATCHES "^(web|ports)$" AND NOT CMAKE_CROSSCOMPILING)
    doctest_discover_tests(${target} TEST_PREFIX "${folder}: " PROPERTIES TIMEOUT 600)
  endif()
endfunction()

add_subdirectory(released_api)

# The sanitizers bring their own allocator.
if(NOT MOONBEAM_SANITIZE AND NOT MOONBEAM_SANITIZE_THREADS)
  add_executable(moonbeam_allocations)
  moonbeam_sources(moonbeam_allocations allocations)
  target_link_libraries(moonbeam_allocations PRIVATE moonbeam_test_support)
  add_test(NAME "core: a try of the solver allocates nothing" COMMAND moonbeam_allocations)
endif()

moonbeam_tests(core moonbeam_test_support)
if(MOONBEAM_APP AND NOT CMAKE_CROSSCOMPILING)
  moonbeam_tests(editor moonbeam_test_rigs)
  moonbeam_tests(app moonbeam_test_rigs)
  moonbeam_tests(released moonbeam_test_rigs)
  moonbeam_tests(window moonbeam_test_rigs)
  moonbeam_tests(web moonbeam_test_rigs)
  moonbeam_tests(ports moonbeam_test_rigs)
  target_link_libraries(moonbeam_app_tests PRIVATE PkgConfig::cairo)

  # What the sanitizers run. In a window they would mostly report on the OpenGL driver.
  add_custom_target(windowless_tests)
  add_dependencies(windowless_tests moonbeam_core_tests moonbeam_editor_tests moonbeam_app_tests moonbeam_released_tests
                   moonbeam_released_api)
  add_custom_target(threaded_tests)
  add_dependencies(threaded_tests moonbeam_core_tests moonbeam_editor_tests)
endif()
