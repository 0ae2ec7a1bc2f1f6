// A piece of work made real: its data, a way to run it on any device, and a way to check the answer.
#pragma once

#include "core/measure/measurement.h"

#include <memory>
#include <stop_token>
#include <vector>

namespace neurarium {

class Device;

using Answer = std::vector<double>;

/// Thrown by Course::enter() on a device that has no way of doing the work. That is shown as such, and is no failure.
class UnsupportedError : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// The work, ready on one device.
class Entrant {
public:
    virtual ~Entrant() = default;

    /// Back to the start. This is not timed.
    virtual void reset() {}
    virtual void run(const std::stop_token& stop) = 0;
    /// Brings back what run() leaves on the device. This is timed only when transfers are counted.
    virtual void fetch() {}
    /// Does the work from the start, for Course::agrees().
    virtual Answer answer(const std::stop_token& stop) = 0;
    /// Asked once, after answer().
    virtual Remarks remarks() const { return {}; }
};

class Course {
public:
    virtual ~Course() = default;

    /// Settles `automatic` by the size of the work.
    virtual DeviceSpec suited(const DeviceSpec& choice) const = 0;
    /// The course and the device must outlive the entrant.
    virtual std::unique_ptr<Entrant> enter(Device& device) const = 0;
    /// The right answer, where it is known without a device. Otherwise the serial device's is taken.
    virtual std::optional<Answer> known_answer() const { return {}; }
    /// Whether two answers differ by no more than rounding can explain. A NaN never agrees.
    virtual bool agrees(const Answer& given, const Answer& expected) const = 0;
};

/// Ends whatever is being measured, at once. It is caught where the measuring began.
struct MeasuringStopped : std::exception {};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw MeasuringStopped();
}

/// Throws what check_work() does, or MeasuringStopped.
std::unique_ptr<Course> make_course(const Work& work, const std::stop_token& stop = {});

} // namespace neurarium
