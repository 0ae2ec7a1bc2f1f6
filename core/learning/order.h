// The order in which an epoch shows its patterns.
#pragma once

#include "core/learning/method.h"

namespace neurarium {

/// `random` draws with replacement.
enum class Order { shuffled, fixed, random };

constexpr auto words_for(Of<Order> /*kind*/) {
    return std::array{"shuffled", "fixed", "random"};
}

} // namespace neurarium
