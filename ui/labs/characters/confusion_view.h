// The confusion matrix: a row for each class, and in it how its examples are read.
#pragma once

#include "ui/labs/characters/scene.h"
#include "ui/views/cell_view.h"

namespace neurarium {

class ConfusionView : public CellView {
    Q_OBJECT
public:
    void show_findings(std::shared_ptr<const Findings> findings);

protected:
    GridSize cells() const override;
    QRectF board() const override;
    void paint(QPainter& painter) override;
    QString readout(int cell, QPointF spot) const override;

private:
    const Confusion& confusion() const { return findings_->report().confusion; }
    bool names_run_upwards() const;
    void paint_names(QPainter& painter) const;

    std::shared_ptr<const Findings> findings_;
    QString commonest_;      ///< the mistakes, in words, for a matrix too large to take in at a glance
    double widest_name_ = 0; ///< in font sizes
};

} // namespace neurarium
