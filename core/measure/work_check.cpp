// What work must be like to be timed.
#include "core/learning/cnn/net.h"
#include "core/learning/job.h"
#include "core/measure/variants.h"
#include "core/support/machine.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <cmath>

namespace neurarium {
namespace {

bool learns_by_steps(Workload workload) {
    return workload == Workload::adaline || workload == Workload::perceptron || workload == Workload::gas;
}

void check_variant(const Work& work) {
    std::string names;
    for (const WorkVariant& variant : variants_of(work.workload)) {
        if (variant.id == work.variant)
            return;
        names.append(names.empty() ? "" : ", ").append(variant.id);
    }
    if (!work.variant.empty())
        throw Error(fmt::format("{} has no variant called “{}”.", workload_title(work.workload), work.variant),
                    fmt::format("Choose one of {}.", names));
}

void check_divide(const Work& work) {
    if (!work.divide || work.divide == divide_in_use(work))
        return;
    if (work.divide == Divide::net)
        throw Error("A sum has no neurons to share out, so Net Divide does not apply.");
    throw Error("Online learning takes its samples one after another, so Loop Divide does not apply.",
                work.workload == Workload::gas ? "Use Net Divide, or time gas-batch."
                                               : "Use Net Divide, or learn in batches.");
}

} // namespace

int samples_to_an_update(const Work& work) {
    return work.batch > 0 ? work.batch : work.workload == Workload::mlp ? 64 : 1;
}

double data_bytes(const Work& work) {
    const auto size = static_cast<double>(work.size);
    if (work.workload == Workload::cnn)
        return size * Cnn::pixels * sizeof(double);
    if (work.workload == Workload::sum)
        return size * sizeof(float);
    const double rows = learns_by_steps(work.workload) ? std::max(work.neurons + 1.0 * work.batch, 2000.0) : size;
    // The perceptron and ADALINE have a pattern for each neuron, and each pattern a target for each neuron.
    const bool linear = work.workload == Workload::adaline || work.workload == Workload::perceptron;
    return ((rows + work.neurons) * (work.inputs + 4.0) + (linear ? rows * work.neurons : 0)) * sizeof(float);
}

void check_work(const Work& work, int copies) {
    if (work.size < 1 || work.inputs < 1 || work.neurons < 1)
        throw Error("The size, the inputs and the neurons must each be at least 1.");
    if (work.neurons > most_neurons || std::int64_t{work.inputs} * work.neurons > 1 << 27)
        throw Error(
            fmt::format("A net can have at most {} neurons and {} weights.", grouped(most_neurons), grouped(1 << 27)));
    if (std::isnan(work.barrier_cost) || work.barrier_cost < 1 || work.barrier_cost > most_barrier_cost)
        throw Error(fmt::format("The barrier cost must be from 1 to {:g}.", most_barrier_cost));
    if (work.batch < 0 || work.tile < 0 || work.work_group < 0)
        throw Error("A batch, tile or work-group cannot be negative.");
    if (work.batch > 0 && work.workload != Workload::adaline && work.workload != Workload::perceptron &&
        work.workload != Workload::mlp)
        throw Error("Only adaline, perceptron and mlp have a batch size.");
    check_variant(work);
    check_divide(work);
    const double bytes = data_bytes(work) * (copies + 1);
    if (bytes > 0.8 * static_cast<double>(memory_bytes()))
        throw Error(fmt::format("{} would need {:.0f} GB of memory.", describe(work), std::ceil(bytes / 1e9)),
                    "Choose a smaller size, or fewer devices.");
    if (constexpr std::int64_t most_rows = 1 << 30; !learns_by_steps(work.workload) && work.size > most_rows)
        throw Error(fmt::format("There can be at most {}.", counted(most_rows, workload_unit(work.workload))));
}

} // namespace neurarium
