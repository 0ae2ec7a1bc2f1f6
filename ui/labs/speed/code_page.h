// The Speed lab's page that shows the kernels being timed, beside what their words mean on a device.
#pragma once

#include "core/measure/kernels_used.h"
#include "ui/labs/device_hub.h"
#include "ui/labs/speed/speed_page.h"

class QBoxLayout;

namespace neurarium {

class Card;
class Choice;
class CodeView;
class DeviceList;
class Segmented;

class CodePage : public SpeedPage {
    Q_OBJECT
public:
    explicit CodePage(DeviceHub& devices);

    bool measures() const override { return false; }
    QStringList status() const override { return status_; }

    void show_work(const Work& work, const DeviceSpec& device);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void make_settings();
    /// Brings the settings up to date and, while the page is in sight, finds the kernels.
    void refresh();
    void show_kernels(const std::vector<KernelUse>& kernels, const DeviceInfo& device);

    Work work_ = classroom_work(Workload::think);
    CodeView* source_;
    CodeView* words_;
    CodeView* calls_;
    Card* source_card_;
    Card* meaning_card_;
    QBoxLayout* cards_;
    DeviceList* device_;
    Choice* workload_ = nullptr;
    Choice* variant_ = nullptr;
    Segmented* divide_ = nullptr;
    QStringList status_;
    Background finder_{this};
};

} // namespace neurarium
