#include "ui/labs/titles.h"

#include <QObject>

namespace neurarium {
namespace {

QString marked_as_edited(const QString& title) {
    return QObject::tr("%1, edited").arg(title);
}

} // namespace

QString edited_title(const QString& title) {
    return says_edited(title) ? title : marked_as_edited(title);
}

bool says_edited(const QString& title) {
    return title.contains(marked_as_edited({}));
}

} // namespace neurarium
