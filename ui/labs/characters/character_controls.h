// The Characters lab's settings: its own rule and set, and those of any net.
#pragma once

#include "ui/labs/characters/set_shelf.h"

#include <QObject>

class QCheckBox;

namespace neurarium {

class Choice;
class LearningCard;
class Segmented;
class SettingsPanel;
class TrainingControls;

/// The order of the Rule buttons, and then the first two together.
enum class RuleChoice { adaline, perceptron, mlp, both };

class CharacterControls : public QObject {
    Q_OBJECT
public:
    CharacterControls(SettingsPanel& panel, TrainingControls& training, LearningCard& curves);

    void show_shelf(const SetShelf& shelf);
    /// `jobs` are what was last asked for.
    void show_jobs(const std::vector<Job>& jobs, int track);

signals:
    void rule_chosen(neurarium::RuleChoice choice);
    void track_chosen(int track);
    void set_chosen(int index);

private:
    Segmented* rule_;
    QCheckBox* both_;
    Segmented* track_;
    Choice* set_;
};

} // namespace neurarium
