// neurarium-cli train
#include "app/cli/report.h"
#include "app/cli/training.h"
#include "core/files/classifying.h"
#include "core/learning/linear/ending.h"
#include "core/learning/linear/rules.h"
#include "core/learning/linear/thinking.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <cmath>

namespace neurarium::cli {
namespace {

LinearSettings settings_for(const TrainRequest& request, const Layout& layout) {
    LinearSettings settings{.rule = request.net == NetKind::adaline ? Rule::adaline : Rule::perceptron};
    if (request.classic)
        settings = {.rate = 0.001, .order = Order::random, .start_spread = 0.5, .tolerance = 1e-4, .skip_learnt = true};
    if (request.rate)
        settings.rate = request.rate;
    settings.tolerance = request.tolerance.value_or(settings.tolerance);
    settings.margin = request.margin.value_or(settings.margin);
    settings.order = request.order.value_or(settings.order);
    settings.momentum = request.momentum;
    settings.batch = request.batch.value_or(settings.batch);
    settings.bias = !request.no_bias;
    settings.stop_when_done = request.tolerance || !request.length.given();
    if (request.init == "zero")
        settings.start = Layer::zeros(layout.features, layout.neurons());
    else if (request.init != "random")
        settings.start = load_start(request.init, layout);
    return settings;
}

/// An ADALINE that levels off has found the best linear fit. A perceptron has merely given up.
std::string stop_id(Stop stop, NetKind net) {
    if (stop == Stop::diverged)
        return "diverged";
    return stop == Stop::converged || (stop == Stop::levelled && net == NetKind::adaline) ? "converged" : "limit";
}

std::string score_text(const Score& score) {
    const auto [accuracy, rows] = score;
    return fmt::format("{:.1f} % right ({} of {})", 100 * accuracy, grouped(std::llround(accuracy * rows)),
                       grouped(rows));
}

Training train_linear(const TrainRequest& request) {
    auto [patterns, layout] = read_training_data(request.data, request.reading, request.scale);
    Training done{.net = request.net == NetKind::adaline ? "ADALINE" : "Perceptron", .notes = patterns.notes};
    const std::optional<Dataset> test = read_test(request, layout, done.notes);

    Job job{std::make_shared<Dataset>(std::move(patterns)), settings_for(request, layout), request.reading.seed,
            request.divide};
    if (request.divide == Divide::loop && job.linear().batch == 1)
        done.notes.emplace_back(
            "Online learning has no samples to share out, so it uses Net Divide. Loop Divide needs --batch.");
    std::get<LinearSettings>(job.settings).steps = request.length.in_steps(steps_per_epoch(job));
    done.outcome = learn(job, request.device, job.linear().steps);

    const State& state = done.outcome.state;
    const Model model{job.linear().rule, std::move(layout), {state.linear().layer}};
    const Evaluation evaluation = evaluate(model.layers.front(), *job.data, job.linear());
    done.shape = counted(job.data->features, "input") + ", " + counted(model.layout.neurons(), "neuron");
    done.epochs = state.linear().epoch;
    done.explanation = explain_ending(job, state);
    done.rate = rate_in_use(job, state.linear());
    done.error = evaluation.error;
    done.training = {evaluation.accuracy(), job.data->rows};
    if (test)
        done.test = {accuracy_on(model, *test), test->rows};
    done.save = [model](const std::string& path) { save_model(model, path); };
    return done;
}

} // namespace

std::optional<Dataset> read_test(const TrainRequest& request, const std::function<Dataset(ReadOptions)>& read,
                                 std::vector<std::string>& notes) {
    if (request.test.empty())
        return std::nullopt;
    ReadOptions reading = request.reading;
    reading.use = Use::training;
    reading.labels_file = request.test_labels;
    ++reading.seed; // so that generated test data is not the training data over again
    Dataset test = read(reading);
    if (test.rows == 0)
        throw Error(request.test + ": there are no examples to test on.");
    for (const std::string& note : test.notes)
        notes.push_back("Test data: " + note);
    return test;
}

std::optional<Dataset> read_test(const TrainRequest& request, const Layout& layout, std::vector<std::string>& notes) {
    const auto lined_up = [&](ReadOptions reading) {
        reading.layout = layout;
        return read_data(request.test, reading);
    };
    return read_test(request, lined_up, notes);
}

void run(const TrainRequest& request, Report& report) {
    check_out(request.out, {request.data, request.test, request.reading.labels_file, request.test_labels});
    const Training done = request.net == NetKind::mlp   ? train_mlp(request)
                          : request.net == NetKind::cnn ? train_cnn(request)
                                                        : train_linear(request);
    const auto& [state, device, seconds] = done.outcome;
    const std::string stopped = stop_id(state.stopped, request.net);
    report.json = {{"device", device.id()},
                   {"seconds", seconds},
                   {"steps", state.step},
                   {"epochs", done.epochs},
                   {"stopped", stopped},
                   {"explanation", done.explanation},
                   {"rate", done.rate},
                   {"error", done.error},
                   {"train_accuracy", done.training.accuracy},
                   {"test_accuracy", done.test ? Report::Json(done.test->accuracy) : nullptr}};
    Report::Rows rows{{"Device", device_label(device)},
                      {"Work", fmt::format("{} ({}) in {}", counted(state.step, "step"), counted(done.epochs, "epoch"),
                                           duration_text(seconds))},
                      {"Stopped", stopped},
                      {"Last rate", fmt::format("{:.3g}", done.rate)},
                      {"Error", fmt::format("{:.4g} per pattern", done.error)},
                      {"Training", score_text(done.training)}};
    if (done.test)
        rows.push_back({"Test", score_text(*done.test)});
    if (state.stopped == Stop::diverged) {
        report.fail(fmt::format("Training diverged{}. {} Lower --rate, or leave it out.",
                                request.out.empty() ? "" : ", so no model was saved", done.explanation));
    } else if (!request.out.empty()) {
        done.save(request.out);
        rows.push_back({"Saved", request.out});
    }

    report.say(
        fmt::format("{} on {}: {}, {}", done.net, request.data, counted(done.training.rows, "pattern"), done.shape));
    report.say_table(rows, "ll");
    if (state.stopped != Stop::diverged) {
        report.say("");
        report.say(done.explanation);
    }
    report.say_notes(done.notes);
}

} // namespace neurarium::cli
