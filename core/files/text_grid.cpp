// Bitmaps typed as text, in two symbols: # or * or 1 for ink, and . or - or 0 or -1 for paper.
#include "core/files/drawings.h"
#include "core/files/limits.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace neurarium {
namespace {

std::int64_t count_of(std::string_view text, std::string_view symbols) {
    return std::ranges::count_if(text, [&](char letter) { return symbols.find(letter) != std::string_view::npos; });
}

/// 0 and 1, or 1 and −1, and never two digits together if anything stands between them.
bool holds_two_digits(std::string_view text) {
    const std::int64_t signs = count_of(text, "-");
    if (count_of(text, "01-+ \t,\r\n") != std::ssize(text) || (signs > 0 && count_of(text, "0") > 0))
        return false;
    while (!text.empty()) {
        const std::string_view line = trimmed(take_line(text));
        const auto together = [](char left, char right) { return left >= '0' && right >= '0'; };
        if (count_of(line, " \t,") > 0 && std::ranges::adjacent_find(line, together) != line.end())
            return false;
    }
    return true;
}

} // namespace

bool looks_like_grid(std::string_view text) {
    if (std::ssize(text) > 4 * most_features)
        return false;
    const std::int64_t symbols = std::ssize(text) - count_of(text, " \t\r\n");
    if (symbols == 0)
        return false;
    if (5 * count_of(text, "#*.-") >= 4 * symbols || holds_two_digits(text))
        return true;
    return count_of(text, ",;.-") == 0 && 20 * count_of(text, "01") >= 19 * symbols &&
           count_of(text, " \t") < symbols / 8;
}

Drawing grid_drawing(const Source& source) {
    Coverage grid;
    std::string_view text = source.bytes;
    const bool digits = count_of(text, "01") > count_of(text, "#*.");
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = trimmed(take_line(text));
        if (line.starts_with("```"))
            continue;
        const std::size_t start = grid.amounts.size();
        for (std::size_t at = 0; at < line.size(); ++at) {
            const char symbol = line[at];
            if (digits ? symbol == '1' : symbol == '#' || symbol == '*')
                grid.amounts.push_back(at > 0 && digits && line[at - 1] == '-' ? 0 : 1);
            else if (digits ? symbol == '0' : symbol == '.' || symbol == '-')
                grid.amounts.push_back(0);
            else if (count_of({&symbol, 1}, digits ? " \t,+-" : " \t") == 0)
                throw line_error(source.path, number,
                                 fmt::format("{} has a symbol that is neither ink nor paper.", in_quotes(line)),
                                 "Draw with # and . (or * and -), with 1 and 0, or with 1 and -1.");
        }
        const int width = static_cast<int>(grid.amounts.size() - start);
        if (width == 0)
            continue;
        if (grid.size.height > 0 && width != grid.size.width)
            throw line_error(source.path, number,
                             fmt::format("this row of the grid has {}, but those above have {}.",
                                         counted(width, "pixel"), grid.size.width),
                             "Make the rows equally long. A space is no pixel: draw paper with a dot.");
        grid.size = {width, grid.size.height + 1};
    }
    if (grid.amounts.empty())
        throw file_error(source.path, "there are no rows of data.");
    return {std::move(grid)};
}

} // namespace neurarium
