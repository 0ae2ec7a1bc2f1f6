// The titles that labs give to what the user opens or edits.
#pragma once

#include <QString>

#include <algorithm>

namespace neurarium {

/// "Spirals, edited". A title that says so already stays as it is.
QString edited_title(const QString& title);
bool says_edited(const QString& title);

/// With a number if one of the entries has that title.
template <class Entries>
QString unique_title(const QString& title, const Entries& entries) {
    QString unique = title;
    for (int number = 2; std::ranges::count(entries, unique, &Entries::value_type::title) > 0; ++number)
        unique = QString("%1 (%2)").arg(title, QString::number(number));
    return unique;
}

/// “A”, “B”; empty if all the entries are saved.
template <class Entries>
QString unsaved_titles(const Entries& entries) {
    QString titles;
    for (const auto& entry : entries)
        if (!*entry.saved)
            titles += (titles.isEmpty() ? "“" : ", “") + entry.title + "”";
    return titles;
}

} // namespace neurarium
