// A few numbers on a device, added one by one or as a tree: the launches of kernels/tuned/sum_tree.h.
#pragma once

#include "core/devices/array.h"

namespace neurarium {

class SmallSum {
public:
    enum class Way { one_by_one, tree };

    /// A power of two of them, from 4 to TREE_LEAVES.
    SmallSum(const std::vector<float>& numbers, Device& device)
        : device_(device), numbers_(device, numbers), result_(device, 1), scratch_(device, numbers.size()) {}

    /// Adds them up that many times over in one launch.
    float add(Way way, int repeats) {
        const TreePlan plan{static_cast<int>(numbers_.size()), repeats};
        const Grid team = device_.traits().grid(Divide::net, 1, plan.count / 2);
        if (way == Way::tree)
            launch(device_, Kernel::add_as_tree, team, plan, numbers_, result_, scratch_);
        else
            launch(device_, Kernel::add_one_by_one, team, plan, numbers_, result_);
        return result_.download().front();
    }

private:
    Device& device_;
    Array<float> numbers_;
    Array<float> result_;
    Array<float> scratch_;
};

} // namespace neurarium
