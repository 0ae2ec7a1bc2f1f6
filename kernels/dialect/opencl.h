// OpenCL's names for the parts of a launch. The host defines GPU_FORM and HAS_DOUBLES.

#if HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define KERNEL __kernel
#define ROOMY
#define HELPER static inline __attribute__((always_inline))
#if !GPU_FORM && __clang_major__ >= 18 // there PoCL 6.0 aborts on the MLP's kernels once these are inlined
#define APART static __attribute__((noinline))
#else
#define APART static
#endif
#define UNROLLED _Pragma("unroll")
#define GLOBAL __global
#define LOCAL __local
#define TEAM_ARRAY(type, name, count) __local type name[count]

#define raise_flag(flag) atomic_or(flag, 1)
#define bits_of(number) as_int(number)

#define OUR_TEAM ((int)get_group_id(0))
#define TEAMS ((int)get_num_groups(0))

#if GPU_FORM
#define OVERLAPPED _Pragma("unroll 4")
#define ME ((int)(get_group_id(1) * get_local_size(0) + get_local_id(0)))
#define WORKERS ((int)(get_num_groups(1) * get_local_size(0)))
#define team_sync() barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)
#else
#define OVERLAPPED
// A CPU runs a work-group on one core, so a second work-item would only wait for the first.
#define ME 0
#define WORKERS 1
#define team_sync()
#endif
