#include "core/measure/variants.h"

#include "core/learning/sum/rungs.h"

namespace neurarium {

std::vector<WorkVariant> variants_of(Workload workload) {
    std::vector<WorkVariant> variants;
    if (workload == Workload::think)
        variants = {
            {"float", "Multiply-add", "Each pixel is multiplied by its weight, in floating point."},
            {"integer", "Integer arithmetic", "Weights are rounded to 16 bits, and multiplied two at a time."},
            {"tables", "Table look-up", "Pixels are bits, and five at a time pick a sum worked out beforehand."}};
    else if (workload == Workload::sum)
        for (const RungWords& rung : all_rungs)
            variants.push_back({std::string(rung.id), std::string(rung.title), std::string(rung.idea)});
    else
        variants = {{"tuned", "Tuned kernel", "Vectors, tiles and whatever else measures faster."}};
    variants.push_back({std::string(plain_variant), "Plain kernel", "The textbook's loops, one number at a time."});
    return variants;
}

std::vector<WorkVariant> ways_of(Workload workload) {
    std::vector<WorkVariant> ways = variants_of(workload);
    if (workload == Workload::sum)
        ways.insert(ways.begin(), {{}, "The device's highest rung"});
    ways.front().id.clear();
    return ways;
}

} // namespace neurarium
