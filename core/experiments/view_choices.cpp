#include "core/experiments/view_choices.h"

#include <algorithm>

namespace neurarium {
namespace {

template <class Kind>
Kind chosen_or(const ViewChoices& view, const std::string& name, const Kind& usual) {
    const auto found = view.values.find(name);
    const Kind* value = found != view.values.end() ? std::get_if<Kind>(&found->second) : nullptr;
    return value != nullptr ? *value : usual;
}

} // namespace

bool ViewChoices::flag(const std::string& name, bool usual) const {
    return chosen_or(*this, name, usual);
}

double ViewChoices::number(const std::string& name, double usual, double least, double most) const {
    const double value = chosen_or(*this, name, usual);
    return value >= least && value <= most ? value : usual;
}

int ViewChoices::whole(const std::string& name, int usual, int least, int most) const {
    return static_cast<int>(number(name, usual, least, most));
}

std::string ViewChoices::text(const std::string& name, const std::string& usual) const {
    return chosen_or(*this, name, usual);
}

int ViewChoices::index(const std::string& name, const std::vector<std::string>& names, int usual) const {
    const auto found = std::ranges::find(names, text(name));
    return found != names.end() ? static_cast<int>(found - names.begin()) : usual;
}

} // namespace neurarium
