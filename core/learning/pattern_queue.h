// Which patterns a launch shows, and what its kernel logs about each.
#pragma once

#include "core/learning/feed.h"
#include "core/learning/supervised.h"

namespace neurarium {

class PatternQueue {
public:
    PatternQueue(Device& device, int capacity) : order(device, capacity), device_log(device, capacity) {}

    /// Overwrites `rows` with their places in the feed.
    void send(Feed& feed, std::span<int> rows) {
        feed.place(rows);
        order.upload(rows);
    }

    /// It lasts until the next call.
    std::span<const PatternLog> fetch_log(std::size_t count) {
        log_.resize(count);
        device_log.download(log_);
        return log_;
    }

    Array<int> order;
    Array<PatternLog> device_log;

private:
    std::vector<PatternLog> log_;
};

} // namespace neurarium
