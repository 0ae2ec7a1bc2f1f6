#include "ui/labs/speed/code_page.h"

#include "core/measure/variants.h"
#include "ui/labs/speed/code_meanings.h"
#include "ui/labs/speed/device_list.h"
#include "ui/views/card.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"

#include <algorithm>

namespace neurarium {
namespace {

/// With the usual way first.
std::vector<WorkVariant> ways_to_read(Workload workload) {
    std::vector<WorkVariant> ways = variants_of(workload);
    if (workload == Workload::sum)
        ways.insert(ways.begin(), {{}, CodePage::tr("The device's highest rung").toStdString(), {}});
    if (ways.empty())
        ways.push_back({{}, CodePage::tr("There is only one").toStdString(), {}});
    return ways;
}

} // namespace

CodePage::CodePage(DeviceHub& devices)
    : source_(new CodeView), words_(new CodeView), calls_(new CodeView),
      source_card_(new Card(tr("The kernel"), tr("one source for every device"), source_)),
      meaning_card_(new Card(tr("Its words"), {}, words_)), cards_(make_row(card_gap)),
      device_(new DeviceList(devices, DeviceList::Missing::listed)) {
    meaning_card_->add_tab(tr("The device's calls"), {}, calls_);
    cards_->addWidget(source_card_, 3);
    cards_->addWidget(meaning_card_, 2);
    setLayout(cards_);
    make_settings();
    connect(source_, &CodeView::word_picked, this, [this](const QString& word) {
        if (words_->turn_to(word))
            meaning_card_->set_current_tab(0);
    });
    refresh();
}

void CodePage::make_settings() {
    QStringList titles;
    for (const Workload workload : all_workloads)
        titles << text_of(workload_title(workload));
    workload_ = add_setting(tr("Work"), new Choice(titles), tr("Whose kernels to show"));
    workload_->setObjectName("work");
    variant_ = add_setting(tr("Way of working"), new Choice, tr("Thinking and the sum can be done in several ways."));
    variant_->setObjectName("variant");
    divide_ = add_setting(tr("Divide"), new Segmented({tr("Net"), tr("Loop")}),
                          tr("Some work launches other kernels when its samples are shared out."));
    divide_->setObjectName("divide");
    add_setting(tr("Device"), device_, tr("The kernel stays the same, and its words change their meaning."));
    add_setting(tr("Reading the code"),
                make_paragraph(tr("This is the program's own source. The blue words are all that differs from one "
                                  "device to the next: click one to see what it means here."),
                               Text::caption),
                {});

    connect(workload_, &QComboBox::activated, this, [this](int index) {
        work_ = classroom_work(all_workloads.at(index));
        refresh();
    });
    connect(variant_, &QComboBox::activated, this, [this](int index) {
        work_.variant = ways_to_read(work_.workload).at(index).id;
        refresh();
    });
    connect(divide_, &Segmented::chosen, this, [this](int index) {
        if (allows_both_divides(work_))
            work_.divide = static_cast<Divide>(index);
        refresh();
    });
    connect(device_, &DeviceList::device_changed, this, &CodePage::refresh);
}

void CodePage::show_work(const Work& work, const DeviceSpec& device) {
    work_ = work;
    work_.divide = divide_in_use(work);
    device_->show_device(device);
    refresh();
}

void CodePage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void CodePage::resizeEvent(QResizeEvent* /*event*/) {
    cards_->setDirection(width() >= em(56) ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void CodePage::refresh() {
    workload_->setCurrentIndex(
        static_cast<int>(std::ranges::find(all_workloads, work_.workload) - all_workloads.begin()));
    QStringList titles;
    int chosen = 0;
    for (const WorkVariant& way : ways_to_read(work_.workload)) {
        chosen = way.id == work_.variant ? static_cast<int>(titles.size()) : chosen;
        titles << text_of(way.title);
    }
    variant_->show_choices(titles, chosen);
    variant_->setEnabled(titles.size() > 1);
    divide_->set_index(static_cast<int>(divide_in_use(work_)));
    divide_->setEnabled(allows_both_divides(work_));
    if (!on_show())
        return;
    const DeviceInfo device = device_->device();
    finder_.start([work = work_, device](const std::stop_token& stop) { return kernels_used(work, device, stop); },
                  [this, device](const std::vector<KernelUse>& kernels) { show_kernels(kernels, device); },
                  [this](const Trouble& trouble) { emit troubled(trouble); });
}

void CodePage::show_kernels(const std::vector<KernelUse>& kernels, const DeviceInfo& device) {
    const KernelSource source(device.spec, runs_gpu_form(device));
    QStringList launched;
    for (const KernelUse& kernel : kernels)
        launched << text_of(kernel.name);

    std::vector<Passage> listing;
    QStringList files;
    QStringList names;
    for (const Excerpt& excerpt : source.listing(launched)) {
        if (listing.empty() || listing.back().aside != excerpt.file)
            listing.push_back({.aside = excerpt.file, .code = excerpt.text});
        else
            listing.back().code += "\n\n" + excerpt.text;
        if (launched.contains(excerpt.name) && !files.contains(excerpt.file))
            files << excerpt.file;
        names << names_in(excerpt.text);
    }
    for (const QString& file : files) // last, so that the kernel is what the page opens on
        listing.push_back({.aside = tr("At the top of %1").arg(file), .code = source.preface(file)});

    const CodeMeanings meanings(device.spec, runs_gpu_form(device));
    std::vector<Passage> words = meanings.words(source, names);
    QStringList marked;
    for (const Passage& word : words)
        marked << word.heading;
    source_->show_passages(std::move(listing), marked);
    words_->show_passages(std::move(words), marked);
    calls_->show_passages(meanings.calls(kernels), {});
    meaning_card_->set_title(tr("Its words on %1").arg(text_of(device.title())));
    status_ = {tr("Launched: %1").arg(launched.join(", "))};
    emit status_changed();
}

} // namespace neurarium
