// What the menus call to make a hand-out. Each asks where to save it, and the lab's banner says how that went.
#pragma once

#include <QCoreApplication>

#include <functional>

class QWidget;

namespace neurarium {

class Card;
class Lab;

class HandOuts {
    Q_DECLARE_TR_FUNCTIONS(neurarium::HandOuts)
public:
    explicit HandOuts(Lab& lab) : lab_(lab) {}

    void copy(Card& card) const;
    /// `suffix` is "png", "svg" or "pdf".
    void save(Card& card, const QString& suffix) const;
    /// Only for a lab with a run. `subject` is a card, or what holds the whole lab.
    void film(QWidget& subject) const;
    void page() const;

private:
    void ask_where(const QString& title, const QString& suffix,
                   const std::function<void(const QString& path)>& then) const;

    Lab& lab_;
};

} // namespace neurarium
