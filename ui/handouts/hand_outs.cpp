#include "ui/handouts/hand_outs.h"

#include "ui/handouts/figure.h"
#include "ui/handouts/one_page.h"
#include "ui/handouts/run_film.h"
#include "ui/labs/run_lab.h"
#include "ui/views/banner.h"
#include "ui/views/card.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QPointer>
#include <QRegularExpression>

namespace neurarium {

void HandOuts::ask_where(const QString& title, const QString& suffix,
                         const std::function<void(const QString& path)>& then) const {
    const QStringList words = title.toLower().split(QRegularExpression(R"([^\p{L}\p{N}]+)"), Qt::SkipEmptyParts);
    QFileDialog* dialog = make_file_dialog(&lab_, tr("Save as %1").arg(suffix.toUpper()), "*." + suffix);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile((words.isEmpty() ? "neurarium" : words.join('-').left(60)) + '.' + suffix);
    QObject::connect(dialog, &QFileDialog::fileSelected, &lab_, [&lab = lab_, then](const QString& path) {
        try {
            then(path);
        } catch (const std::exception& exception) {
            lab.banner()->warn(trouble_from(exception));
        }
    });
    dialog->open();
}

void HandOuts::copy(Card& card) const {
    QGuiApplication::clipboard()->setImage(sharp_image(card_figure(card)));
    lab_.banner()->inform(tr("Copied the picture of %1").arg(card.title()));
}

void HandOuts::save(Card& card, const QString& suffix) const {
    ask_where(card.title(), suffix, [&lab = lab_, card = QPointer(&card)](const QString& path) {
        if (card == nullptr)
            return;
        save_figure(card_figure(*card), path);
        lab.banner()->inform(tr("Saved %1").arg(path));
    });
}

void HandOuts::film(QWidget& subject) const {
    auto& lab = dynamic_cast<RunLab&>(lab_);
    if (const std::optional<Trouble> obstacle = RunFilm::obstacle(lab))
        return lab.banner()->warn(*obstacle);
    const auto* card = qobject_cast<Card*>(&subject);
    ask_where(card != nullptr ? card->title() : lab.accessibleName(), "gif",
              [&lab, subject = QPointer(&subject)](const QString& path) {
                  if (subject != nullptr)
                      new RunFilm(lab, *subject, path);
              });
}

void HandOuts::page() const {
    ask_where(lab_.accessibleName(), "pdf", [&lab = lab_](const QString& path) { new OnePage(lab, path); });
}

} // namespace neurarium
