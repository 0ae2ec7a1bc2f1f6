// neurarium-cli train mlp
#include "app/cli/training.h"
#include "core/learning/mlp/responses.h"
#include "core/learning/mlp/trials.h"
#include "core/support/stopwatch.h"
#include "core/support/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace neurarium::cli {
namespace {

/// A saved net brings its sizes, its activation and its loss, unless the options say otherwise.
void start_from(const Model& saved, const TrainRequest& request, Job& job) {
    auto& settings = std::get<MlpSettings>(job.settings);
    settings.start = saved.layers;
    if (!request.settings.has("hidden")) {
        settings.hidden.clear();
        for (const Layer& layer : std::span(saved.layers).first(saved.layers.size() - 1))
            settings.hidden.push_back(layer.neurons);
    }
    if (!saved.mlp)
        return;
    settings.loss = settings.loss.value_or(saved.mlp->loss);
    if (!settings.activation && mlp_form(job) != *saved.mlp)
        settings.activation = saved.mlp->hidden;
}

bool can_reach(Activation output, Range targets) {
    return output == Activation::linear ||
           (targets.low >= (output == Activation::tanh ? -1 : 0) && (output == Activation::relu || targets.high <= 1));
}

/// Whoever gives any of these has a net of their own in mind.
bool leaves_the_choice(const TrainRequest& request) {
    return std::ranges::none_of(std::array{"rate", "momentum", "activation", "loss", "bias"},
                                [&](const char* key) { return request.settings.has(key); }) &&
           request.init == "random" && request.scale != Scale::none;
}

} // namespace

Training train_mlp(const TrainRequest& request) {
    TrainingData training = read_training(request);
    auto& [patterns, layout, targets] = training;
    std::optional<Model> start;
    if (request.init != "zero" && request.init != "random")
        start = load_starting_net(request.init, layout);
    Job asked = bare_job(Method::mlp);
    request.settings.apply(asked);
    if (start)
        training.scale_targets_by(start->layout.target_scaling);
    else if (!asked.mlp().activation && asked.mlp().loss != Loss::cross_entropy && request.scale != Scale::none)
        training.scale_targets_by(training.usual_target_scaling());
    Training done{.net = "MLP", .notes = patterns.notes};
    std::optional<Dataset> test = read_test(request, layout, done.notes);

    const MlpSettings settings{.start_at_zero = request.init == "zero",
                               .tolerance =
                                   request.length.given() ? 0 : tolerance_for(patterns, MlpSettings().tolerance)};
    Job job{std::make_shared<Dataset>(std::move(patterns)), settings, request.reading.seed, request.divide};
    request.settings.apply(job);
    if (start)
        start_from(*start, request, job);
    std::get<MlpSettings>(job.settings).steps = request.length.in_steps(mlp_steps_per_epoch(job));
    const Stopwatch clock;
    if (leaves_the_choice(request)) {
        TrialChoice choice = choose_by_trial(job, request.settings.has("hidden"));
        job.settings = std::move(choice.settings);
        if (!choice.reason.empty())
            done.notes.push_back(choice.reason);
    }
    const double trial_seconds = clock.seconds();
    done.outcome = learn(job, request.device, mlp_last_step(job));
    done.outcome.seconds += trial_seconds;

    const State& state = done.outcome.state;
    const Model model{.layout = std::move(layout), .layers = state.mlp().layers, .mlp = mlp_form(job)};
    if (job.data->outputs > 0 && model.mlp->loss == Loss::squared && model.layout.target_scaling.offset.empty() &&
        !can_reach(model.mlp->output, model.layout.targets))
        done.notes.push_back(
            fmt::format("A {} output cannot reach targets from {:g} to {:g}. Leave out --activation, or "
                        "for two classes give --loss cross-entropy.",
                        word_for(model.mlp->output), model.layout.targets.low, model.layout.targets.high));
    const RowSplit split = mlp_split(job);
    if (!split.test.empty())
        test = only_rows(*job.data, split.test);
    else if (job.mlp().test_share > 0)
        done.notes.emplace_back("The test share is less than one row, so none was held out.");
    const Dataset not_held = split.test.empty() ? Dataset{} : only_rows(*job.data, split.training);
    const Dataset& learnt = split.test.empty() ? *job.data : not_held;
    const Evaluation evaluation = evaluate(model.layers, *model.mlp, learnt);

    std::vector<int> sizes{job.data->features};
    for (const Layer& layer : model.layers)
        sizes.push_back(layer.neurons);
    done.shape = fmt::format("{}, {} with {} outputs, {} loss", fmt::join(sizes, "-"), word_for(model.mlp->hidden),
                             word_for(model.mlp->output), word_for(model.mlp->loss));
    done.epochs = state.mlp().epoch;
    done.explanation = explain_mlp_ending(job, state);
    done.rate = mlp_rate(job, std::max<std::int64_t>(state.step - 1, 0));
    done.error = evaluation.error;
    done.training = model.layout.amounts ? score_on(model, learnt) : Score{evaluation.accuracy(), learnt.rows};
    if (test)
        done.test = score_on(model, *test);
    done.save = [model](const std::string& path) { save_model(model, path); };
    return done;
}

} // namespace neurarium::cli
