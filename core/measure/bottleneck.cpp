// Reads a recorded timeline, and says in one sentence where its time went.
#include "core/measure/measurement.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace neurarium {
namespace {

/// An overhead that takes less of the time than this is not worth naming.
constexpr double notable_share = 0.15;
constexpr int threads_in_a_warp = 32;

class Diagnosis {
public:
    Diagnosis(const Measurement& measurement, int cores)
        : measurement_(measurement), rows_(measurement.trace->rows), mean_(mean_of(*measurement.trace)),
          total_(total_of(mean_.phases)), kind_(measurement.device.spec.kind),
          noun_(kind_ == DeviceKind::mpi ? "rank" : "thread"), cores_(cores) {}

    std::string sentence() const {
        const double meeting = mean_.phases.wait - mean_.idle + mean_.phases.exchange;
        const double transfer = mean_.phases.transfer;
        const double between = mean_.outside - transfer;
        const double most = std::max({meeting, transfer, between});
        if (most < notable_share * total_)
            return computing();
        if (std::ssize(rows_) > cores_ && measurement_.device.spec.hostfile.empty() && most != transfer)
            return fmt::format("{} take turns on {}, so each spends {} of the time waiting for the others.",
                               counted(std::ssize(rows_), noun_), counted(cores_, "core"),
                               percent(mean_.phases.wait + mean_.phases.exchange));
        if (most == meeting)
            return meetings(meeting);
        if (most == transfer)
            return fmt::format("Moving data to and from the device takes {} of the time, and computing {}.",
                               percent(transfer), percent(mean_.phases.compute));
        // The program runs on the first thread, so what the others lose beyond its time is their own late start.
        if (const TraceTotals& first = rows_.front().totals;
            kind_ == DeviceKind::openmp && first.outside - first.phases.transfer < between / 2)
            return fmt::format("Waking the threads for {} takes {} of the time.", launches(), percent(between));
        return fmt::format("The program's own part, before and after its {}, takes {} of the time, and no worker can "
                           "help with that.",
                           launches(), percent(between));
    }

private:
    std::string percent(double seconds) const { return fmt::format("{:.0f} %", 100 * seconds / total_); }

    /// Each of `count`, as it was in the timed runs.
    std::string each(double seconds, std::int64_t count) const {
        return duration_text(seconds / total_ * measurement_.seconds /
                             static_cast<double>(std::max<std::int64_t>(count, 1)));
    }

    std::string launches() const {
        const std::int64_t count = measurement_.counts.launches;
        return grouped(count) + (count == 1 ? " launch" : " launches");
    }

    /// What a worker computes within kernels.
    static double kernel_seconds(const TraceTotals& totals) {
        return totals.phases.compute - (totals.outside - totals.idle - totals.phases.transfer);
    }

    std::string computing() const {
        const double compute = mean_.phases.compute;
        if (kind_ == DeviceKind::opencl || kind_ == DeviceKind::cuda) {
            const std::int64_t count = measurement_.counts.launches;
            const double costly = kind_ == DeviceKind::cuda ? 20e-6 : 100e-6; // about twice an empty launch
            if (measurement_.phases.compute < costly * static_cast<double>(count))
                return fmt::format(
                    "Launching is the bottleneck: with {} of only {}, much of what counts as computing is "
                    "the cost of starting a kernel.",
                    launches(), each(compute, count));
            if (measurement_.counts.teams == 1)
                return fmt::format("Kernels take {} of the time, but as one work-group, so most of the device is idle.",
                                   percent(compute));
            if (const int group = measurement_.counts.workers;
                kind_ == DeviceKind::cuda && group > 0 && group < threads_in_a_warp)
                return fmt::format("Kernels take {} of the time, but a work-group of {} leaves part of each warp's {} "
                                   "lanes idle.",
                                   percent(compute), counted(group, "thread"), threads_in_a_warp);
        }
        if (const auto rate = gigabytes_a_second(measurement_))
            return fmt::format("Kernels take {} of the time, and get through their data at {:.3g} GB/s.",
                               percent(compute), *rate);
        return fmt::format("Computing takes {} of the time, so the arithmetic and its trips to memory set the pace.",
                           percent(compute));
    }

    /// Whether the waits are far longer than workers that arrive together would have.
    bool late_arrivals(double seconds) const {
        const double cost = measurement_.meeting.barrier * measurement_.work.barrier_cost;
        return cost > 0 && mean_.phases.exchange < seconds / 4 &&
               seconds > 50 * cost * static_cast<double>(mean_.meetings);
    }

    std::string meetings(double seconds) const {
        const auto [idlest, busiest] =
            std::ranges::minmax_element(rows_, {}, [](const TraceRow& row) { return kernel_seconds(row.totals); });
        const double busy = kernel_seconds(busiest->totals);
        // So much of the wait would remain if meeting cost nothing.
        if (busy - kernel_seconds(mean_) > seconds / 2)
            return fmt::format("The work is shared unevenly: one {} computes for {} of the time, another for {}, and "
                               "then waits.",
                               noun_, percent(busy), percent(std::max(kernel_seconds(idlest->totals), 0.0)));
        const bool ranks = kind_ == DeviceKind::mpi;
        if (late_arrivals(seconds))
            return fmt::format("Waiting for the slowest {} takes {} of the time: the {} cost little, but the {}s reach "
                               "them at different moments.",
                               noun_, percent(seconds), ranks ? "exchanges" : "barriers", noun_);
        return fmt::format("{} are the {}: {} {} {} of the time, with {} of work before each.",
                           ranks ? "Messages" : "Barriers", seconds > 0.4 * total_ ? "bottleneck" : "main overhead",
                           counted(mean_.meetings, ranks ? "exchange" : "barrier"),
                           mean_.meetings == 1 ? "takes" : "take", percent(seconds),
                           each(kernel_seconds(mean_), mean_.meetings));
    }

    const Measurement& measurement_;
    const std::vector<TraceRow>& rows_;
    TraceTotals mean_;
    double total_;
    DeviceKind kind_;
    std::string_view noun_;
    int cores_;
};

} // namespace

std::string bottleneck(const Measurement& measurement, int cores) {
    if (!measurement.trace || total_of(mean_of(*measurement.trace).phases) <= 0)
        return {};
    return Diagnosis(measurement, cores).sentence();
}

} // namespace neurarium
