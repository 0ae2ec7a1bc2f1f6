#include "ui/help/translation.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace neurarium {

void load_translation() {
    const auto install = [](const QString& name, const QString& folder) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        return translator->load(QLocale(), name, "_", folder) && QCoreApplication::installTranslator(translator);
    };
    // Qt's own dialogs follow only then, so that the window never speaks two languages.
    if (install("neurarium", QCoreApplication::applicationDirPath() + "/../share/neurarium/translations"))
        install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
}

} // namespace neurarium
