// The points that the Gas lab offers, and what it knows about each cloud that it has used.
#pragma once

#include "core/data/clouds.h"
#include "core/learning/gas/settings.h"

#include <QStringList>

#include <map>
#include <memory>
#include <optional>

namespace neurarium {

struct Experiment;

using SharedPoints = std::shared_ptr<const Dataset>;

constexpr const char* letter_points = "sketches-7x11";

struct PointFacts {
    enum class Kind { shape, text, photo, letters, file, painting };

    Kind kind = Kind::file;
    std::string source;            ///< a shape's name, or the typed text
    std::optional<GridSize> photo; ///< set if the points are a picture's colours
    int framing = 0;               ///< shared by all that is painted from one cloud
    int painting = 0;              ///< shared by the stages of one painting
    std::uint64_t seed = 1;        ///< that a shape or the letters were made from
};

struct PointOffer {
    QString title;
    PointFacts::Kind kind = PointFacts::Kind::shape;
    std::string shape;
    Movement movement = Movement::still;
    SharedPoints points; ///< the user's own; the rest are made when chosen
};

class PointShelf {
public:
    PointShelf();

    /// The built-in ones, and then the last file and every painting.
    const std::vector<PointOffer>& offers() const { return offers_; }
    /// Which of them these are, or −1.
    int offer_of(const SharedPoints& points, Movement movement) const;
    PointFacts facts(const SharedPoints& points) const;

    /// Each throws an Error if it comes to no points.
    SharedPoints make(const PointOffer& offer, int count, const QString& text, std::uint64_t seed);
    SharedPoints paint(const SharedPoints& points, std::span<const Dab> dabs, bool erasing, std::uint64_t seed);
    SharedPoints adopt_file(Dataset points, std::optional<GridSize> photo);

    /// Adds the points `in_use`, those of the experiment's run, and every painting.
    void capture(const SharedPoints& in_use, Experiment& experiment) const;
    /// The experiment's points replace the user's own. Returns those in use.
    SharedPoints restore(const Experiment& experiment);

    /// Keeps a file, or this stage of a painting, on offer. Built-in points always are.
    void keep(const SharedPoints& points);
    /// Takes a painting off the shelf, once all of it has been undone.
    void drop(const SharedPoints& points);

private:
    SharedPoints adopt(Dataset points, PointFacts facts);
    /// Facts without a framing get a new one.
    void know(const SharedPoints& points, PointFacts facts);
    bool same_offer(const PointOffer& offer, const SharedPoints& points) const;

    std::vector<PointOffer> offers_;
    std::map<std::weak_ptr<const Dataset>, PointFacts, std::owner_less<>> facts_;
    int clouds_ = 0;
    int paintings_ = 0;
};

} // namespace neurarium
