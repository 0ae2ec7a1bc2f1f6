#include "core/files/preparation_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace neurarium {

void write_preparation(const PicturePreparation& preparation, Json& document) {
    if (preparation.placing == Placing::none)
        return;
    Json& pictures = document["pictures"];
    pictures["placing"] = placing_ids.at(static_cast<std::size_t>(preparation.placing));
    if (!preparation.greys)
        pictures["greys"] = false;
    if (const std::optional<UsualInk>& usual = preparation.usual)
        pictures["usual_ink"] = {{"x", usual->x},
                                 {"y", usual->y},
                                 {"width", usual->width},
                                 {"height", usual->height},
                                 {"stroke", usual->stroke},
                                 {"by_mass", usual->by_mass},
                                 {"inverted", usual->inverted}};
}

PicturePreparation read_preparation(const JsonField& file) {
    if (!file.has("pictures"))
        return {};
    const JsonField pictures = file["pictures"];
    const auto* placing = std::ranges::find(placing_ids, pictures["placing"].text());
    if (placing == placing_ids.end())
        throw pictures["placing"].fault(fmt::format("should be one of {}", fmt::join(placing_ids, ", ")));
    PicturePreparation preparation{static_cast<Placing>(placing - placing_ids.begin()),
                                   !pictures.has("greys") || pictures["greys"].truth()};
    if (!pictures.has("usual_ink"))
        return preparation;
    const JsonField usual = pictures["usual_ink"];
    const auto pixels = [&](const char* key, double least) {
        constexpr double most = 1 << 20;
        const double number = usual[key].number();
        if (number < least || number > most)
            throw usual[key].fault(fmt::format("should be from {} to {}", least, most));
        return number;
    };
    preparation.usual = {pixels("x", 0),      pixels("y", 0),           pixels("width", 1),       pixels("height", 1),
                         pixels("stroke", 0), usual["by_mass"].truth(), usual["inverted"].truth()};
    return preparation;
}

} // namespace neurarium
