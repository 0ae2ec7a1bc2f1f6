#include "core/devices/trace.h"

namespace neurarium {
namespace {

constexpr std::array phase_members{&Phases::compute, &Phases::wait, &Phases::exchange, &Phases::transfer};

} // namespace

std::string activity_id(TraceActivity activity) {
    return std::array{"compute", "wait", "exchange", "transfer"}.at(static_cast<std::size_t>(activity));
}

double& seconds_in(Phases& phases, TraceActivity activity) {
    return phases.*phase_members.at(static_cast<std::size_t>(activity));
}
double seconds_in(const Phases& phases, TraceActivity activity) {
    return phases.*phase_members.at(static_cast<std::size_t>(activity));
}

double total_of(const Phases& phases) {
    return phases.compute + phases.wait + phases.exchange + phases.transfer;
}

TraceTotals mean_of(const Trace& trace) {
    TraceTotals mean;
    const auto rows = static_cast<double>(trace.rows.size());
    for (const TraceRow& row : trace.rows) {
        for (const TraceActivity activity : all_activities)
            seconds_in(mean.phases, activity) += seconds_in(row.totals.phases, activity) / rows;
        mean.outside += row.totals.outside / rows;
        mean.idle += row.totals.idle / rows;
        mean.meetings = row.totals.meetings; // every worker comes to each
        mean.bytes = row.totals.bytes;
    }
    return mean;
}

} // namespace neurarium
