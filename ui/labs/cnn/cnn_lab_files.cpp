#include "ui/labs/cnn/cnn_lab.h"

#include "core/catalogue/catalogue.h"
#include "core/data/digits.h"
#include "core/files/character_set.h"
#include "core/files/photo.h"
#include "core/files/source.h"
#include "core/learning/learner.h"
#include "core/models/cnn_files.h"
#include "core/support/words.h"
#include "ui/labs/cnn/pen_pad.h"
#include "ui/labs/titles.h"
#include "ui/views/banner.h"
#include "ui/views/numbers.h"

#include <QAction>
#include <QFileInfo>

namespace neurarium {
namespace {

constexpr const char* cnn_file_topic = "file";

} // namespace

Placing CnnLab::placing_on_show() const {
    const std::shared_ptr<const Snapshot> now = snapshot();
    if (!learner_on_show_ || !now)
        return desk_.given->placing;
    const Placing learnt = now->job().data->placing;
    return is_centred_by_cnn(learnt) ? Placing::centred : learnt;
}

CnnModel CnnLab::model_on_show() const {
    CnnModel model{*scene_.net, {}, placing_on_show()};
    for (const QString& name : scene_.classes)
        model.classes.push_back(name.toStdString());
    return model;
}

void CnnLab::add_exports() {
    const auto spare_images = [this](const std::string& path) {
        if (image_file_ && QFileInfo(text_of(path)) == QFileInfo(text_of(image_file_->path)))
            throw file_error(path, "saving there would replace the images.", "Save it under another name.");
    };
    const auto save_net = [this, spare_images](const std::string& path) {
        spare_images(path);
        save_cnn(model_on_show(), path);
        if (!learner_on_show_)
            saved_given_ = desk_.given;
    };
    save_drawings_ =
        add_export(tr("My drawings…"), QString("digits.") + character_set_suffix, [this](const std::string& path) {
            if (desk_.drawings->rows == 0)
                throw Error(tr("You have kept no drawings yet.").toStdString());
            save_character_set(*desk_.drawings, path);
            saved_drawings_ = desk_.drawings;
        });
    save_model_ = add_export(tr("This net as a model…"), "cnn.json", save_net);
    add_export(tr("This net as cnn.csv…"), "cnn.csv", save_net);
    add_export(tr("What it sees as in.csv…"), "in.csv", [this, spare_images](const std::string& path) {
        spare_images(path);
        save_image_file(
            1, [this](std::int64_t) { return scene_.pass.image; }, path);
    });
    add_export(tr("The scores as out.csv…"), "out.csv", [this, spare_images](const std::string& path) {
        if (!image_file_)
            return save_score_file(scene_.pass.scores, path);
        spare_images(path);
        // A whole file takes a while. Queued, so that its banner replaces the one that says that it is saved.
        QTimer::singleShot(0, this, [this, path] { save_scores(path); });
    });
    add_curves_export();
}

void CnnLab::save_scores(const std::string& path) {
    if (!image_file_)
        return;
    banner()->inform(tr("Running %1 images…").arg(count_text(image_file_->count)), {},
                     {{tr("Cancel"), [this] { scorer_.cancel(); }}}, "export");
    scorer_.start(
        [net = scene_.net, in = image_file_->path, path, spec = suited_device(devices().choice(), 1.0),
         &catalogue = devices().catalogue()](const std::stop_token& stop) {
            const std::shared_ptr<Device> device = catalogue.open(spec, stop);
            const CnnFileRun done = run_cnn_files(*net, in, path, *device, Divide::loop, stop);
            return tr("%1 took %2 of actual work on %3.")
                .arg(text_of(counted(done.images, "image")), text_of(duration_text(done.seconds)),
                     text_of(device_title(spec.kind)));
        },
        [this, path](const QString& timing) {
            banner()->inform(tr("Saved %1").arg(text_of(path)), timing, {}, "export");
        });
}

QString CnnLab::unsaved_edits() const {
    if (desk_.drawings != saved_drawings_ && desk_.drawings->rows > 0)
        return tr("The drawings that you kept are not saved.");
    return unsaved_filters();
}

void CnnLab::replace_given(const QString& what, const std::shared_ptr<const CnnModel>& net, const QString& name) {
    ask_before_losing(unsaved_filters(), tr("Another net would take their place."), tr("Replace them"), [=, this] {
        change_desk(what, [&](Desk& desk) {
            desk.given = net;
            desk.given_name = name;
        });
    });
}

QString CnnLab::unsaved_filters() const {
    return desk_.given != saved_given_ && says_edited(desk_.given_name)
               ? tr("Your changes to the filters are not saved.")
               : QString();
}

void CnnLab::mark_saved() {
    saved_drawings_ = desk_.drawings;
    saved_given_ = desk_.given;
}

QString CnnLab::file_filter() const {
    return tr("Pictures, sets and nets (*.png *.jpg *.jpeg *.jfif *.bmp *.gif *.pgm *.pbm *.tif *.tiff *.webp *.txt "
              "*.characters *-ubyte *-ubyte.gz *.csv *.json);;All files (*)");
}

void CnnLab::import_file(const QString& path, const ReadOptions& choices) {
    const QString name = QFileInfo(path).fileName();
    banner()->inform(tr("Reading %1…").arg(name), {}, {{tr("Cancel"), [this] { reader_.cancel(); }}}, cnn_file_topic);
    using Found = std::variant<CnnModel, ImageFile, Dataset>;
    ReadOptions options = choices;
    options.use = Use::inspecting;
    reader_.start(
        [source = path.toStdString(), options,
         placing = placing_on_show()](const std::stop_token& stop) mutable -> Found {
            const CnnFile kind = kind_of_cnn_file(source);
            if (kind == CnnFile::net || source == digit_reader_name || suffix_of(source) == ".json")
                return load_cnn(source);
            if (kind == CnnFile::images) // read to its end, so that any fault shows now
                return ImageFile{source, count_images(source, stop), 0, image_in_file(source, 0, stop)};
            options.stop = stop;
            if (names_a_picture(source))
                options.placing = placing;
            return read_pictures(source, options);
        },
        [this, name](Found found) {
            banner()->withdraw(cnn_file_topic);
            if (auto* pictures = std::get_if<Dataset>(&found))
                return take_pictures(name, std::move(*pictures));
            if (const auto* model = std::get_if<CnnModel>(&found))
                return replace_given(tr("open a net"), std::make_shared<const CnnModel>(*model), name);
            image_file_ = std::get<ImageFile>(std::move(found));
            chosen_output_.reset();
            look();
        },
        [this](const Trouble& trouble) { banner()->warn(trouble, {}, cnn_file_topic); });
}

void CnnLab::put_on_pad(const Dataset& pictures, int row) {
    const Coverage picture = picture_in(pictures, row);
    pad_->redraw(is_centred_by_cnn(pictures.placing) ? picture : resampled(picture, centred_grid));
}

void CnnLab::take_pictures(const QString& name, Dataset pictures) {
    if (are_drawings(pictures)) { // they join those that are here, so that none is lost
        const bool none_yet = desk_.drawings->rows == 0;
        change_desk(tr("open drawings"), [&](Desk& desk) {
            desk.drawings = std::make_shared<Dataset>(with_drawings(*desk.drawings, pictures));
            desk.diet = desk.diet == CnnDiet::mixed ? CnnDiet::mixed : CnnDiet::drawings;
        });
        if (none_yet)
            saved_drawings_ = desk_.drawings;
    } else if (pictures.rows == 1) {
        put_on_pad(pictures, 0);
    } else if (pictures.labels.empty()) {
        banner()->warn(
            {tr("%1 has no classes.").arg(name).toStdString(),
             tr("An IDX set needs its labels beside it: train-labels-idx1-ubyte for train-images-idx3-ubyte.")
                 .toStdString()});
    } else {
        change_desk(tr("open a set"), [&](Desk& desk) {
            desk.opened_set = std::make_shared<Dataset>(std::move(pictures));
            desk.diet = CnnDiet::file;
        });
    }
    if (desk_.diet == CnnDiet::file && !banner()->trouble() && desk_.opened_set->name == name.toStdString())
        banner()->inform(tr("Opened %1.").arg(name), tr("Press Run to learn from it."), {}, cnn_file_topic);
}

void CnnLab::read_image(const std::string& path, std::int64_t index) {
    if (image_file_)
        image_file_->index = index;
    reader_.start([path, index](const std::stop_token& stop) { return image_in_file(path, index, stop); },
                  [this, path](std::vector<double> pixels) {
                      if (!image_file_ || image_file_->path != path)
                          return;
                      image_file_->pixels = std::move(pixels);
                      chosen_output_.reset();
                      look();
                  });
}

} // namespace neurarium
