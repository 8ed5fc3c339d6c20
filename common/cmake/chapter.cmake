# The functions that a chapter's CMakeLists.txt calls.

add_custom_target(chapters)
add_custom_target(benchmarks)
add_custom_target(checkers)
add_custom_target(exercises)
find_program(COURSE_NVCC nvcc HINTS "${CUDAToolkit_BIN_DIR}" NO_CMAKE_SYSTEM_PATH)

# course_sources(TARGET FILE...): adds .cu and .cpp files to a target, and links the runner.
function(course_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PRIVATE course_runner)
  set(host_files ${ARGN})
  list(FILTER host_files INCLUDE REGEX "\\.cpp$")
  set_property(SOURCE ${host_files} APPEND PROPERTY COMPILE_OPTIONS -O2 -ftree-vectorize)
  list(FILTER ARGN INCLUDE REGEX "\\.cu$")
  if(ARGN)
    course_compile_as_cuda(${target} ${ARGN})
  endif()
endfunction()

# course_wrap_program(FILE OUTPUT): writes OUTPUT in the build folder. For NAME.cuh or NAME.cu, it
# holds the whole program FILE inside namespace NAME, where its main is an ordinary function. That is
# how the steps call the functions of broken.cu and fixed.cu. The program's headers come first, so
# their include guards keep them out of the namespace.
function(course_wrap_program file output)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET output STEM namespace)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(STRINGS "${file}" includes REGEX "^#include <")
  list(JOIN includes "\n" includes)
  file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#ifndef COURSE_PROGRAM_@namespace@
#define COURSE_PROGRAM_@namespace@
@includes@
namespace @namespace@ {
#include "@file@"
}
#endif
]])
endfunction()

# course_chapter([FILE...]): builds steps/main.cu into the executable named as the folder is.
#
# The FILEs go into the library NAME_code, which the chapter's test and benchmarks link as well.
# In bench/, .cu files are benchmarks for a GPU, and .cpp files are benchmarks for any machine.
function(course_chapter)
  set(name ${PROJECT_NAME})
  course_wrap_program(broken.cu broken.cuh)
  course_wrap_program(fixed.cu fixed.cuh)
  if(ARGN)
    add_library(${name}_code STATIC)
    course_sources(${name}_code ${ARGN})
    target_include_directories(${name}_code PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  else()
    add_library(${name}_code INTERFACE)
  endif()
  target_include_directories(${name}_code INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}"
                                                    "${CMAKE_CURRENT_SOURCE_DIR}/steps"
                                                    "${CMAKE_CURRENT_BINARY_DIR}")
  target_compile_definitions(${name}_code INTERFACE COURSE_CHAPTER="${name}")

  add_executable(${name})
  course_sources(${name} steps/main.cu)
  target_link_libraries(${name} PRIVATE ${name}_code course_main)
  add_dependencies(chapters ${name})
  install(TARGETS ${name})

  add_library(${name}_check STATIC EXCLUDE_FROM_ALL)
  course_sources(${name}_check exercise/check.cpp)
  set_target_properties(${name}_check PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
  add_dependencies(${name}_check course_checker course-cc-tools)
  add_dependencies(checkers ${name}_check)

  # Only to see that nvcc takes it: a wrong answer's verdict never waits for that.
  add_library(${name}_exercise OBJECT EXCLUDE_FROM_ALL)
  course_sources(${name}_exercise exercise/exercise.cu)
  if(COURSE_BACKEND STREQUAL "cuda")
    set_target_properties(${name}_exercise PROPERTIES CUDA_PTX_COMPILATION ON)
  endif()
  add_dependencies(exercises ${name}_exercise)

  file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp bench/*.cu)
  if(COURSE_BACKEND STREQUAL "cpu")
    list(FILTER benchmarks INCLUDE REGEX "\\.cpp$")
  endif()
  add_custom_target(${name}_benchmarks)
  add_dependencies(benchmarks ${name}_benchmarks)
  foreach(file IN LISTS benchmarks)
    cmake_path(GET file STEM stem)
    add_executable(${name}_${stem} EXCLUDE_FROM_ALL)
    course_sources(${name}_${stem} "${file}")
    target_link_libraries(${name}_${stem} PRIVATE ${name}_code course_bench)
    set_target_properties(${name}_${stem} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bench")
    add_dependencies(${name}_benchmarks ${name}_${stem})
  endforeach()
endfunction()

# course_try_compile(FILE [FLAG...]): gives FILE to the compiler during the build (nvcc for .cu, the
# host compiler for .cpp) and keeps what it said. For NAME.cu, the header "NAME.compiled.hpp" then
# defines the course::Compilation compiled::NAME.
function(course_try_compile file)
  cmake_path(GET file STEM stem)
  cmake_path(GET file FILENAME filename)
  cmake_path(GET file PARENT_PATH folder)
  set(compiler "${CMAKE_CXX_COMPILER}")
  if(file MATCHES "\\.cu$")
    set(compiler "${COURSE_NVCC}")
  endif()
  set(script "${COURSE_ROOT}/common/cmake/try_compile.cmake")
  add_custom_command(
    OUTPUT ${stem}.compiled.hpp
    COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${compiler}" "-DFILE=${filename}" "-DFLAGS=${ARGN}"
            "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/${stem}" -P "${script}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${folder}"
    DEPENDS "${file}" "${script}"
    COMMENT "Asking the compiler about ${file}" VERBATIM)
  add_custom_target(${PROJECT_NAME}_${stem} DEPENDS ${stem}.compiled.hpp)
  add_dependencies(${PROJECT_NAME}_code ${PROJECT_NAME}_${stem})
endfunction()
