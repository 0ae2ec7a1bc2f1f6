// The key of each field of the plain data that an experiment holds, and the word for each choice. Writing and reading
// both go through these lists, so they cannot disagree. A change to a key or a word needs a new version of the format.
#pragma once

#include "core/experiments/experiment.h"
#include "core/learning/tables.h"

namespace neurarium {

constexpr auto words_for(Of<LabKind> /*kind*/) {
    return lab_ids;
}
constexpr auto words_for(Of<Placing> /*kind*/) {
    return placing_ids;
}
constexpr auto words_for(Of<Divide> /*kind*/) {
    return std::array{"net", "loop"};
}
constexpr auto words_for(Of<Movement> /*kind*/) {
    return std::array{"still", "circling", "spinning", "jumping", "following"};
}
constexpr auto words_for(Of<Stop> /*kind*/) {
    return std::array{"no", "converged", "levelled", "limit", "diverged"};
}
constexpr auto words_for(Of<PlaneTargets> /*kind*/) {
    return std::array{"classes", "soft-classes", "amounts"};
}

inline constexpr std::array plane_input_words{"x1", "x2", "x1^2", "x2^2", "x1*x2", "sin x1", "sin x2"};

// Each calls `field(key, member)` for every member that is saved. Most keys are their members' names.
#define FIELD(member) field(#member, &Kind::member)

void each_field(Of<GridSize> /*kind*/, auto field) {
    using Kind = GridSize;
    (FIELD(width), FIELD(height));
}
void each_field(Of<PlanePoint> /*kind*/, auto field) {
    using Kind = PlanePoint;
    (FIELD(x), FIELD(y));
}
void each_field(Of<Cnn> /*kind*/, auto field) {
    using Kind = Cnn;
    (FIELD(filters), FIELD(weights));
}
void each_field(Of<CnnModel> /*kind*/, auto field) {
    using Kind = CnnModel;
    (FIELD(classes), FIELD(net), FIELD(placing));
}

// Data.

void each_field(Of<Dataset> /*kind*/, auto field) {
    using Kind = Dataset;
    (FIELD(name), FIELD(rows), FIELD(features), FIELD(grid), FIELD(placing), FIELD(feature_names), FIELD(classes),
     FIELD(outputs), FIELD(origin), FIELD(values), FIELD(labels), FIELD(targets), FIELD(row_names), FIELD(notes));
}
void each_field(Of<PlaneSpot> /*kind*/, auto field) {
    using Kind = PlaneSpot;
    (FIELD(x), FIELD(y));
}
void each_field(Of<PlaneWindow> /*kind*/, auto field) {
    using Kind = PlaneWindow;
    (FIELD(middle), FIELD(width), FIELD(height));
}
void each_field(Of<PlaneAxis> /*kind*/, auto field) {
    using Kind = PlaneAxis;
    (FIELD(name), FIELD(offset), FIELD(divisor));
}
void each_field(Of<Plane> /*kind*/, auto field) {
    using Kind = Plane;
    (FIELD(axes), FIELD(window), FIELD(classes), FIELD(targets), FIELD(inputs), FIELD(points));
}
void each_field(Of<PlaneColumns> /*kind*/, auto field) {
    using Kind = PlaneColumns;
    (FIELD(across), FIELD(up), FIELD(answer));
}
void each_field(Of<HumSettings> /*kind*/, auto field) {
    using Kind = HumSettings;
    (FIELD(taps), FIELD(hertz), FIELD(strength));
}
void each_field(Of<DataRecipe> /*kind*/, auto field) {
    using Kind = DataRecipe;
    (FIELD(name), FIELD(seed), FIELD(points), FIELD(noise), FIELD(hum));
}
/// But for its recipe, its set and its plane, which depend on each other.
void each_field(Of<LabData> /*kind*/, auto field) {
    using Kind = LabData;
    (FIELD(title), FIELD(edited_from), FIELD(photo), FIELD(text), FIELD(painting), FIELD(columns), FIELD(table));
}

// Settings, but for the method.

template <class Kind>
void each_field(Of<Kind> kind, auto field) {
    each_setting(kind, [&](auto member, const SettingRow& row) { field(row.key, member); });
}
void each_field(Of<Schedule> /*kind*/, auto field) {
    using Kind = Schedule;
    (FIELD(from), FIELD(to));
}
void each_field(Of<Motion> /*kind*/, auto field) {
    using Kind = Motion;
    (FIELD(kind), FIELD(pivot), FIELD(radius), FIELD(laps));
}

// States.

void each_field(Of<CurvePoint> /*kind*/, auto field) {
    using Kind = CurvePoint;
    (FIELD(step), FIELD(error), FIELD(mistakes), FIELD(epoch));
}
void each_field(Of<Curve> /*kind*/, auto field) {
    using Kind = Curve;
    (FIELD(points), FIELD(span), FIELD(gathered), FIELD(sum));
}
/// But for its net, whose kind the job decides.
void each_field(Of<State> /*kind*/, auto field) {
    using Kind = State;
    (FIELD(step), FIELD(stopped), FIELD(curve));
}
void each_field(Of<LinearTally> /*kind*/, auto field) {
    using Kind = LinearTally;
    (FIELD(error), FIELD(mistakes), FIELD(quiet), FIELD(window_error), FIELD(window_epochs), FIELD(epochs_watched),
     FIELD(best_error), FIELD(windows_without_gain), FIELD(halvings));
}
void each_field(Of<LinearState> /*kind*/, auto field) {
    using Kind = LinearState;
    (FIELD(layer), FIELD(velocity), FIELD(epoch), FIELD(position), FIELD(tally));
}
void each_field(Of<MlpState> /*kind*/, auto field) {
    using Kind = MlpState;
    (FIELD(layers), FIELD(velocity), FIELD(epoch), FIELD(position), FIELD(error_sum), FIELD(mistake_sum),
     FIELD(test_curve));
}
void each_field(Of<CnnTally> /*kind*/, auto field) {
    using Kind = CnnTally;
    (FIELD(loss), FIELD(mistakes), FIELD(pictures));
}
void each_field(Of<CnnState> /*kind*/, auto field) {
    using Kind = CnnState;
    (FIELD(net), FIELD(velocity), FIELD(epoch), FIELD(position), FIELD(epoch_loss), FIELD(recent));
}
void each_field(Of<GasState> /*kind*/, auto field) {
    using Kind = GasState;
    (FIELD(dimensions), FIELD(places), FIELD(centre), FIELD(scale), FIELD(edges), FIELD(error_sum), FIELD(errors),
     FIELD(utilities), FIELD(hand));
}

// Long lists of these are saved as rows of numbers, in this order.

void each_field(Of<Edge> /*kind*/, auto field) {
    using Kind = Edge;
    (FIELD(a), FIELD(b), FIELD(age));
}
void each_field(Of<TaughtPoint> /*kind*/, auto field) {
    using Kind = TaughtPoint;
    (FIELD(x), FIELD(y), FIELD(label), FIELD(amount));
}

#undef FIELD

template <class Kind>
concept SavedAsRow =
    std::is_same_v<Kind, CurvePoint> || std::is_same_v<Kind, Edge> || std::is_same_v<Kind, TaughtPoint>;

template <class Kind>
std::size_t count_fields() {
    std::size_t count = 0;
    each_field(Of<Kind>(), [&](const char*, auto) { ++count; });
    return count;
}

/// What follows this in a string is "FIRST+COUNT": so many numbers, from that byte of the packed ones.
constexpr std::string_view packed_mark = "packed:";

} // namespace neurarium
