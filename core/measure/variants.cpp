#include "core/measure/variants.h"

#include "core/learning/sum/rungs.h"

namespace neurarium {

std::vector<WorkVariant> variants_of(Workload workload) {
    if (workload == Workload::think)
        return {{"float", "Multiply-add", "Each pixel is multiplied by its weight, in floating point."},
                {"integer", "Integer arithmetic", "Weights are rounded to 16 bits, and multiplied two at a time."},
                {"tables", "Table look-up", "Pixels are bits, and five at a time pick a sum worked out beforehand."}};
    std::vector<WorkVariant> variants;
    if (workload == Workload::sum)
        for (const RungWords& rung : all_rungs)
            variants.push_back({std::string(rung.id), std::string(rung.title), std::string(rung.idea)});
    return variants;
}

} // namespace neurarium
