// Stands in front of any device, and adds the time of its transfers to what it records.
#pragma once

#include "core/devices/device.h"
#include "core/devices/trace.h"
#include "core/support/stopwatch.h"

#include <memory>

namespace neurarium {

class RecordingDevice final : public Device {
public:
    explicit RecordingDevice(std::shared_ptr<Device> device) : device_(std::move(device)) {
        info_ = device_->info();
        traits_ = device_->traits();
    }

    /// Its description, with what the launches so far have really used.
    DeviceInfo as_used() const {
        DeviceInfo used = info_;
        if (!several_teams_ && !info_.one_team_uses.empty()) {
            used.uses = info_.one_team_uses;
            used.workers = 1;
        }
        return used;
    }

    BufferId allocate(std::size_t bytes) override { return device_->allocate(bytes); }
    void release(BufferId buffer) noexcept override { device_->release(buffer); }
    void upload(BufferId to, std::size_t offset, std::span<const std::byte> from) override {
        transfer([&] { device_->upload(to, offset, from); });
    }
    void download(BufferId from, std::size_t offset, std::span<std::byte> to) override {
        transfer([&] { device_->download(from, offset, to); });
    }
    void launch(const Launch& launch) override {
        several_teams_ = several_teams_ || launch.grid.teams > 1;
        device_->launch(launch);
        if (transfer_)
            device_->finish(); // or the next transfer would be charged for the kernel
    }
    void finish() override { device_->finish(); }

    void start_recording() override {
        device_->start_recording();
        transfer_ = 0;
    }
    Phases recorded_phases() {
        Phases phases = mean_of({.rows = device_->stop_recording()}).phases;
        phases.transfer = std::exchange(transfer_, std::nullopt).value_or(0);
        return phases;
    }

private:
    void transfer(const auto& call) {
        if (!transfer_)
            return call();
        const Stopwatch watch;
        call();
        *transfer_ += watch.seconds();
    }

    std::shared_ptr<Device> device_;
    bool several_teams_ = false;
    std::optional<double> transfer_; ///< set while recording
};

} // namespace neurarium
