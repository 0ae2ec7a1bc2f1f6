#include "ui/labs/gas/gas_view.h"

#include "ui/labs/gas/point_cloud.h"
#include "ui/views/lines.h"
#include "ui/views/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace neurarium {

GasView::GasView() {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::PreventContextMenu); // the right button pans
    setFocusPolicy(Qt::TabFocus);
    setAccessibleDescription(
        tr("Arrows move a pointer, Enter presses and lets go, plus and minus zoom, Home shows all."));
    connect(&beat_, &QTimer::timeout, this, &GasView::beat);
    on_look(this, [this] {
        aim_camera();
        updateGeometry();
    });
}

QSize GasView::minimumSizeHint() const {
    return {em(12), em(10)};
}

void GasView::show_scene(GasScene scene) {
    std::swap(scene, scene_);
    const GasScene& before = scene;
    const bool reframed = !before.lens || before.framing != scene_.framing || before.motion != scene_.motion ||
                          before.lens->choice() != scene_.lens->choice();
    if (reframed) {
        grip_ = Grip::none;
        dabs_.clear();
        viewpoint_ = {};
        take_frame();
    } else if (before.lens != scene_.lens || before.pose != scene_.pose) {
        backdrop_ = {};
    }

    places_.resize(scene_.gas->neurons());
    for (int neuron = 0; neuron < std::ssize(places_); ++neuron)
        places_[neuron] = scene_.lens->place([&](int column) { return scene_.gas->position(neuron, column); });

    constexpr int most_trail_lines = 8'000;
    if (reframed || !scene_.layers.trails || scene_.step < before.step)
        trails_.clear();
    if (scene_.layers.trails && (trails_.empty() || trails_.back() != places_))
        trails_.push_back(places_);
    while (std::ssize(trails_) > std::clamp(most_trail_lines / scene_.gas->neurons(), 3, 24))
        trails_.pop_front();
    update();
}

void GasView::set_tool(GasTool tool) {
    tool_ = tool;
    setCursor(tool == GasTool::move ? Qt::ArrowCursor : Qt::CrossCursor);
    update();
}

void GasView::set_viewpoint(const Viewpoint& viewpoint) {
    viewpoint_ = viewpoint;
    aim_camera();
}

void GasView::frame_points() {
    viewpoint_ = {};
    if (scene_.lens)
        take_frame();
}

void GasView::take_frame() {
    frame_ = scene_.lens->box();
    const Motion& motion = scene_.motion;
    const double spun = std::hypot(frame_[0].length(), frame_[1].length()) / 2;
    for (int axis = 0; axis < 2 && motion.kind != Movement::still; ++axis) {
        const double more = motion.kind == Movement::spinning ? spun - frame_[axis].length() / 2 : motion.radius;
        frame_[axis] = {frame_[axis].low - more, frame_[axis].high + more};
    }
    aim_camera();
}

void GasView::aim_camera() {
    if (scene_.lens)
        camera_ = camera_within(size(), frame_, scene_.lens->choice().in_space(), viewpoint_);
    backdrop_ = {};
    update();
}

void GasView::resizeEvent(QResizeEvent* /*event*/) {
    aim_camera();
}

void GasView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (!scene_.lens)
        return painter.fillRect(rect(), theme().card);
    if (backdrop_.size() != size() * pixel_ratio(painter))
        backdrop_ =
            picture_of_points(*scene_.lens, camera_, scene_.pose, scene_.as_colours, size(), pixel_ratio(painter));
    painter.drawImage(0, 0, backdrop_);
    painter.save();
    paint_cloud_axes(painter, *scene_.lens, camera_, size());
    painter.restore();
    painter.setClipRect(camera_.area().toRect());
    painter.setRenderHint(QPainter::Antialiasing);
    const NetPainter net(painter, scene_, camera_, places_);
    if (scene_.layers.cells)
        net.paint_cells();
    net.paint_trails(trails_);
    if (scene_.layers.edges)
        net.paint_edges();
    net.paint_neurons();
    if (scene_.forecast)
        net.paint_forecast();
    if (pointer_)
        paint_pointer(painter, net);
    painter.setClipping(false);
    painter.setFont(text_font(Text::strong));
    painter.setPen(theme().ink);
    QRect line = painter.boundingRect(rect(), Qt::AlignRight, scene_.score);
    const int name_end = QFontMetrics(text_font(Text::tick)).horizontalAdvance(scene_.lens->name(1));
    if (!camera_.in_space() && line.left() < name_end + em(0.5)) // below the upright axis's name, not over it
        line.translate(0, line.height());
    painter.fillRect(line, theme().card);
    painter.drawText(line, Qt::AlignRight, scene_.score);
}

void GasView::paint_pointer(QPainter& painter, const NetPainter& net) const {
    const QPointF spot = *pointer_;
    painter.setBrush(Qt::NoBrush);
    if (hasFocus()) { // the keyboard's pointer
        painter.setPen(QPen(theme().ink, line_width(grip_ == Grip::none ? 1 : 3)));
        painter.drawLine(spot - QPointF(em(), 0), spot + QPointF(em(), 0));
        painter.drawLine(spot - QPointF(0, em()), spot + QPointF(0, em()));
    }
    if (tool_ == GasTool::spray || tool_ == GasTool::erase) {
        painter.setPen(QPen(theme().muted, line_width(1.5), tool_ == GasTool::erase ? Qt::DashLine : Qt::SolidLine));
        painter.drawEllipse(spot, em(brush_), em(brush_));
    } else if (const auto neuron = neuron_at_pointer();
               neuron && grip_ == Grip::none && (scene_.motion.kind != Movement::following || scene_.forecast)) {
        net.paint_details(*neuron);
    }
}

} // namespace neurarium
