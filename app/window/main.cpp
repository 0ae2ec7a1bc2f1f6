// The window's program: it reads the options, and opens the window or takes its picture.
#include "ui/labs/lab.h"
#include "ui/shell/file_menu.h"
#include "ui/shell/main_window.h"
#include "ui/views/banner.h"

#include "core/files/saving.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>
#include <QTimer>

#include <algorithm>
#include <iostream>

namespace neurarium {
namespace {

constexpr int failed = 1;
constexpr int wrong_usage = 2;

struct WindowOptions {
    QString file;
    QString lab;
    DeviceSpec device;
    QSize size;
    std::optional<bool> dark;
    QString screenshot;
};

void declare_options(QCommandLineParser& parser) {
    parser.setApplicationDescription("Neural networks and parallel computing, live.");
    parser.addPositionalArgument("FILE", "An experiment, points or characters to open, or builtin:NAME.", "[FILE]");
    parser.addOptions({
        {{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
        {"lab", "The lab to open: " + lab_names().join(", ") + '.', "NAME"},
        {"device", "auto, serial, simd, openmp[:THREADS], mpi[:RANKS], opencl[:INDEX] or cuda[:INDEX].", "D", "auto"},
        {"hostfile", "Spread the MPI pool over the machines in this file.", "FILE"},
        {"allow-open-ports", "Let the MPI pool open a port to the network, if it cannot start without."},
        {"size", "The window's size, such as 1366x768.", "WxH"},
        {"theme", "light or dark.", "THEME"},
        {"screenshot", "Run the lab's work to its end, save the window as PNG, and exit.", "OUT.png"},
    });
}

QSize read_size(const QString& text) {
    const auto match = QRegularExpression(R"(^(\d{3,4})x(\d{3,4})$)").match(text);
    if (!match.hasMatch())
        throw Error("--size takes a width and a height from 100 to 9999, such as 1366x768.");
    return {match.captured(1).toInt(), match.captured(2).toInt()};
}

QString one_of(const QCommandLineParser& parser, const QString& option, const QStringList& choices) {
    if (parser.isSet(option) && !choices.contains(parser.value(option)))
        throw Error(("--" + option + " takes one of: " + choices.join(", ") + '.').toStdString());
    return parser.value(option);
}

WindowOptions read_options(const QCommandLineParser& parser) {
    if (parser.positionalArguments().size() > 1)
        throw Error("Give one file at most.");
    WindowOptions options{.file = parser.positionalArguments().value(0),
                          .lab = one_of(parser, "lab", lab_names()),
                          .device = parse_device(parser.value("device").toStdString()),
                          .screenshot = parser.value("screenshot")};
    options.device.hostfile = parser.value("hostfile").toStdString();
    options.device.allow_open_ports = parser.isSet("allow-open-ports");
    if (parser.isSet("size"))
        options.size = read_size(parser.value("size"));
    if (parser.isSet("theme"))
        options.dark = one_of(parser, "theme", {"light", "dark"}) == "dark";
    if (parser.isSet("screenshot") && options.screenshot.isEmpty())
        throw Error("--screenshot takes the name of a file.");
    return options;
}

int complain(const Trouble& trouble, int status) {
    std::cerr << "neurarium: " << trouble.message << (trouble.remedy.empty() ? "" : " ") << trouble.remedy << '\n';
    return status;
}

void wait_until_idle(const MainWindow& window) {
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (!window.busy())
            loop.quit();
    });
    poll.start(40);
    loop.exec();
}

/// The picture is saved even after trouble, since it shows the banner.
int take_screenshot(MainWindow& window, const std::string& path) {
    wait_until_idle(window);
    if (!window.lab().banner()->trouble()) {
        window.lab().run_to_end();
        wait_until_idle(window);
    }
    save_picture(window, path);
    const std::optional<Trouble> trouble = window.lab().banner()->trouble();
    return trouble ? complain(*trouble, failed) : 0;
}

int show_window(const WindowOptions& options) {
    const bool picture = !options.screenshot.isEmpty();
    if (picture)
        check_can_save(options.screenshot.toStdString());
    QSettings kept("neurarium", "window");
    Look look;
    if (!picture) // a screenshot is the same for everyone
        look = {kept.value("dark").toBool(), kept.value("font-size", look.font_size).toInt()};
    apply_look({options.dark.value_or(look.dark), look.font_size});

    MainWindow window(options.device, options.lab);
    QObject::connect(&window, &MainWindow::look_chosen, [&kept](const Look& chosen) {
        kept.setValue("dark", chosen.dark);
        kept.setValue("font-size", chosen.font_size);
    });
    if (options.size.isValid() || picture)
        window.resize(options.size.isValid() ? options.size : QSize(1366, 768));
    window.show();
    if (!picture)
        window.files().use_folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/neurarium");
    if (!options.file.isEmpty())
        options.lab.isEmpty() ? window.open_in_fitting_lab(options.file) : window.open_file(options.file);
    return picture ? take_screenshot(window, options.screenshot.toStdString()) : QApplication::exec();
}

/// Help and mistakes need no display, so the options are read before the application that needs one is made.
int run(int argc, char** argv) {
    WindowOptions options;
    try {
        const QCoreApplication plain(argc, argv);
        QCommandLineParser parser;
        declare_options(parser);
        if (!parser.parse(QCoreApplication::arguments()))
            throw Error(parser.errorText().toStdString(), "See neurarium --help.");
        if (parser.isSet("help") || parser.isSet("version")) {
            std::cout << (parser.isSet("help") ? parser.helpText().toStdString() : "neurarium " NEURARIUM_VERSION "\n");
            return 0;
        }
        options = read_options(parser);
    } catch (const Error& error) {
        return complain(trouble_from(error), wrong_usage);
    }

    constexpr std::array displays{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"};
    if (std::ranges::all_of(displays, qEnvironmentVariableIsEmpty)) {
        if (options.screenshot.isEmpty())
            throw Error("There is no display to open the window on.",
                        "Run it from a desktop, or use --screenshot or neurarium-cli.");
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    if (!options.screenshot.isEmpty()) // Qt's remarks on the lack of a desktop would bury our one message
        QLoggingCategory::setFilterRules("default.warning=false");
    const QApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(NEURARIUM_VERSION);
    return show_window(options);
}

} // namespace
} // namespace neurarium

int main(int argc, char** argv) {
    try {
        return neurarium::run(argc, argv);
    } catch (const std::exception& exception) {
        return neurarium::complain(neurarium::trouble_from(exception), neurarium::failed);
    }
}
