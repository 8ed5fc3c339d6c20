cmake_minimum_required(VERSION 3.25...4.4)
project(pitfalls VERSION 0.1.0 DESCRIPTION "CUDA Pitfalls" LANGUAGES NONE)

# Another project that fetches this one gets the headers, and nothing else.
set(pitfalls_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/common/include")
include(common/cmake/pitfallsTarget.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

enable_language(CXX)
include(common/cmake/course.cmake)
add_subdirectory(common/workshop)
if(COURSE_BACKEND STREQUAL "cpu")
  add_subdirectory(common/cpu_bench)
endif()

file(GLOB chapters CONFIGURE_DEPENDS chapters/*/CMakeLists.txt)
foreach(chapter IN LISTS chapters)
  cmake_path(GET chapter PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

include(common/cmake/package.cmake)
