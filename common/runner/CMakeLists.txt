find_package(CLI11 REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)

add_library(course_runner STATIC src/chapter.cpp src/device.cpp src/isolate.cpp src/outcome.cpp
                                 src/report.cpp src/step.cpp src/predict/listing.cpp
                                 src/predict/predict.cpp src/predict/sources.cpp)
set_property(SOURCE src/predict/predict.cpp APPEND PROPERTY COMPILE_DEFINITIONS
             "COURSE_BUILD_ROOT=\"${CMAKE_BINARY_DIR}\"")
target_include_directories(course_runner PUBLIC include)
target_link_libraries(course_runner PUBLIC course_backend CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(course_runner PRIVATE COURSE_BACKEND="${COURSE_BACKEND}"
                                                 COURSE_DIAGNOSED_STATUS=${COURSE_DIAGNOSED_STATUS}
                                                 "COURSE_ROOT=\"${COURSE_ROOT}\"")

add_library(course_main STATIC src/main.cpp)
target_link_libraries(course_main PUBLIC course_runner)

add_library(course_bench STATIC EXCLUDE_FROM_ALL src/bench.cpp)
target_link_libraries(course_bench PUBLIC course_runner)

# The workshop links these two by their paths.
add_library(course_checker STATIC EXCLUDE_FROM_ALL checker/main.cpp checker/par.cpp checker/trial.cpp
                                                   checker/watch_${COURSE_BACKEND}.cpp)
target_include_directories(course_checker PRIVATE ../cpu)
target_link_libraries(course_checker PUBLIC course_runner)
set_target_properties(course_checker course_runner PROPERTIES
                      ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
if(COURSE_BACKEND STREQUAL "cpu")
  target_sources(course_checker PRIVATE checker/rules_cpu.cpp)
  add_dependencies(course_checker course_profiler)
endif()
