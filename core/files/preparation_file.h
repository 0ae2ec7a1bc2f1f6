// How models and character sets record what their pictures went through.
#pragma once

#include "core/data/preparation.h"
#include "core/files/json_file.h"

namespace neurarium {

/// Under the key "pictures", which Placing::none leaves out.
void write_preparation(const PicturePreparation& preparation, Json& document);
PicturePreparation read_preparation(const JsonField& file);

} // namespace neurarium
