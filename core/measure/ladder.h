// Reduction by the clock: each rung of the ladder against the device's copy bandwidth, and a tree of a few numbers
// against what counting its steps promises.
#pragma once

#include "core/devices/device_spec.h"
#include "core/learning/sum/rungs.h"

#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

namespace neurarium {

class Catalogue;

struct Bandwidth {
    double bytes = 0;   ///< that one run must read or write
    double seconds = 0; ///< the median; 0 until it has been timed
    double min = 0;
    double max = 0;
    std::optional<Trouble> trouble; ///< unsupported or wrong, and so not timed
    bool wrong = false;

    bool timed() const { return seconds > 0; }
    double gigabytes_a_second() const { return timed() ? bytes / seconds / 1e9 : 0; }
};

/// n steps over log₂ n rounds.
double promised_ratio(int count);

struct TreeRatio {
    int count = 0;
    double one_by_one = 0; ///< seconds for one sum, without the launch
    double tree = 0;

    double measured() const { return one_by_one / tree; }
};

inline constexpr std::array tree_counts{8, 16, 32, 64, 128, 256, 512, 1024};

struct Ladder {
    DeviceInfo device;
    bool gpu_form = false; ///< if not, each team is one worker, and the lower rungs' ideas cannot help
    std::int64_t size = 0;
    int repeats = 0; ///< rounds done so far
    Bandwidth copy;
    std::array<Bandwidth, all_rungs.size()> rungs;
    std::vector<TreeRatio> trees;     ///< for tree_counts, as far as they have been timed
    double launch = 0;                ///< seconds to start a kernel that does nothing and fetch its result
    std::optional<std::string> noise; ///< a warning, if other programs took the cores

    const Bandwidth& rung(Rung which) const { return rungs.at(static_cast<std::size_t>(which)); }
    /// Of the copy's bandwidth. It can pass 1, since reading is cheaper than writing.
    double share_of_copy(Rung which) const;
};

struct LadderOptions {
    std::optional<std::int64_t> size; ///< by default, enough to overflow the device's caches
    int repeats = 5;
    std::optional<double> budget; ///< seconds; once spent, no further round of repeats begins
    std::uint64_t seed = 1;
};

/// Every sum is checked before it is timed, and the rungs' repeats are interleaved. `progress` also gets the share that
/// is done. After a stop request it returns what it has. Throws an Error if the size or the device will not do.
Ladder climb_ladder(const DeviceSpec& spec, const LadderOptions& options, Catalogue& catalogue,
                    const std::stop_token& stop = {}, const std::function<void(const Ladder&, double)>& progress = {});

/// One row for the copy, each rung and each tree.
std::string ladder_csv(const Ladder& ladder);

} // namespace neurarium
