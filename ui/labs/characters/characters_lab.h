// The Characters lab: perceptrons, ADALINEs or a multi-layer net learn a set of characters, and read what the user
// draws.
#pragma once

#include "ui/labs/characters/scene.h"
#include "ui/labs/characters/set_shelf.h"
#include "ui/labs/net_lab.h"

namespace neurarium {

class Card;
class CurvesCard;
class DrawPanel;
class CharacterControls;
class NetCard;
class SetView;
class TextTable;
enum class RuleChoice;

class CharactersLab : public NetLab {
    Q_OBJECT
public:
    explicit CharactersLab(DeviceHub& devices);

    /// A set takes the place of the one on show. A single picture becomes the drawing.
    void import_file(const QString& path, const ReadOptions& choices) override;

protected:
    void show_snapshot(const Snapshot& snapshot) override;
    std::vector<Job> jobs_for_restart() const override;
    std::vector<OwnData> own_data() const override;
    void add_own_part(Experiment& experiment) const override;
    void take_own_part(const Experiment& experiment) override;

private:
    void lay_out_cards();
    void connect_views();
    void connect_controls();
    void connect_sets();

    void show_scene();
    void show_findings(Findings findings);
    void choose_neuron(int track, int neuron);
    void choose_rule(RuleChoice choice);
    void type_weight(int input, float value);

    /// Starts afresh on the shelf's current set.
    bool begin_set(const SetShelf& shelf);
    /// Goes on learning with it, unless its grid is another size.
    bool go_on_with_set(const SetShelf& shelf);
    void take_shelf(const SetShelf& shelf, const std::shared_ptr<const Dataset>& data);
    /// Moves to another shelf by one of those two, undoably.
    void move_to(const SetShelf& shelf, const QString& what, bool (CharactersLab::*move)(const SetShelf&));
    /// `remedies` go with any trouble.
    void read_set(const QString& path, const ReadOptions& options, const std::vector<Offer>& remedies);
    void take_file(const QString& path, const Dataset& data);
    /// The banner's button that asks for the size of a table's characters, starting from `size`.
    Offer size_offer(const QString& text, const QString& path, int columns, GridSize size);

    SetShelf shelf_ = builtin_sets();
    /// The shelf's current set: what the Set tab shows, edits change and Export saves, wherever History stands.
    std::shared_ptr<const SetFacts> set_;
    /// What the net on show learns from: that set or, in the past, an earlier edition.
    std::shared_ptr<const SetFacts> facts_;
    Scene scene_;

    DrawPanel* draw_;
    SetView* set_view_;
    NetCard* net_;
    CurvesCard* curves_;
    TextTable* truth_;
    Card* draw_card_ = nullptr;
    CharacterControls* controls_;
    QAction* save_set_ = nullptr;

    Background finder_{this};
    Reader reader_{*this};
};

} // namespace neurarium
