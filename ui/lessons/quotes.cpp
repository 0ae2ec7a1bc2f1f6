// Quotes of a run that learns. speed_quotes.cpp has those of measurements and devices.
#include "ui/lessons/quotes.h"

#include "core/analysis/nets.h"
#include "core/learning/cnn/reading.h"
#include "core/learning/gas/motion.h"
#include "core/learning/gas/rules.h"
#include "core/learning/linear/rules.h"
#include "core/learning/linear/thinking.h"
#include "core/learning/mlp/responses.h"
#include "core/runs/snapshot.h"
#include "ui/views/numbers.h"

#include <QRegularExpression>

namespace neurarium {
namespace {

constexpr int most_quoted_weights = 8;

Quotes gas_quotes(const Track& track, const std::stop_token& stop) {
    const GasState& gas = track.state.gas();
    const GasFit fit =
        gas_fit(*track.job.data, posed(gas, pose_at(track.job.gas(), gas, track.state.step).inverse()), stop);
    return {{"neurons", count_text(gas.neurons())},
            {"dead", count_text(std::ssize(fit.dead))},
            {"error", hand_text(fit.quantization_error)}};
}

Quotes score_quotes(double error, std::int64_t correct, int examples) {
    return {{"error", hand_text(error)}, {"correct", count_text(correct)}, {"examples", count_text(examples)}};
}

Quotes cnn_quotes(const Track& track) {
    const Dataset& data = *track.job.data;
    const CnnResult verdict =
        judge_cnn(cnn_scores(track.state.cnn().net, data), data.labels, static_cast<int>(data.classes.size()));
    return score_quotes(verdict.loss, std::llround(verdict.accuracy * data.rows), data.rows);
}

Quotes net_quotes(const Track& track) {
    const auto& [job, state] = track;
    const Evaluation verdict = is_mlp(job) ? evaluate(state.mlp().layers, mlp_form(job), *job.data)
                                           : evaluate(state.linear().layer, *job.data, job.linear());
    Quotes quotes = score_quotes(verdict.error, verdict.correct, job.data->rows);
    const Layer& last = layers_of(state).back();
    if (last.inputs <= most_quoted_weights)
        quotes["weights"] = tuple_text(last.row(0));
    quotes["bias"] = hand_text(last.bias.front());
    quotes["epochs"] = count_text(epochs_done(state));
    quotes["rate"] = number_text(next_rate(job, state));
    if (!is_mlp(job))
        quotes["stable-rate"] = number_text(stable_rate(job));
    return quotes;
}

Quotes track_quotes(const Track& track, const QString& text, const std::stop_token& stop) {
    Quotes quotes;
    const bool scored = text.contains(QRegularExpression("(error|correct|examples|dead|neurons)\\}"));
    if (std::holds_alternative<GasSettings>(track.job.settings))
        quotes = scored ? gas_quotes(track, stop) : Quotes();
    else if (std::holds_alternative<CnnSettings>(track.job.settings))
        quotes = scored ? cnn_quotes(track) : Quotes();
    else
        quotes = net_quotes(track);
    quotes["steps"] = count_text(track.state.step);
    return quotes;
}

} // namespace

QString with_quotes(const QString& text, const Quotes& quotes) {
    static const QRegularExpression braces(R"(\{([a-z0-9.-]+)\})");
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : braces.globalMatch(text)) {
        filled += text.mid(done, match.capturedStart() - done) + quotes.value(match.captured(1), match.captured());
        done = match.capturedEnd();
    }
    return filled + text.mid(done);
}

Quotes run_quotes(const Snapshot& snapshot, const QString& text, const std::stop_token& stop) {
    Quotes quotes = track_quotes(snapshot.tracks.front(), text, stop);
    if (snapshot.tracks.size() > 1) {
        const Quotes beside = track_quotes(snapshot.tracks[1], text, stop);
        for (auto quote = beside.begin(); quote != beside.end(); ++quote)
            quotes["beside." + quote.key()] = quote.value();
    }
    return quotes;
}

} // namespace neurarium
