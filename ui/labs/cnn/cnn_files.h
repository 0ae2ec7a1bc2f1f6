// The files that the CNN lab opens and exports.
#pragma once

#include "ui/labs/cnn/cnn_work.h"
#include "ui/labs/cnn/scene.h"
#include "ui/labs/lab.h"

#include <variant>

namespace neurarium {

/// An in.csv, whose images take the pad's place until the next stroke.
struct ImageFile {
    std::string path;
    std::int64_t count = 0;
    std::int64_t index = 0;
    std::vector<double> pixels;
};

using CnnInput = std::variant<CnnModel, ImageFile, Dataset>;

/// A single picture is prepared by `placing`.
CnnInput read_cnn_input(const std::string& source, ReadOptions options, Placing placing, const std::stop_token& stop);

/// The lab's entries of Export. Each writes what the last three hold when it is picked.
void add_cnn_exports(Lab& lab, const CnnScene& scene, const CnnWork& work, const std::optional<ImageFile>& image_file);

} // namespace neurarium
