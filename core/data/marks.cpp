#include "core/data/marks.h"

namespace neurarium {
namespace {

Mark joined_marks(const std::vector<Mark>& marks, bool on_edge) {
    Mark sum;
    for (const Mark& mark : marks)
        if ((mark.on_edge > 0) == on_edge)
            sum = sum.joined_with(mark);
    return sum;
}

} // namespace

PixelBox PixelBox::joined_with(const PixelBox& other) const {
    if (width() == 0 || other.width() == 0)
        return width() == 0 ? other : *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
}

Mark Mark::joined_with(const Mark& other) const {
    return {box.joined_with(other.box), area + other.area, outline + other.outline, on_edge + other.on_edge};
}

Marks::Marks(const Coverage& picture, float palest, Touching touching) : of_pixel(picture.amounts.size(), -1) {
    const auto [width, height] = picture.size;
    const int slack = touching == Touching::by_sides ? 0 : 1;
    std::vector<Mark> runs;  // of ink within a row
    std::vector<int> joined; // for each, an earlier run of the same mark, or itself
    const auto first_of = [&joined](int run) {
        while (joined[run] != run)
            run = joined[run] = joined[joined[run]];
        return run;
    };
    for (int y = 0, above = 0; y < height; ++y) {
        const auto row_start = static_cast<int>(runs.size());
        for (int x = 0; x < width; ++x) {
            const int left = x;
            while (x < width && picture.at(x, y) > palest)
                ++x;
            if (x == left)
                continue;
            const int length = x - left;
            const auto ends = [](int from, int to, int size) { return (from == 0 ? 1 : 0) + (to == size ? 1 : 0); };
            Mark run{
                {left, y, x, y + 1}, length, 2 + 2 * length, ends(left, x, width) + length * ends(y, y + 1, height)};
            const auto own = static_cast<int>(runs.size());
            joined.push_back(own);
            while (above < row_start && runs[above].box.right + slack <= left)
                ++above;
            for (int other = above; other < row_start && runs[other].box.left < x + slack; ++other) {
                run.outline -= 2 * (std::min(runs[other].box.right, x) - std::max(runs[other].box.left, left));
                const auto [earlier, later] = std::minmax({first_of(own), first_of(other)});
                joined[later] = earlier;
            }
            runs.push_back(run);
        }
        above = row_start;
    }
    std::vector<int> mark_of(runs.size());
    for (int run = 0; run < std::ssize(runs); ++run) {
        const int first = first_of(run);
        const int mark = mark_of[run] = first == run ? static_cast<int>(all.size()) : mark_of[first];
        all.resize(std::max<std::size_t>(all.size(), mark + 1));
        all[mark] = all[mark].joined_with(runs[run]);
        const PixelBox& box = runs[run].box;
        std::fill_n(&of_pixel[box.top * width + box.left], box.width(), mark);
    }
}

Mark Marks::clear_of_edge() const {
    return joined_marks(all, false);
}

Mark Marks::reaching_edge() const {
    return joined_marks(all, true);
}

} // namespace neurarium
