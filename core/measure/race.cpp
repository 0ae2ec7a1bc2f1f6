#include "core/measure/race.h"

#include "core/catalogue/catalogue.h"
#include "core/devices/cpu_device.h"
#include "core/measure/course.h"
#include "core/measure/recording_device.h"
#include "core/support/machine.h"

#include <algorithm>
#include <thread>

namespace neurarium {
namespace {

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

/// One device in a race.
class Lane {
public:
    Lane(std::shared_ptr<Device> device, const Course& course)
        : device_(std::move(device)), entrant_(course.enter(device_)) {}

    Answer answer(const std::stop_token& stop) { return entrant_->answer(stop); }

    DeviceInfo device() const { return device_.as_used(); }

    void time(Measurement& result, const std::stop_token& stop) {
        // Threads and ranks spin for a while after their work, and must not be doing so during another's.
        std::this_thread::sleep_for(std::chrono::milliseconds(12));
        // Short work is repeated, since its first run also pays for waking the workers and filling the caches.
        std::vector<double> runs;
        for (const Stopwatch spent; runs.empty() || spent.seconds() < 0.01;)
            runs.push_back(run_once(stop));
        if (stop.stop_requested())
            return;
        times_.push_back(median_of(runs));
        result.repeats = static_cast<int>(times_.size());
        result.seconds = median_of(times_);
        result.min = std::ranges::min(times_);
        result.max = std::ranges::max(times_);
        const double scale = result.seconds;
        result.phases = {shares_.compute * scale, shares_.wait * scale, shares_.exchange * scale,
                         shares_.transfer * scale};
    }

    /// A pass of its own, since recording disturbs the timing. It doubles as a warm-up.
    void record(const std::stop_token& stop) {
        double total = 0;
        Phases sum;
        for (const Stopwatch spent; total == 0 || spent.seconds() < 0.005;) {
            entrant_->reset();
            device_.finish();
            device_.start_recording();
            const Stopwatch watch;
            entrant_->run(stop);
            total += watch.seconds();
            const Phases phases = device_.recorded_phases();
            sum = {0, sum.wait + phases.wait, sum.exchange + phases.exchange, sum.transfer + phases.transfer};
        }
        total = std::max(total, sum.wait + sum.exchange + sum.transfer);
        shares_ = {0, sum.wait / total, sum.exchange / total, sum.transfer / total};
        shares_.compute = std::max(0.0, 1 - shares_.wait - shares_.exchange - shares_.transfer);
    }

private:
    double run_once(const std::stop_token& stop) {
        entrant_->reset();
        device_.finish();
        const Stopwatch watch;
        entrant_->run(stop);
        return watch.seconds();
    }

    RecordingDevice device_;
    std::unique_ptr<Entrant> entrant_;
    std::vector<double> times_;
    Phases shares_;
};

int copies_of_the_data(const std::vector<DeviceSpec>& devices) {
    int copies = 0;
    for (const DeviceSpec& spec : devices)
        copies += spec.kind == DeviceKind::mpi && spec.hostfile.empty() ? spec.number.value_or(usable_cores()) : 1;
    return std::max(copies, 1);
}

} // namespace

std::vector<Measurement> race(const Work& work, const std::vector<DeviceSpec>& devices, const RaceOptions& options,
                              Catalogue& catalogue, const std::stop_token& stop,
                              const std::function<void(const std::vector<Measurement>&)>& progress) {
    check_work(work, copies_of_the_data(devices));
    const std::unique_ptr<Course> course = make_course(work);
    std::vector<Measurement> results(devices.size());
    for (std::size_t i = 0; i < devices.size(); ++i)
        results[i].device.spec = devices[i];
    std::vector<std::unique_ptr<Lane>> lanes(devices.size());

    // A device that fails drops out, and the others go on.
    const auto each_device = [&](const std::function<void(std::size_t)>& action) {
        for (std::size_t i = 0; i < devices.size() && !stop.stop_requested(); ++i) {
            try {
                if (!results[i].trouble)
                    action(i);
            } catch (const DeviceError& error) {
                results[i] = {.device = results[i].device};
                if (!stop.stop_requested())
                    results[i].trouble = trouble_from(error);
                lanes[i].reset();
            }
            if (progress)
                progress(results);
        }
    };

    const Answer expected = course->enter(*open_cpu({.kind = DeviceKind::serial}))->answer(stop);
    double spent = 0;
    each_device([&](std::size_t i) {
        std::shared_ptr<Device> device = catalogue.open(course->suited(devices[i]), stop);
        results[i].device = device->info();
        lanes[i] = std::make_unique<Lane>(std::move(device), *course);
        const Answer given = lanes[i]->answer(stop);
        if (stop.stop_requested())
            return;
        if (!course->agrees(given, expected))
            throw DeviceError("Its answer differs from the serial device's, so it was not timed.",
                              "Run the device check, and update the driver if there is one.");
        results[i].device = lanes[i]->device();
        results[i].verified = true;
        const Stopwatch watch;
        lanes[i]->record(stop);
        lanes[i]->time(results[i], stop);
        spent += watch.seconds();
    });

    const Stopwatch rounds;
    for (int round = 1; round < options.repeats && !(options.budget && spent + rounds.seconds() > *options.budget);
         ++round)
        each_device([&](std::size_t i) { lanes[i]->time(results[i], stop); });
    return results;
}

} // namespace neurarium
