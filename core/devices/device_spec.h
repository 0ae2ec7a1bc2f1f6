// Which device the user asked for, and what is known about one.
#pragma once

#include "core/support/error.h"

#include <optional>
#include <string>
#include <string_view>

namespace neurarium {

enum class DeviceKind { automatic, serial, simd, openmp, mpi, opencl, cuda };

/// Net Divide: workers share out the neurons and meet at every step. Loop Divide: they share out the samples.
enum class Divide { net, loop };

constexpr int most_threads = 1024;
constexpr int most_ranks = 1024;

struct DeviceSpec {
    DeviceKind kind = DeviceKind::automatic;
    /// Threads or ranks (default: one a core), or the index of an OpenCL or CUDA device (default: the best).
    std::optional<int> number;
    /// One number at a time. OpenCL on a CPU then runs the form of the kernels that GPUs run.
    bool scalar = false;
    std::string hostfile;          ///< spreads the ranks over machines
    bool allow_open_ports = false; ///< the user's consent: see OpenPortError

    bool operator==(const DeviceSpec&) const = default;
};

/// Reads "simd", "openmp:4", "auto" and the like. Throws an Error that lists the right spellings.
DeviceSpec parse_device(std::string_view id);
std::string device_id(const DeviceSpec& spec);
/// "OpenMP"
std::string device_title(DeviceKind kind);

struct DeviceInfo {
    DeviceSpec spec;
    std::string uses;     ///< short enough for a label: "2 threads + AVX-512", "CPU, 2 cores"
    std::string hardware; ///< the processor's or card's own name, with its OpenCL platform
    int workers = 1;
    std::optional<Trouble> missing; ///< why it cannot be used, and the remedy

    /// Where that differs: a launch of one team runs on a single compute unit of an OpenCL or CUDA device.
    std::string one_team_uses;
    bool opencl_on_cpu = false;

    bool available() const { return !missing; }
    /// Whether it runs the kernels in work-groups, one number to a thread.
    bool runs_gpu_form() const {
        return spec.kind == DeviceKind::cuda || (spec.kind == DeviceKind::opencl && (spec.scalar || !opencl_on_cpu));
    }
    std::string id() const { return device_id(spec); }
    std::string title() const { return device_title(spec.kind); }
};

/// Where time went, in seconds, as means over the workers.
struct Phases {
    double compute = 0;
    double wait = 0;     ///< at barriers, for other workers
    double exchange = 0; ///< in messages between ranks
    double transfer = 0; ///< between the program and the device
};

} // namespace neurarium
