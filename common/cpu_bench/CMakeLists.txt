# The CPU backend's benchmark: ./course bench backend. It times whole runs of backend_programs.
add_executable(backend_programs EXCLUDE_FROM_ALL programs.cu)
course_compile_as_cuda(backend_programs programs.cu)
target_link_libraries(backend_programs PRIVATE course_backend)
set_target_properties(backend_programs PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

add_executable(backend_bench EXCLUDE_FROM_ALL)
course_sources(backend_bench main.cpp oclgrind.cpp ../cpu/driver/files.cpp ../cpu/driver/process.cpp)
target_include_directories(backend_bench PRIVATE ../cpu/driver)
target_link_libraries(backend_bench PRIVATE course_bench)
target_compile_definitions(backend_bench PRIVATE "COURSE_ROOT=\"${COURSE_ROOT}\""
                                                 "COURSE_BUILD_ROOT=\"${CMAKE_BINARY_DIR}\"")
set_target_properties(backend_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bench")

add_custom_target(backend_benchmarks DEPENDS backend_bench backend_programs)
add_dependencies(benchmarks backend_benchmarks)
