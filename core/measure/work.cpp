#include "core/measure/work.h"

#include "core/support/words.h"

#include <fmt/format.h>

namespace neurarium {
namespace {

struct Shape {
    std::int64_t size;
    int inputs;
    int neurons;
};

struct WorkloadFacts {
    std::string_view id;
    std::string_view title;
    std::string_view counts;
    Shape classroom;
    Shape large;
    std::int64_t default_size;
};

const WorkloadFacts& facts_of(Workload workload) {
    static constexpr std::array<WorkloadFacts, 8> facts{{
        {"think", "Thinking", "pattern", {16, 77, 16}, {30'000, 77, 256}, 200'000},
        {"adaline", "ADALINE training", "step", {2'000, 77, 16}, {500, 1'023, 256}, 100'000},
        {"perceptron", "Perceptron training", "step", {2'000, 77, 16}, {500, 1'023, 256}, 100'000},
        {"mlp", "Back-propagation", "sample", {2'048, 77, 16}, {1'024, 784, 256}, 60'000},
        {"gas", "Online gas", "step", {2'000, 2, 100}, {500, 256, 1'024}, 40'000},
        {"gas-batch", "Batch gas", "point", {100, 2, 16}, {10'000, 3, 128}, 50'000},
        {"cnn", "CNN thinking", "image", {1, 10'000, 10}, {1'000, 10'000, 10}, 1'000},
        {"sum", "Sum", "float", {1'024, 1, 1}, {1 << 24, 1, 1}, 1 << 24},
    }};
    return facts.at(static_cast<std::size_t>(workload));
}

Work shaped(Workload workload, Shape shape) {
    return {workload, shape.size, shape.inputs, shape.neurons};
}

std::string shape_text(const Work& work) {
    if (!has_shape(work.workload))
        return {};
    if (work.workload == Workload::gas || work.workload == Workload::gas_batch)
        return fmt::format("{} in {}-D, ", counted(work.neurons, "neuron"), work.inputs);
    if (work.workload == Workload::mlp)
        return fmt::format("{}-{}-10, ", work.inputs, work.neurons);
    return fmt::format("{} × {}, ", grouped(work.inputs), grouped(work.neurons));
}

} // namespace

std::string workload_id(Workload workload) {
    return std::string(facts_of(workload).id);
}
std::string workload_title(Workload workload) {
    return std::string(facts_of(workload).title);
}
std::string workload_unit(Workload workload) {
    return std::string(facts_of(workload).counts);
}
bool has_shape(Workload workload) {
    return workload != Workload::cnn && workload != Workload::sum;
}

Work classroom_work(Workload workload) {
    return shaped(workload, facts_of(workload).classroom);
}
Work large_work(Workload workload) {
    return shaped(workload, facts_of(workload).large);
}

Work default_work(Workload workload) {
    Work work = classroom_work(workload);
    work.size = facts_of(workload).default_size;
    return work;
}

std::string describe(const Work& work) {
    std::string text = shape_text(work) + counted(work.size, facts_of(work.workload).counts);
    if (!work.variant.empty())
        text += ", " + work.variant;
    if (work.batch > 0)
        text += ", batches of " + grouped(work.batch);
    if (work.tile > 0)
        text += ", tiles of " + grouped(work.tile);
    if (work.work_group > 0)
        text += ", work-groups of " + grouped(work.work_group);
    if (work.barrier_cost != 1)
        text += fmt::format(", barriers {:g}×", work.barrier_cost);
    if (work.transfers || work.workload == Workload::cnn)
        text += work.transfers ? ", transfers counted" : ", transfers left out";
    return text;
}

bool allows_both_divides(Workload workload) {
    return allows_both_divides(Work{workload});
}

bool allows_both_divides(const Work& work) {
    if (work.workload == Workload::adaline || work.workload == Workload::perceptron)
        return work.batch > 1;
    return work.workload != Workload::gas && work.workload != Workload::sum;
}

Divide divide_in_use(const Work& work) {
    if (!allows_both_divides(work))
        return work.workload == Workload::sum ? Divide::loop : Divide::net;
    return work.divide.value_or(work.workload == Workload::mlp ? Divide::net : Divide::loop);
}

std::string divide_id(Divide divide) {
    return divide == Divide::net ? "net" : "loop";
}
std::string divide_title(Divide divide) {
    return divide == Divide::net ? "Net Divide" : "Loop Divide";
}

} // namespace neurarium
