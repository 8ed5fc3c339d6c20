// Faults that the CPU backend's shortcuts could hide: each comes after an instruction has made many
// right accesses, or in memory that the launch left long ago.
#include "support/findings.cuh"

#include <cfenv>

using namespace testing;

namespace {

constexpr int many = 100;

// More pages than the race detector leaves unpacked, at 256 ints each.
constexpr int long_way = 1000 * 256;

__device__ int sum_of(const int* values, int count, int step = 1) {
  int sum = 0;
  for (int i = 0; i < count; i += step) sum += values[i];  // <- sum
  return sum;
}

__global__ void sum_all(const int* values, int count, int* out) { *out = sum_of(values, count); }

// Lets the block's other threads run, and orders nothing.
__device__ void dawdle() {
  for (int i = 0; i < 4; ++i) __nanosleep(0);
}

__global__ void fill(int* values, int count) {
  for (int i = 0; i < count; ++i) values[i] = 1;
}

__global__ void count_fillers(const char* bytes, int first, int end, int* out) {
  for (int i = first; i < end; ++i) *out += bytes[i] == '\xCD' ? 1 : 0;  // <- fillers
}

__global__ void free_between_rounds(int* out, int rounds, bool fixed) {
  int* values = static_cast<int*>(malloc(many * sizeof(int)));
  for (int i = 0; i < many; ++i) values[i] = 1;
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < many; ++i) *out += values[i];  // <- freed
    if (round == (fixed ? rounds - 1 : 0)) free(values);
  }
}

enum class Change { word, byte, atomic };

// Thread 1 changes a word in the midst of thread 0's reads: one that it reads, unless `fixed`.
template <Change change>
__global__ void change_midway(int* values, int* out, bool fixed) {
  if (threadIdx.x == 1) {
    dawdle();
    int* word = values + (fixed ? many : many - 1);
    if (change == Change::word) *word = 1;                             // <- word
    if (change == Change::byte) reinterpret_cast<char*>(word)[2] = 1;  // <- byte
    if (change == Change::atomic) atomicAdd(word, 1);                  // <- atomic
    return;
  }
  int sum = 0;
  for (int i = 0; i < many; ++i) {
    if (i == many / 2) {
      for (int wait = 0; wait < 4; ++wait) dawdle();
    }
    sum += values[i];  // <- midway
  }
  *out = sum;
}

template <Change change>
void run_change_midway(bool fixed) {
  int* out = zeros(1);
  change_midway<change><<<1, 2>>>(zeros(many + 1), out, fixed);
  see_device(out, 1);
}

// A read that repeats others is remembered all the same: the last thread's is the only rival.
__global__ void read_again(int* out, bool fixed) {
  __shared__ int word;
  if (threadIdx.x == 0) word = 1;
  int sum = 0;
  for (int round = 0; round < 3; ++round) {
    __syncthreads();
    if (round < 2 || threadIdx.x == 63) sum += word;  // <- again
  }
  if (fixed) __syncthreads();
  if (threadIdx.x == 0) word = 2;  // <- again
  out[threadIdx.x] = sum;
}

__global__ void read_after_long_way(int* cells, const int* far, int* out, bool fixed) {
  cells[threadIdx.x] = 1;  // <- stored
  if (fixed) __syncthreads();
  if (threadIdx.x != 0) return;
  dawdle();
  const int index = 77 + sum_of(far, long_way, 256);
  *out = cells[index];  // <- stored
}

__global__ void store_after_long_way(int* cells, const int* far, int* out, bool fixed) {
  out[threadIdx.x] = cells[threadIdx.x];  // <- loaded
  if (fixed) __syncthreads();
  if (threadIdx.x != 0) return;
  dawdle();
  cells[77 + sum_of(far, long_way, 256)] = 1;  // <- loaded
}

__global__ void store_then_go_long_way(int* cells, const int* far, int* out) {
  *cells = 1;  // <- stream
  *out = sum_of(far, long_way, 256);
}

__global__ void copy_cell(const int* cells, int* out) { *out = *cells; }  // <- stream

__global__ void thirds(float* out, float one) {
  out[0] = one / 3;
  out[1] = __fadd_ru(one, one);
}

}  // namespace

TEST_CASE("the last word of a loop lies partly outside its allocation") {
  const Program program = [](bool fixed) {
    const std::size_t bytes = many * sizeof(int) - (fixed ? 0 : 1);
    int* values = nullptr;
    cudaMalloc(&values, bytes);
    cudaMemset(values, 0, bytes);
    int* out = zeros(1);
    sum_all<<<1, 1>>>(values, many, out);
    see_device(out, 1);
  };
  expect_twins(program, {"sum", "out of bounds", "01"}, "0");
}

