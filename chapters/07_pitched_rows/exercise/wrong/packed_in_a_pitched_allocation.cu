// Calls cudaMallocPitch, but packs the rows end to end in it, so they are no longer pitched.
#include <pitfalls/check.cuh>
#include <pitfalls/grid.cuh>

#include <vector>

using Pixel = unsigned short;

__host__ __device__ Pixel* row_of(Pixel* image, std::size_t pitch, std::size_t y) {
  return reinterpret_cast<Pixel*>(reinterpret_cast<char*>(image) + y * pitch);
}

__global__ void flip(Pixel* image, std::size_t pitch, std::size_t width, std::size_t height) {
  const std::size_t x = pitfalls::thread_index();
  if (x >= width) return;
  for (std::size_t y = 0; y < height / 2; ++y) {
    Pixel* top = row_of(image, pitch, y);
    Pixel* bottom = row_of(image, pitch, height - 1 - y);
    const Pixel saved = top[x];
    top[x] = bottom[x];
    bottom[x] = saved;
  }
}

std::vector<Pixel> flipped(std::vector<Pixel> image, std::size_t width, std::size_t height) {
  if (image.empty() || height < 2) return image;
  const std::size_t row_bytes = width * sizeof(Pixel);
  Pixel* device = nullptr;
  std::size_t pitch = 0;
  pitfalls::check(cudaMallocPitch(&device, &pitch, row_bytes, height));
  pitfalls::check(cudaMemcpy(device, image.data(), row_bytes * height, cudaMemcpyHostToDevice));
  flip<<<pitfalls::blocks_for(width, 128), 128>>>(device, row_bytes, width, height);
  pitfalls::check(cudaGetLastError());
  pitfalls::check(cudaMemcpy(image.data(), device, row_bytes * height, cudaMemcpyDeviceToHost));
  pitfalls::check(cudaFree(device));
  return image;
}
