// The problem that a piece of work sets: its data, a way to solve it on any device, and a way to check the answer.
#pragma once

#include "core/measure/measurement.h"
#include "core/measure/variants.h"

#include <memory>
#include <stop_token>
#include <vector>

namespace neurarium {

class Device;
class PlainPass;

using Answer = std::vector<double>;

/// Thrown by Problem::solver() on a device that has no way of doing the work. That is shown as such, and is no failure.
class UnsupportedError : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// The work, ready on one device.
class Solver {
public:
    virtual ~Solver() = default;

    /// Back to the start. This is not timed.
    virtual void reset() {}
    virtual void run(const std::stop_token& stop) = 0;
    /// Brings back what run() leaves on the device. This is timed only when transfers are counted.
    virtual void fetch() {}
    /// Does the work from the start, for the first time.
    virtual void warm_up(const std::stop_token& stop) { run(stop); }
    /// Of the last run.
    virtual Answer answer(const std::stop_token& stop) = 0;
    virtual Remarks remarks(const Answer& /*given*/, const Answer& /*right*/) const { return {}; }
};

/// It is the same for all of a work's variants.
class Problem {
public:
    virtual ~Problem() = default;

    /// Settles `automatic` by the size of the work.
    virtual DeviceSpec suited(const DeviceSpec& choice) const = 0;
    /// The problem and the device must outlive the solver.
    virtual std::unique_ptr<Solver> solver(Device& device, std::string_view variant) const = 0;
    /// Whether two answers differ by no more than that variant's rounding can explain. A NaN never agrees.
    virtual bool agrees(const Answer& given, const Answer& right, std::string_view variant) const = 0;

    Answer answer_on(Device& device, std::string_view variant, const std::stop_token& stop = {}) const;
};

std::unique_ptr<Solver> plain_solver(std::unique_ptr<PlainPass> pass, Remarks remarks = {});

/// Ends whatever is being measured, at once. It is caught where the measuring began.
struct MeasuringStopped : std::exception {};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw MeasuringStopped();
}

/// Throws what check_work() does, or MeasuringStopped.
std::unique_ptr<Problem> make_problem(const Work& work, const std::stop_token& stop = {});

/// About what the plain kernels do for each pattern, step or whatever the work's size counts.
double plain_operations(const Work& work);
/// And in a few seconds.
constexpr double most_plain_operations = 4e9;

/// The plain kernels' answer, in double. Where that would take more than so many operations, they check the tuned
/// kernels on one core with fewer samples, and then those give the answer.
Answer right_answer(const Problem& problem, const Work& work, const std::stop_token& stop = {},
                    double most_operations = most_plain_operations);

} // namespace neurarium
