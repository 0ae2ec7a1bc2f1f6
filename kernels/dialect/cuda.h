// CUDA's names for the parts of a launch.
#pragma once

#define KERNEL __global__
#define ROOMY __launch_bounds__(256, 2)
#define HELPER __device__ __forceinline__
#define APART HELPER
#define UNROLLED _Pragma("unroll")
#define OVERLAPPED _Pragma("unroll 4")
#define GLOBAL
#define LOCAL
#define TEAM_ARRAY(type, name, count) __shared__ type name[count]
#define HAS_DOUBLES 1
#define GPU_FORM 1

#define OUR_TEAM ((int)blockIdx.x)
#define TEAMS ((int)gridDim.x)
#define ME ((int)(blockIdx.y * blockDim.x + threadIdx.x))
#define WORKERS ((int)(gridDim.y * blockDim.x))
#define team_sync() __syncthreads()
#define raise_flag(flag) atomicOr(flag, 1)
#define bits_of(number) __float_as_int(number)
#define PREFETCH(address) asm volatile("prefetch.global.L1 [%0];" : : "l"(address))
