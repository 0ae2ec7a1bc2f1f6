// A warp is the workers that run in step and can read each other's registers. Only CUDA has a word for that, so
// elsewhere each worker is a warp of its own.
#ifdef __CUDACC__

#define WARP 32

/// The `value` of the worker `distance` places up. The whole warp must ask at once.
HELPER float shuffle_down(float value, int distance) {
    return __shfl_down_sync(0xffffffffu, value, distance);
}

#else

#define WARP 1

HELPER float shuffle_down(float value, int distance) {
    (void)distance;
    return value;
}

#endif
