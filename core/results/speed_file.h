// Speed results as files: JSON that opens again as an overlay, a CSV table, and timelines for a trace viewer.
#pragma once

#include "core/measure/benchmark.h"

namespace neurarium {

/// What `bench --json` prints: the machine, every measurement, and the fits, crossovers and projections.
std::string speed_json(const SpeedResults& results);
/// Throws an Error that names the file and the cause. Timelines come back as totals, without their spans.
SpeedResults load_speed_results(const std::string& path);
/// The same for the text of such a file, which messages call `name`.
SpeedResults parse_speed_results(const std::string& text, const std::string& name);

/// Whether a .json file says at its start that it is one of these. It is quick, and never throws.
bool names_speed_results(const std::string& path);

/// A row for each measurement, each with the machine's description.
std::string speed_csv(const SpeedResults& results);

/// The Trace Event format of chrome://tracing and Perfetto, with a process for each measurement that was recorded.
std::string chrome_trace(const std::vector<Measurement>& measurements);

} // namespace neurarium
