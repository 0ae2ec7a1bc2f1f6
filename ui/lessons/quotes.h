// What a lesson's text may quote from this machine's run, as {name}. docs/lessons.md lists the names.
#pragma once

#include <QHash>
#include <QString>

#include <stop_token>

namespace neurarium {

class DeviceHub;
class Lab;
struct Snapshot;

using Quotes = QHash<QString, QString>;

/// Braces round any other word stay as they were typed.
QString with_quotes(const QString& text, const Quotes& quotes);

/// Of a run. It scores all the data, so it belongs in a Background, and leaves out slow work that `text` has no use
/// for.
Quotes run_quotes(const Snapshot& snapshot, const QString& text, const std::stop_token& stop);
/// Of the machine, and of what only the lab knows: a measurement, or the digit that it reads.
Quotes lab_quotes(const Lab& lab, const DeviceHub& devices);

/// A sentence on each of the devices that this machine lacks.
QString missing_devices_text(const std::vector<std::string>& wants, const DeviceHub& devices);

} // namespace neurarium
