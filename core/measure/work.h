// The pieces of work that devices race on.
#pragma once

#include "core/devices/device_spec.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace neurarium {

enum class Workload { think, adaline, perceptron, mlp, gas, gas_batch, cnn, sum };

inline constexpr std::array all_workloads{Workload::think, Workload::adaline,   Workload::perceptron, Workload::mlp,
                                          Workload::gas,   Workload::gas_batch, Workload::cnn,        Workload::sum};

/// As typed on the command line: "gas-batch".
std::string workload_id(Workload workload);
/// "ADALINE training"
std::string workload_title(Workload workload);
/// What its size counts: "pattern".
std::string workload_unit(Workload workload);
/// Whether `inputs` and `neurons` can be chosen.
bool has_shape(Workload workload);

constexpr double most_barrier_cost = 1000;

struct Work {
    Workload workload = Workload::think;
    std::int64_t size =
        0;           ///< patterns (think), steps (adaline, perceptron, gas), samples (mlp), images, points or floats
    int inputs = 0;  ///< for the gas, dimensions
    int neurons = 0; ///< for the MLP, hidden ones
    std::optional<Divide> divide; ///< see allows_both_divides()
    std::uint64_t seed = 1;
    bool transfers = false;  ///< the data and the net are sent each time to a device that has memory of its own
    std::string variant;     ///< one of variants_of(); empty for the usual way
    int batch = 0;           ///< samples to an update, for adaline, perceptron (0: online) and mlp (0: 64)
    double barrier_cost = 1; ///< each barrier takes this many times as long, up to most_barrier_cost
    int tile = 0;            ///< the most samples in one launch; 0 leaves it to the device
    int work_group = 0;      ///< the most threads in a work-group; 0 leaves it to the device

    bool operator==(const Work&) const = default;
};

/// The size met in class, where a barrier or a launch costs more than the work between two of them.
Work classroom_work(Workload workload);
/// Large enough for more workers to pay.
Work large_work(Workload workload);
/// The classroom's net, with enough patterns or steps to time well.
Work default_work(Workload workload);

/// "77 × 16, 2,000 steps"
std::string describe(const Work& work);
/// Throws an Error if the work makes no sense, or would not fit in memory beside that many copies of its data.
void check_work(const Work& work, int copies = 1);
/// The bytes of one such copy.
double data_bytes(const Work& work);

/// Online learning allows only Net Divide, and a sum only Loop Divide. Of the rest, the MLP defaults to it and the
/// others to Loop Divide.
bool allows_both_divides(Workload workload);
/// The same, but ADALINE and the perceptron allow both once they learn in batches.
bool allows_both_divides(const Work& work);
Divide divide_in_use(const Work& work);
/// Its batch, or the usual one.
int samples_to_an_update(const Work& work);
/// "net"
std::string divide_id(Divide divide);
/// "Net Divide"
std::string divide_title(Divide divide);

} // namespace neurarium
