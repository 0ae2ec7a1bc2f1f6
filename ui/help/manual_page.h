// The manual's pages, from Markdown to a document in the window's theme. A page goes by its file's name.
#pragma once

#include <QStringList>

class QTextBlock;
class QTextDocument;

namespace neurarium {

/// The window's page first, then the labs', then the rest.
QStringList manual_pages();
QString manual_title(const QString& page);

/// Screenshots are left out, since the lab itself is in sight, and only links to other pages stay links.
void write_manual_page(QTextDocument& document, const QString& page);

/// By the part of a link that follows '#'. Not valid if there is none.
QTextBlock find_heading(const QTextDocument& document, const QString& anchor);

} // namespace neurarium
