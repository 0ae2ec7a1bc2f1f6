#include "core/data/sheets.h"

#include "core/data/lighting.h"

#include <cmath>

namespace neurarium {
namespace {

constexpr std::size_t most_sheets = 2;

/// A mark with its holes and notches filled: in each row of its box, all from its first pixel to its last.
struct FilledMark {
    PixelBox box;
    std::vector<PixelBox> rows;
    int area = 0;
};

FilledMark filled_mark(const Marks& marks, int index, int width) {
    FilledMark filled{marks.all[index].box};
    for (int y = filled.box.top; y < filled.box.bottom; ++y) {
        PixelBox row{filled.box.left, y, filled.box.right, y + 1};
        while (marks.of_pixel[y * width + row.left] != index)
            ++row.left;
        while (marks.of_pixel[y * width + row.right - 1] != index)
            --row.right;
        filled.rows.push_back(row);
        filled.area += row.width();
    }
    return filled;
}

/// Whether its convex hull has about the same area.
bool is_convex(const FilledMark& filled) {
    double hull = 0;
    for (const bool right : {false, true}) {
        const auto out = [right](const PixelBox& row) { return right ? row.right : -row.left; };
        const auto area_under = [&](const PixelBox& from, const PixelBox& to) {
            return (out(from) + out(to)) / 2.0 * (to.top - from.top);
        };
        std::vector<PixelBox> side;
        for (const PixelBox& row : filled.rows) {
            while (side.size() > 1 && area_under(side.end()[-2], side.back()) + area_under(side.back(), row) <=
                                          area_under(side.end()[-2], row))
                side.pop_back();
            side.push_back(row);
        }
        hull += (out(side.front()) + out(side.back())) / 2.0;
        for (std::size_t corner = 1; corner < side.size(); ++corner)
            hull += area_under(side[corner - 1], side[corner]);
    }
    return filled.area > 0.975 * hull;
}

/// Whether the quadrilateral between its four outermost corners has about the same area (an ellipse's has 64 %), and
/// could be a rectangle seen at an angle.
bool has_four_sides(const FilledMark& filled) {
    using Corner = std::array<int, 2>;
    const auto corner = [&](int right, int down) {
        const auto end_of = [&](const PixelBox& row) {
            return Corner{right > 0 ? row.right : row.left, down > 0 ? row.bottom : row.top};
        };
        return end_of(std::ranges::max(
            filled.rows, {}, [&](const PixelBox& row) { return right * end_of(row)[0] + down * end_of(row)[1]; }));
    };
    const std::array corners{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
    const double area = 0.5 * ((corners[2][0] - corners[0][0]) * (corners[3][1] - corners[1][1]) -
                               (corners[3][0] - corners[1][0]) * (corners[2][1] - corners[0][1]));
    const auto side = [&](std::size_t from) {
        const Corner& to = corners[(from + 1) % corners.size()];
        return std::hypot(to[0] - corners[from][0], to[1] - corners[from][1]);
    };
    const auto alike = [](double one, double other) { return std::min(one, other) > 0.6 * std::max(one, other); };
    return area > 0.94 * filled.area && alike(side(0), side(2)) && alike(side(1), side(3));
}

/// Whether it ends in a step, as a sheet does and a pool of light does not.
bool ends_sharply(const FilledMark& filled, const Coverage& picture, int reach, float least_step) {
    const PixelBox inside{0, 0, picture.size.width, picture.size.height};
    int places = 0;
    int steps = 0;
    const auto look = [&](int x, int y, int right, int down) {
        if (!inside.holds(x + right, y + down) || !inside.holds(x - reach * right, y - reach * down))
            return;
        float step = 0;
        for (int out = 1; out <= reach + 1 && inside.holds(x + out * right, y + out * down); ++out)
            step = std::max(step, picture.at(x - reach * right, y - reach * down) -
                                      picture.at(x + out * right, y + out * down));
        ++places;
        steps += step > least_step ? 1 : 0;
    };
    PixelBox above;
    const auto look_between = [&](const PixelBox& upper, const PixelBox& lower) {
        for (int x = filled.box.left; x < filled.box.right; ++x)
            if (const bool in_upper = upper.holds(x, upper.top); in_upper != lower.holds(x, lower.top))
                look(x, in_upper ? upper.top : lower.top, 0, in_upper ? 1 : -1);
    };
    for (const PixelBox& row : filled.rows) {
        look(row.left, row.top, -1, 0);
        look(row.right - 1, row.top, 1, 0);
        look_between(above, row);
        above = row;
    }
    look_between(above, {});
    return places >= least_sheet_side && steps > 0.85 * places;
}

/// Leaves out a rim, where the sheet blurs into what is round it.
Sheet cut_out(const FilledMark& filled, const Coverage& darkness, int rim) {
    std::vector<PixelBox> rows;
    Sheet sheet{.four_sided = has_four_sides(filled)};
    for (int index = rim; index + rim < std::ssize(filled.rows); ++index) {
        PixelBox row = filled.rows[index];
        for (const PixelBox& near : std::span(filled.rows).subspan(index - rim, 2 * rim + 1)) {
            row.left = std::max(row.left, near.left + rim);
            row.right = std::min(row.right, near.right - rim);
        }
        if (row.width() <= 0 && !rows.empty())
            break;
        if (row.width() > 0) {
            rows.push_back(row);
            sheet.box = sheet.box.joined_with(row);
        }
    }
    sheet.picture.size = sheet.beyond.size = {sheet.box.width(), sheet.box.height()};
    for (const PixelBox& row : rows)
        for (int x = sheet.box.left; x < sheet.box.right; ++x) {
            sheet.picture.amounts.push_back(darkness.at(std::clamp(x, row.left, row.right - 1), row.top));
            sheet.beyond.amounts.push_back(row.holds(x, row.top) ? 0 : 1);
        }
    return sheet;
}

/// `picture` is high where the sheets are.
void add_sheets(const Coverage& picture, bool light, const Coverage& darkness, std::vector<Sheet>& sheets) {
    const auto [width, height] = picture.size;
    const auto [low, high] = std::ranges::minmax(picture.amounts);
    const int reach = 1 + std::min(width, height) / 120;
    for (const float share : {0.15F, 0.3F, 0.5F, 0.7F}) {
        const Marks marks(picture, std::lerp(low, high, share), Touching::by_sides);
        for (int index = 0; index < std::ssize(marks.all); ++index) {
            const Mark& mark = marks.all[index];
            const auto known = [&](const Sheet& sheet) {
                const PixelBox most = sheet.box.grown_by(3 * reach);
                return most.joined_with(mark.box).width() + most.joined_with(mark.box).height() ==
                           most.width() + most.height() &&
                       mark.box.width() > sheet.box.width() && mark.box.height() > sheet.box.height();
            };
            if (25 * mark.area < width * height || std::min(mark.box.width(), mark.box.height()) < least_sheet_side ||
                (mark.on_edge > 0 && !mark.box.holds(width / 2, height / 2)) || std::ranges::any_of(sheets, known))
                continue;
            const FilledMark filled = filled_mark(marks, index, width);
            // A page that runs out of the picture may have more corners.
            const bool page = light && mark.on_edge > (width + height) / 2 && 2 * mark.area > width * height;
            if (mark.area < 0.45 * filled.area || !(page || has_four_sides(filled)) || !is_convex(filled) ||
                !ends_sharply(filled, picture, reach, 0.12F * (high - low)))
                continue;
            Sheet sheet = cut_out(filled, darkness, reach);
            sheet.enclosed = mark.on_edge == 0;
            if (std::min(sheet.box.width(), sheet.box.height()) > 8)
                sheets.push_back(std::move(sheet));
        }
    }
}

} // namespace

std::vector<Sheet> sheets_in(const Coverage& darkness) {
    std::vector<Sheet> sheets;
    add_sheets(negative_of(darkness), true, darkness, sheets);
    add_sheets(darkness, false, darkness, sheets);
    std::ranges::stable_sort(sheets, std::greater(), [](const Sheet& sheet) { return sheet.picture.size.pixels(); });
    sheets.resize(std::min(sheets.size(), most_sheets));
    return sheets;
}

} // namespace neurarium
