// The kernels of programs.cu, for Oclgrind.
#define BLOCK_SIZE 256
#define TILE 16

kernel void add(global const float* a, global const float* b, global float* c, int n) {
  const unsigned i = get_global_id(0);
  if (i < n) c[i] = a[i] + b[i];
}

kernel void multiply_naive(global const float* a, global const float* b, global float* c, int n) {
  const unsigned row = get_global_id(1);
  const unsigned column = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

kernel void multiply_tiled(global const float* a, global const float* b, global float* c, int n) {
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];
  const unsigned x = get_local_id(0);
  const unsigned y = get_local_id(1);
  const unsigned row = get_global_id(1);
  const unsigned column = get_global_id(0);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

kernel void reduce(global const int* a, global int* totals) {
  local int part[BLOCK_SIZE];
  const unsigned t = get_local_id(0);
  part[t] = a[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (unsigned gap = BLOCK_SIZE / 2; gap > 0; gap /= 2) {
    if (t < gap) part[t] += part[t + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0) totals[get_group_id(0)] = part[0];
}
