// The values that a slider offers.
#pragma once

namespace neurarium {

struct SliderRange {
    double low = 0;
    double high = 1;
    bool log = false;   ///< then `low` is above 0
    bool whole = false; ///< whole numbers only
};

} // namespace neurarium