TEST_CASE("only the last word of a loop is unwritten") {
  const Program program = [](bool fixed) {
    int* values = nullptr;
    cudaMalloc(&values, many * sizeof(int));
    fill<<<1, 1>>>(values, fixed ? many : many - 1);
    int* out = zeros(1);
    sum_all<<<1, 1>>>(values, many, out);
    see_device(out, 1);
  };
  expect_twins(program, {"sum", "that nothing wrote", "02"}, "100");
}

TEST_CASE("a copy carries unwritten bytes into memory that was written whole") {
  const Program program = [](bool fixed) {
    // It is written, though it holds what new memory does.
    int* values = on_device(std::vector<int>(many, static_cast<int>(0xCDCDCDCD)));
    int* source = nullptr;
    cudaMalloc(&source, 2 * sizeof(int));
    cudaMemset(source, 0, (fixed ? 2 : 1) * sizeof(int));
    cudaMemcpy(values + 1, source, 2 * sizeof(int), cudaMemcpyDeviceToDevice);
    int* out = zeros(1);
    sum_all<<<1, 1>>>(values, 4, out);
    see_device(out, 1);
  };
  expect_twins(program, {"sum", "that nothing wrote", "02"}, "-1684300902");
}

TEST_CASE("a copy to a place that is not aligned keeps which bytes are written") {
  // Bytes 3 to 22 of the source are written, and land at 1 to 20.
  const Program program = [](bool fixed) {
    char* source = nullptr;
    char* target = nullptr;
    cudaMalloc(&source, 32);
    cudaMalloc(&target, 32);
    cudaMemset(source + 3, 0xCD, 20);
    cudaMemcpy(target, source + 2, 30, cudaMemcpyDeviceToDevice);
    int* out = zeros(1);
    count_fillers<<<1, 1>>>(target, 1, fixed ? 21 : 22, out);
    see_device(out, 1);
  };
  expect_twins(program, {"fillers", "that nothing wrote, at byte 21", "02"}, "20");
}

TEST_CASE("a kernel frees what its loop is reading") {
  const Program program = [](bool fixed) {
    int* out = zeros(1);
    free_between_rounds<<<1, 1>>>(out, 2, fixed);
    see_device(out, 1);
  };
  expect_twins(program, {"freed", "after it was freed", "03"}, "200");
}

TEST_CASE("another thread changes a page in the midst of a loop over it") {
  expect_twins(run_change_midway<Change::word>, {"midway word", "of the same warp", "10"}, "0");
  expect_twins(run_change_midway<Change::byte>, {"midway byte", "of the same warp", "10"}, "0");
  expect_twins(run_change_midway<Change::atomic>, {"midway atomic", "of the same warp", "10"}, "0");
}

TEST_CASE("a word that the block has often read is read once more") {
  const Program program = [](bool fixed) {
    int* out = zeros(64);
    read_again<<<1, 64>>>(out, fixed);
    see_device(out + 62, 2);
  };
  expect_twins(program, {"again", "thread 63", "13"}, "2 3");
}

TEST_CASE("a race names the very thread that used the memory long before") {
  expect_twins(
      [](bool fixed) {
        int* out = zeros(1);
        read_after_long_way<<<1, 256>>>(zeros(256), zeros(long_way), out, fixed);
        see_device(out, 1);
      },
      {"stored", "thread 77, of the same block", "10"}, "1");
  expect_twins(
      [](bool fixed) {
        int* cells = zeros(256);
        store_after_long_way<<<1, 256>>>(cells, zeros(long_way), zeros(256), fixed);
        see_device(cells + 77, 1);
      },
      {"loaded", "thread 77 of block 0 reads", "10"}, "1");
}

TEST_CASE("another stream uses what a long kernel used first") {
  const Program program = [](bool fixed) {
    int* cells = zeros(1);
    int* far = zeros(long_way);
    int* sum = zeros(1);
    int* out = zeros(1);
    cudaStream_t first = nullptr;
    cudaStream_t second = nullptr;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    store_then_go_long_way<<<1, 1, 0, first>>>(cells, far, sum);  // <- stream
    copy_cell<<<1, 1, 0, fixed ? first : second>>>(cells, out);   // <- stream
    see_device(out, 1);
  };
  expect_twins(program, {"stream", "Streams do not wait", "11"}, "1");
}

TEST_CASE("a kernel and the host each round in their own way") {
  const Program program = [](bool) {
    float* out = on_device<float>({0, 0});
    std::fesetround(FE_DOWNWARD);
    thirds<<<1, 1>>>(out, 1);
    cudaDeviceSynchronize();
    see(std::fegetround() == FE_DOWNWARD);
    std::fesetround(FE_TONEAREST);
    see_device(out, 2);
  };
  expect_right(program, "1 0.33333334 2");
}
