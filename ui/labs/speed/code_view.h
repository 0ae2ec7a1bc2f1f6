// Headings, sentences and highlighted code in one scrolling page. Long lines wrap, since a projector is narrow.
#pragma once

#include <QTextEdit>

#include <vector>

namespace neurarium {

struct Passage {
    QString heading;
    QString aside; ///< small, after the heading
    QString words;
    QString code;

    bool operator==(const Passage&) const = default;
};

class CodeView : public QTextEdit {
    Q_OBJECT
public:
    CodeView();

    /// Names that are among `marked` stand out in the code.
    void show_passages(std::vector<Passage> passages, QStringList marked);
    /// Scrolls to the passage with that heading, and says whether there is one.
    bool turn_to(const QString& heading);

signals:
    /// By a click or the arrow keys.
    void word_picked(const QString& word);

private:
    void write();
    void write_code(QTextCursor& cursor, const QString& code) const;

    std::vector<Passage> passages_;
    QStringList marked_;
    std::vector<int> starts_; ///< of each passage
};

} // namespace neurarium
