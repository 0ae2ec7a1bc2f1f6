// The rungs of the ladder in kernels/tuned/sum_ladder.h, by name.
#pragma once

#include <array>
#include <string_view>

namespace neurarium {

enum class Rung { global, interleaved, sequential, first_add, many, shuffle };

struct RungWords {
    Rung rung;
    std::string_view id; ///< as typed on the command line
    std::string_view title;
    std::string_view idea;
};

inline constexpr std::array<RungWords, 6> all_rungs{{
    {Rung::global, "global", "Global memory only", "A team adds neighbours in rounds, in main memory."},
    {Rung::interleaved, "interleaved", "Shared memory, interleaved", "The same tree, in the team's own fast memory."},
    {Rung::sequential, "sequential", "Sequential addressing", "Busy workers sit side by side, so whole warps rest."},
    {Rung::first_add, "first-add", "First add during load", "Each worker loads two numbers: half as many trees."},
    {Rung::many, "many", "Many numbers per thread", "Each worker adds a long run alone before the tree."},
    {Rung::shuffle, "shuffle", "Warp shuffles", "A warp adds in its registers, with no barrier."},
}};

} // namespace neurarium
