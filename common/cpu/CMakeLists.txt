if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()
# Static where there is a choice, so that installed chapters need no Boost.
find_library(static_context libboost_context.a)
if(static_context)
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost REQUIRED COMPONENTS context GLOBAL)
# libbacktrace comes with g++ on Debian and Ubuntu, in folders of the compiler's own.
find_library(CPU_BACKTRACE_LIBRARY NAMES libbacktrace.a backtrace
             PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
cmake_path(GET CPU_BACKTRACE_LIBRARY PARENT_PATH backtrace_folder)
find_path(CPU_BACKTRACE_INCLUDE_DIR backtrace.h HINTS "${backtrace_folder}/include" REQUIRED)
include(driver/cccl.cmake)
include(flags.cmake)

add_executable(cpu_rewrite rewrite/code.cpp rewrite/declarations.cpp rewrite/device_branches.cpp
                           rewrite/local_arrays.cpp rewrite/main.cpp rewrite/passes.cpp
                           rewrite/statuses.cpp rewrite/unsequenced.cpp)
target_compile_options(cpu_rewrite PRIVATE -O1)
set_target_properties(cpu_rewrite PROPERTIES UNITY_BUILD ON
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# Thrust's OpenMP system is the device system, because its tag differs from the host's. No OpenMP
# runs: these headers come first on the include path, and replace the parts that would use it. An
# empty one leaves its algorithms to Thrust's serial C++ system.
set(overlay "${CMAKE_CURRENT_BINARY_DIR}/overlay")
function(stand_in header content)
  file(CONFIGURE OUTPUT "${overlay}/${header}" CONTENT "${content}\n")
endfunction()
configure_file(thrust/calls.h "${overlay}/thrust/detail/execution_policy.h" COPYONLY)
configure_file(thrust/memory_resource.h "${overlay}/thrust/system/omp/memory_resource.h" COPYONLY)
configure_file(thrust/atomic_scopes.h "${overlay}/cuda/std/__atomic/types/base.h" COPYONLY)
configure_file(thrust/fence_scopes.h "${overlay}/cuda/__atomic/atomic.h" COPYONLY)
foreach(header for_each malloc_and_free sort)
  configure_file(thrust/${header}.h "${overlay}/thrust/system/omp/detail/${header}.h" COPYONLY)
endforeach()
foreach(header reduce scan)
  stand_in(thrust/system/omp/detail/${header}.h "")
endforeach()
# Thrust's own headers include these too, part of the way through, where no more may come in.
foreach(header copy count device_malloc device_ptr fill for_each reduce remove scan sort transform)
  stand_in(thrust/${header}.h "#include_next <thrust/${header}.h>
#if __INCLUDE_LEVEL__ == 1
#include <cpu/with_thrust.h>
#endif")
endforeach()
stand_in(thrust/system/cuda/execution_policy.h "#include <thrust/execution_policy.h>")
foreach(header builtin_types cuda cuda_device_runtime_api cuda_profiler_api cuda_runtime_api
               device_atomic_functions device_functions device_launch_parameters device_types
               driver_functions driver_types math_functions vector_functions vector_types)
  stand_in(${header}.h "#include <cuda_runtime.h>")
endforeach()

set(headers "${CMAKE_CURRENT_SOURCE_DIR}/include" "${overlay}" "${COURSE_CCCL_DIR}")
set(thrust_system THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP)

file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp report/*.cpp runtime/*.cpp tools/*.cpp tools/*/*.cpp)
list(FILTER sources EXCLUDE REGEX "/tools/profile/[^/]*$")
add_library(course_backend STATIC ${sources})
# The files share most of their headers, so a few large batches compile much sooner.
set_target_properties(course_backend PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(file IN LISTS sources)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET folder FILENAME batch)
  set_source_files_properties("${file}" PROPERTIES UNITY_GROUP ${batch})
endforeach()
# These define and set threadIdx and its kin, which the others see as const.
set_source_files_properties(engine/built_ins.cpp engine/scheduler.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Their speed should not turn on what else is in a batch.
set_source_files_properties(tools/hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(engine/built_ins.cpp PROPERTIES COMPILE_OPTIONS -gdwarf-4)
target_include_directories(course_backend SYSTEM PUBLIC ${headers})
target_include_directories(course_backend PRIVATE .)
target_compile_definitions(course_backend PUBLIC ${thrust_system}
  PRIVATE COURSE_DIAGNOSED_STATUS=${COURSE_DIAGNOSED_STATUS} "CPU_CCCL_DIR=\"${COURSE_CCCL_DIR}\"")
target_compile_options(course_backend PRIVATE -O2 "-idirafter${CPU_BACKTRACE_INCLUDE_DIR}" PUBLIC -fPIE)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  # It warns about the contents of an empty std::optional that is moved.
  target_compile_options(course_backend PRIVATE -Wno-maybe-uninitialized)
endif()
target_link_libraries(course_backend PRIVATE Boost::context "${CPU_BACKTRACE_LIBRARY}")
target_link_options(course_backend INTERFACE ${CPU_LINK_FLAGS})

# What a program needs after course_backend on its link line.
set(libraries "$<TARGET_FILE:Boost::context>" "${CPU_BACKTRACE_LIBRARY}")
add_subdirectory(driver)
add_subdirectory(report/profile)
