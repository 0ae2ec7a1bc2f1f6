// One point of a benchmark while it is measured: the work, ready on its device, and its timings so far.
#pragma once

#include "core/measure/course.h"
#include "core/measure/recording_device.h"

namespace neurarium {

double median_of(std::vector<double> values);

/// Every call may throw a DeviceError or MeasuringStopped.
class Lane {
public:
    /// The course must outlive the lane.
    Lane(std::shared_ptr<Device> device, const Course& course, const Work& work, const std::stop_token& stop);

    /// Does the work once, which also warms the device up.
    Answer answer(Measurement& result);
    /// One more repeat.
    void time(Measurement& result);
    /// A pass of its own, since recording disturbs the timing. Of several, the one nearest to the median is kept.
    void record(Measurement& result);

    /// The middle half of the repeats' range, over their median.
    double scatter() const;

private:
    void get_ready();
    double run();

    RecordingDevice device_;
    std::stop_token stop_;
    std::unique_ptr<Entrant> entrant_;
    std::vector<double> times_;
    std::vector<double> barrier_times_;
    std::vector<double> byte_times_;
};

} // namespace neurarium
