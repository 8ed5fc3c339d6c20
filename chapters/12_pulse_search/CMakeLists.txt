cmake_minimum_required(VERSION 3.25...4.4)
project(12_pulse_search LANGUAGES CXX)
include(../../common/cmake/course.cmake)
course_chapter(filterbank/header.cpp filterbank/reader.cpp
               search/cluster.cpp search/hit.cpp search/patterns.cpp search/plan.cpp
               steps/reference.cpp steps/synthetic.cpp)
course_sources(12_pulse_search steps/command.cpp steps/heat_map.cpp steps/plot.cpp)
