cmake_minimum_required(VERSION 3.18...3.30)
project(cluesmith LANGUAGES CXX)

option(CLUESMITH_WERROR "Treat compiler warnings as errors" OFF)
option(CLUESMITH_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# Without NOMINSIZE, nanobind optimises for size.
nanobind_add_module(_kernel NOMINSIZE NB_SUPPRESS_WARNINGS kernel/bindings.cpp)
target_compile_features(_kernel PRIVATE cxx_std_20)
target_include_directories(_kernel PRIVATE kernel)

if(NOT MSVC)
  target_compile_options(_kernel PRIVATE -Wall -Wextra $<$<BOOL:${CLUESMITH_WERROR}>:-Werror>)
endif()
if(CLUESMITH_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_kernel PRIVATE ${sanitizers} -g -O1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(_kernel PRIVATE ${sanitizers})
endif()

install(TARGETS _kernel LIBRARY DESTINATION cluesmith/engine)
