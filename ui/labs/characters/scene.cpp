#include "ui/labs/characters/scene.h"

#include "core/data/bitmap.h"
#include "ui/views/numbers.h"

#include <QObject>

#include <algorithm>

namespace neurarium {

SetFacts::SetFacts(std::shared_ptr<const Dataset> set)
    : data(std::move(set)), shape(shape_of(*data)), blank(paper_of(*data)), means(class_means(*data)) {
    for (const std::string& name : data->classes)
        neurons.append(text_of(name));
    answers = is_gate() ? QStringList{signed_text(-1), signed_text(1)} : neurons;
    if (is_gate())
        neurons.append("y");
}

QString SetFacts::input_name(int input) const {
    if (shape.height == 1)
        return QString("x%1").arg(input + 1);
    return QObject::tr("row %1, column %2").arg(input / shape.width + 1).arg(input % shape.width + 1);
}

QString Scene::rule_name(int of_track) const {
    return method_text(snapshot->tracks[of_track].job);
}

NeuronPlace Scene::place() const {
    return first_is_chosen ? NeuronPlace{0, first_neuron} : NeuronPlace{static_cast<int>(layers().size()) - 1, neuron};
}

QString Scene::first_name(int of_neuron) const {
    return layers().size() == 1 ? set->neurons[of_neuron] : QString("h%1").arg(of_neuron + 1);
}

Findings findings_of(const Scene& scene) {
    const Track& track = scene.snapshot->tracks[scene.track];
    Findings findings{.scene = scene, .rate = next_rate(track.job, track.state)};
    for (const auto& [job, state] : scene.snapshot->tracks)
        findings.reports.push_back(report_reading(job, state));
    if (scene.layered()) {
        const MlpStep next = explain_mlp_step(track.job, track.state);
        const std::span<const float> changes = next.layers.front().change.row(scene.first_neuron);
        findings.step = step_arithmetic(track, next, scene.place());
        findings.changes.assign(changes.begin(), changes.end());
        findings.shown_row = next.rows.size() == 1 ? next.rows.front() : -1;
    } else {
        const LinearStep next = explain_linear_step(track.job, track.state.linear(), scene.neuron);
        findings.step = step_arithmetic(track, next, scene.neuron);
        findings.changes.assign(next.weight_changes.begin(), next.weight_changes.end());
        findings.shown_row = next.patterns.size() == 1 ? next.patterns.front().row : -1;
        findings.stable_rate = stable_rate(track.job);
    }
    if (track.state.stopped != Stop::not_yet && track.state.stopped != Stop::diverged) {
        findings.step = {.paragraph = QObject::tr("%1 stopped after %2 steps, so it has no next one.")
                                          .arg(scene.rule_name(scene.track), count_text(track.state.step))};
        if (scene.tracks() > 1)
            findings.step.paragraph += ' ' + QObject::tr("Look inside the other rule to follow its steps.");
        std::ranges::fill(findings.changes, 0);
        findings.shown_row = -1;
    }
    return findings;
}

} // namespace neurarium
