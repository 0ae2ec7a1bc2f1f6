// Requests a stop when the user does, or when the time is up.
#pragma once

#include "core/support/stopwatch.h"

#include <condition_variable>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <thread>

namespace neurarium {

class Deadline {
public:
    explicit Deadline(const std::stop_token& stop) : relay_(stop, [this] { source_.request_stop(); }) {}

    void start(std::optional<double> seconds) {
        seconds_ = seconds;
        watch_ = {};
        if (seconds)
            alarm_ = std::jthread([this](const std::stop_token& dismissed) {
                std::mutex mutex;
                std::unique_lock lock(mutex);
                std::condition_variable_any never;
                never.wait_for(lock, dismissed, std::chrono::duration<double>(left()), [] { return false; });
                source_.request_stop();
            });
    }

    std::stop_token token() const { return source_.get_token(); }
    double spent() const { return watch_.seconds(); }
    double left() const { return seconds_ ? *seconds_ - spent() : std::numeric_limits<double>::infinity(); }

private:
    std::stop_source source_;
    std::stop_callback<std::function<void()>> relay_;
    std::optional<double> seconds_;
    Stopwatch watch_;
    std::jthread alarm_;
};

} // namespace neurarium
