#!/usr/bin/env bash
# On the CPU backend, nvcc is the judge of what compiles.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/support/shell.sh"
[[ $COURSE_BACKEND == cpu ]] || { echo "skipped: nvcc itself builds everything here" && exit 77; }
nvcc=$(sed -n 's/^COURSE_NVCC:[A-Z]*=//p' "$COURSE_BUILD_DIR/CMakeCache.txt")
[[ -x $nvcc ]] || { echo "skipped: nvcc cannot be had" && exit 77; }
mkdir "$temp/my files" "$COURSE_WORKSHOP_DIR" && cd "$temp/my files"
export COURSE_VERDICTS=$temp/verdicts

# with_kernel BODY: a program that g++ alone would build and run.
with_kernel() {
  cat >mine.cu <<END
#include <utility>
inline int on_host(int x) { return x + 1; }
__global__ void kernel(int* v) { $1 }
int main() { puts("it ran"); }
END
}
with_kernel 'v[0] = on_host(v[1]);'
expect 1 'mine.cu(3): error: calling a __host__ function' "$course" try mine.cu
! grep -q "it ran" "$temp/said" || fail "a refused program ran"
expect 1 "__host__ function" "$course" nvcc -c mine.cu
[[ ! -e mine.o ]] || fail "a refused file left an object, which make would take as done"
expect 0 "nvcc cannot be had" env COURSE_NVCC= "$course" try mine.cu
expect 0 "nvcc cannot be had" env COURSE_NVCC=/bin/false "$course" try mine.cu
with_kernel '__shared__ volatile int tile[16384]; tile[v[0]] = 1;'
expect 1 "too much shared data" "$course" try mine.cu
expect 1 "Unknown option '-Wall'" "$course" try -Wall mine.cu

# An answer is remembered until the file, a header that only the device pass reads, or a flag changes.
cat >counted <<END
#!/bin/sh
echo >>'$temp/asked'
exec '$nvcc' "\$@"
END
chmod +x counted
asks() {
  : >"$temp/asked"
  expect 0 "it ran" env "COURSE_NVCC=$PWD/counted" "$course" try "${@:2}"
  (($(wc -l <"$temp/asked") == $1)) || fail "try ${*:2} did not ask nvcc $1 times"
}
with_kernel $'\n#ifdef __CUDA_ARCH__\n#include "the body.h"\n#endif\n'
echo 'v[0] = 1;' >"the body.h"
asks 1 mine.cu
asks 0 mine.cu
asks 1 mine.cu -DOTHER
echo 'v[0] = 2;' >"the body.h"
asks 1 mine.cu
echo 'v[0] = on_host(2);' >"the body.h"
expect 1 "the body.h(1)" env "COURSE_NVCC=$PWD/counted" "$course" try mine.cu

# An error that lies in a header is shown, with the line that led to it.
printf '%s\n' '#include <cuda/std/array>' 'cuda::std::array<void, 2> nothing;' >in_header.cu
expect 1 "array([0-9]*): error" "$course" try in_header.cu
grep -q "at line 2 of .*in_header.cu" "$temp/said" || fail "the caller's line is not shown"

# nvcc runs a shell, which must not see a name as a command.
with_kernel 'v[0] = 1;'
# shellcheck disable=SC2016
odd='$(touch marked)'
cp mine.cu "$odd.cu"
expect 0 "it ran" "$course" try "$odd.cu"
expect 1 "would expand" "$course" try mine.cu "-DX=$odd"
[[ ! -e marked ]] || fail "a name was run as a command"

# An exercise with the right results is not solved until nvcc accepts it.
"$course" solution 1 >"$COURSE_WORKSHOP_DIR/01_silent_errors.cu"
echo 'int on_host(); __global__ void unused(int* v) { *v = on_host(); } int on_host() { return 1; }' \
  >>"$COURSE_WORKSHOP_DIR/01_silent_errors.cu"
expect 0 "nvcc cannot be had" env COURSE_NVCC= "$course" exercise 1
expect 0 "nvcc cannot be had" env COURSE_NVCC= "$course" progress
expect 1 "nvcc refuses it" "$course" exercise 1
expect 0 "01_silent_errors  *failing" "$course" progress
