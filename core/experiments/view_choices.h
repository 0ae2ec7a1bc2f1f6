// How a lab is being looked at, as plain named values: tabs, tick boxes, the chosen neuron. None changes a result, so
// one that is missing or makes no sense gives way to the usual value.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace neurarium {

struct ViewChoices {
    using Value = std::variant<bool, double, std::string>;

    std::map<std::string, Value> values;

    void set_flag(const std::string& name, bool flag) { values[name] = flag; }
    void set_number(const std::string& name, double number) { values[name] = number; }
    void set_text(const std::string& name, std::string text) { values[name] = std::move(text); }

    bool has(const std::string& name) const { return values.contains(name); }
    bool flag(const std::string& name, bool usual) const;
    double number(const std::string& name, double usual, double least, double most) const;
    int whole(const std::string& name, int usual, int least, int most) const;
    std::string text(const std::string& name, const std::string& usual = {}) const;
    /// Where its text stands among `names`.
    int index(const std::string& name, const std::vector<std::string>& names, int usual) const;

    bool operator==(const ViewChoices&) const = default;
};

} // namespace neurarium
