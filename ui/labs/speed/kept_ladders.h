// What the Reduction page has measured, and its form in an experiment.
#pragma once

#include "core/measure/ladder.h"

#include <QJsonArray>

#include <map>

namespace neurarium {

/// The settings that a ladder was measured with.
struct LadderKey {
    std::string device; ///< its id
    bool scalar = false;
    int size = 0; ///< its place in the page's list

    auto operator<=>(const LadderKey&) const = default; // NOLINT(modernize-use-nullptr): the compiler writes the 0
};

struct KeptLadders {
    std::map<LadderKey, Ladder> all;
    std::optional<LadderKey> shown;
};

QJsonArray ladders_json(const KeptLadders& ladders);
/// Throws an Error if one names no device. Figures that make no sense are brought within bounds.
KeptLadders ladders_in(const QJsonArray& list);

} // namespace neurarium
