#include "core/measure/variants.h"

namespace neurarium {

std::vector<WorkVariant> variants_of(Workload workload) {
    if (workload == Workload::think)
        return {{"float", "Multiply-add", "Each pixel is multiplied by its weight, in floating point."}};
    return {};
}

} // namespace neurarium
