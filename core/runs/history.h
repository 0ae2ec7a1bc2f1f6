// A run's past, as checkpoints. Any step between two of them is reached by replaying from the earlier one.
#pragma once

#include "core/runs/record.h"

namespace neurarium {

class History {
public:
    static constexpr std::size_t default_budget = 256'000'000;

    explicit History(std::vector<Track> start, std::size_t budget = default_budget);
    /// Goes on from a record, which is not empty.
    explicit History(const RunRecord& record) : checkpoints_(record.moments), budget_(default_budget) {}

    /// Drops all that came after its step. Over budget, shortcuts are thinned out first, and then the oldest past goes.
    void record(Checkpoint checkpoint);
    /// Adds a shortcut between two checkpoints, for a stretch that took long to replay.
    void add_shortcut(std::int64_t step, std::vector<Track> tracks, bool approximate);
    void drop_approximate_shortcuts();

    /// The last at or before a step.
    const Checkpoint& before(std::int64_t step) const;
    /// The first after it, or null.
    const Checkpoint* after(std::int64_t step) const;
    const Checkpoints& checkpoints() const { return checkpoints_; }

    std::int64_t first_step() const { return checkpoints_.front()->step; }
    std::int64_t last_step() const { return checkpoints_.back()->step; }
    std::vector<std::int64_t> edit_steps() const;

    /// The seconds of learning that should lie between shortcuts. It doubles as they are thinned out.
    double spacing() const { return spacing_; }
    /// All that it keeps alive, but for the data that the newest checkpoint uses.
    std::size_t bytes() const;

private:
    void limit_shortcuts();
    bool thin_out();

    Checkpoints checkpoints_;
    std::size_t budget_;
    double spacing_ = 0.02;
};

} // namespace neurarium
