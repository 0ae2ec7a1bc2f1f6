// neurarium-cli classify
#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/catalogue/catalogue.h"
#include "core/learning/cnn/reading.h"
#include "core/models/classifying.h"
#include "core/models/cnn_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace neurarium::cli {
namespace {

/// A picture's path, or else the source with the row's name or number.
std::string input_name(const std::string& source, const Dataset& data, int row) {
    if (data.row_names.empty() || data.row_names[row].empty())
        return data.rows == 1 ? source : fmt::format("{}:{}", source, row + 1);
    const std::string& name = data.row_names[row];
    return name.starts_with(source) ? name : fmt::format("{}:{}", source, name);
}

struct Answers {
    std::vector<std::string> classes;
    Report::Json results = Report::Json::array();
    Report::Rows rows;
    std::string alignment = "llrl";
    std::vector<std::string> notes;

    void add_notes(const std::string& source, const Dataset& data) {
        for (const std::string& note : data.notes)
            notes.push_back(fmt::format("{}: {}", source, note));
    }

    /// `doubt` is why it is unrecognised, if it is.
    void add(const std::string& name, const std::string& best, const std::string& strength, const std::string& doubt,
             const Report::Json& outputs) {
        results.push_back({{"input", name},
                           {"label", doubt.empty() ? Report::Json(best) : nullptr},
                           {"best", best},
                           {"outputs", outputs}});
        rows.push_back({name, best, strength, doubt.empty() ? best : "unrecognised: " + doubt});
    }

    void add_amounts(const std::string& name, const std::vector<double>& amounts, int digits) {
        results.push_back({{"input", name}, {"label", nullptr}, {"best", nullptr}, {"outputs", amounts}});
        rows.push_back({name});
        for (const double amount : amounts)
            rows.back().push_back(fmt::format("{:.{}g}", amount, digits));
    }
};

/// The net is good for about six digits of the targets' range.
int digits_for(Range targets) {
    const double size = std::max(std::abs(targets.low), std::abs(targets.high));
    return 6 + static_cast<int>(std::clamp(std::log10(size / std::max(targets.high - targets.low, 1e-300)), 0.0, 9.0));
}

Answers answers_of(const Model& model, const ClassifyRequest& request, Device& device) {
    Answers answers{.classes = model.layout.classes,
                    .rows = {{"Input", "Best guess", model.mlp ? "Its output" : "Its sum", "Verdict"}}};
    if (model.layout.amounts) {
        answers.rows = {{"Input"}};
        for (std::size_t output = 0; output < static_cast<std::size_t>(model.layout.outputs); ++output) {
            const auto& columns = model.layout.table.answers;
            const bool named = output < columns.size() && !columns[output].name.empty();
            answers.rows[0].push_back(named ? columns[output].name : fmt::format("Amount {}", output + 1));
        }
        answers.alignment = 'l' + std::string(model.layout.outputs, 'r');
    }
    ReadOptions reading = request.reading;
    reading.use = Use::classifying;
    reading.layout = model.layout;
    const std::size_t neurons = model.layout.neurons();
    for (const std::string& source : request.inputs) {
        const Dataset data = read_data(source, reading);
        answers.add_notes(source, data);
        const std::vector<float> all = data.rows > 0 ? model_outputs(model, data, device) : std::vector<float>{};
        for (int row = 0; row < data.rows; ++row) {
            const auto outputs = std::span(all).subspan(row * neurons, neurons);
            const std::vector<double> values = in_file_units(model, outputs);
            if (model.layout.amounts) {
                answers.add_amounts(input_name(source, data, row), values, digits_for(model.layout.targets));
                continue;
            }
            const Guess guess = guess_of(model, outputs);
            answers.add(input_name(source, data, row), guess.best, fmt::format("{:+.3f}", std::ranges::max(values)),
                        guess.recognised   ? ""
                        : guess.fired == 0 ? "no neuron fired"
                                           : fmt::format("{} neurons fired", guess.fired),
                        values);
        }
    }
    return answers;
}

Answers answers_of(const CnnModel& model, const ClassifyRequest& request, Device& device) {
    Answers answers{.classes = model.classes, .rows = {{"Input", "Best guess", "Its chance", "Verdict"}}};
    ReadOptions reading = request.reading;
    reading.placing = model.placing;
    for (const std::string& source : request.inputs) {
        const Dataset data = read_pictures(source, reading);
        answers.add_notes(source, data);
        const std::vector<double> all = cnn_scores(model.net, data, device);
        for (int row = 0; row < data.rows; ++row) {
            const auto scores = Cnn::part(all, row, Cnn::outputs).first(model.classes.size());
            const int best = top_score(scores);
            const bool silent = std::ranges::count(scores, 0.0) == std::ssize(scores);
            answers.add(input_name(source, data, row), model.classes[best],
                        fmt::format("{:.0f} %", 100 * chances_from(scores)[best]),
                        silent ? "every score is 0, as for a blank picture" : "", scores);
        }
    }
    return answers;
}

} // namespace

void run(const ClassifyRequest& request, Report& report) {
    using AnyModel = std::variant<Model, CnnModel>;
    const AnyModel model =
        is_cnn_model(request.model) ? AnyModel(load_cnn(request.model)) : AnyModel(load_model(request.model));
    DeviceSpec spec = request.device.one();
    if (spec.kind == DeviceKind::automatic) // reading a pattern takes far longer than thinking about it
        spec.kind = spec.scalar ? DeviceKind::serial : DeviceKind::simd;
    Catalogue catalogue;
    const std::shared_ptr<Device> device = catalogue.open(spec);

    Answers answers = std::visit([&](const auto& net) { return answers_of(net, request, *device); }, model);
    report.json = {{"device", device_id(spec)}, {"classes", answers.classes}, {"results", std::move(answers.results)}};
    report.say_table(answers.rows, answers.alignment);
    report.say_notes(answers.notes);
}

} // namespace neurarium::cli
