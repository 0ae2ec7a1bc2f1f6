#include "ui/labs/gas/gas_parameters.h"

#include "ui/labs/gas/gas_controls.h"

namespace neurarium {
namespace {

/// The parameter that these members lead to, such as reach and then from.
template <auto... path>
GasParameter parameter_at(GasParameter parameter) {
    parameter.read = [](const GasSettings& gas) -> double { return (gas.*....*path); };
    parameter.write = [](GasSettings& gas, double value) {
        auto& field = (gas.*....*path);
        field = static_cast<std::remove_reference_t<decltype(field)>>(value);
    };
    return parameter;
}

std::vector<GasParameter> list_parameters() {
    using enum GasMethod;
    using Gas = GasSettings;
    const auto scheduled = [](Schedule Gas::*schedule, GasParameter parameter) {
        parameter.schedule = schedule;
        return parameter;
    };
    const SliderRange share{0.001, 1, true};
    const SliderRange life{1, 1'000, true, true};
    return {
        parameter_at<&Gas::reach, &Schedule::from>(scheduled(
            &Gas::reach,
            {GasControls::tr("Reach λ"),
             GasControls::tr("How many ranks feel a point's pull at the start. It shrinks as the run goes on."),
             {0.01, 5'000, true},
             {online, batch},
             true})),
        parameter_at<&Gas::reach, &Schedule::from>(
            scheduled(&Gas::reach, {GasControls::tr("Reach σ"),
                                    GasControls::tr("How far along the grid the winner's pull is felt at the start"),
                                    {0.01, 5'000, true},
                                    {som},
                                    true})),
        parameter_at<&Gas::pull, &Schedule::from>(scheduled(
            &Gas::pull, {GasControls::tr("Pull ε"),
                         GasControls::tr("The share of the way to the point that the winner moves at the start"),
                         share,
                         {online, kmeans, som},
                         true})),
        parameter_at<&Gas::growth, &Growth::interval>({GasControls::tr("Steps to a new neuron"),
                                                       GasControls::tr("It is put where the error is largest."),
                                                       {1, 10'000, true, true},
                                                       {growing},
                                                       true}),
        parameter_at<&Gas::growth, &Growth::pull>(
            {GasControls::tr("Winner's pull"),
             GasControls::tr("The share of the way to the point that the winner moves"),
             share,
             {growing},
             true}),

        parameter_at<&Gas::reach, &Schedule::to>({GasControls::tr("Final reach"),
                                                  GasControls::tr("The reach at the end"),
                                                  {0.001, 100, true},
                                                  {online, batch, som}}),
        parameter_at<&Gas::pull, &Schedule::to>(
            {GasControls::tr("Final pull"), GasControls::tr("ε at the end"), {0.0001, 1, true}, {online, kmeans, som}}),
        parameter_at<&Gas::edge_life, &Schedule::from>(
            {GasControls::tr("Edge life"),
             GasControls::tr("An edge goes when its neurons have won this often without renewing it."),
             life,
             {online}}),
        parameter_at<&Gas::edge_life, &Schedule::to>(
            {GasControls::tr("Final edge life"), GasControls::tr("An edge's life at the end"), life, {online}}),
        parameter_at<&Gas::columns>({GasControls::tr("Map columns"),
                                     GasControls::tr("The width of the grid. One column makes a chain."),
                                     {1, 100, true, true},
                                     {som}}),
        parameter_at<&Gas::growth, &Growth::neighbour_pull>(
            {GasControls::tr("Neighbours' pull"),
             GasControls::tr("The share of the way that the neurons joined to the winner move"),
             {0.0001, 1, true},
             {growing}}),
        parameter_at<&Gas::growth, &Growth::edge_life>(
            {GasControls::tr("Edge life"),
             GasControls::tr("An edge that is not renewed goes at this age, and a neuron with its last edge."),
             life,
             {growing}}),
        {GasControls::tr("Forgetting"),
         GasControls::tr("The share of its error and utility that a neuron loses at each step"),
         {0.00001, 0.5, true},
         {growing},
         false,
         [](const Gas& gas) { return 1 - gas.growth.decay; },
         [](Gas& gas, double value) { gas.growth.decay = 1 - value; }},
        parameter_at<&Gas::growth, &Growth::utility_ratio>(
            {.title = GasControls::tr("Utility ratio"),
             .tip =
                 GasControls::tr("The least useful neuron goes when the largest error is this many times its utility."),
             .range = {0.1, 10'000, true},
             .methods = {growing},
             .needs_utility = true}),
    };
}

} // namespace

const std::vector<GasParameter>& gas_parameters() {
    static const std::vector<GasParameter> parameters = list_parameters();
    return parameters;
}

} // namespace neurarium
