// The controls that only say how a lab is looked at. Each that is marked here goes into the lab's experiments.
#pragma once

#include <QStringList>

class QWidget;

namespace neurarium {

struct ViewChoices;

/// For a tick box, a Card's tabs, a Segmented or a Choice, whose present value becomes the usual one. `words` name the
/// choices in the file; without them they are numbered.
void keep_in_view(QWidget* control, const QString& name, const QStringList& words = {});

/// Adds those that are not hidden.
void capture_view(const QWidget& lab, ViewChoices& view);
/// These two work the controls as the user would.
void reset_view(const QWidget& lab);
void restore_view(const QWidget& lab, const ViewChoices& view);

} // namespace neurarium
