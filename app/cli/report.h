// What a command has to say, gathered twice over: as text for people, and as one JSON object for scripts.
#pragma once

#include "core/support/error.h"

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace neurarium::cli {

class Report {
public:
    using Json = nlohmann::ordered_json;
    using Rows = std::vector<std::vector<std::string>>;

    Json json = Json::object();

    /// The command has failed, though it has something to show. Several causes make one message.
    void fail(const std::string& cause) { failure_.append(failure_.empty() ? "" : " ").append(cause); }
    const std::string& failure() const { return failure_; }

    void say(const std::string& line);
    /// Whole lines, such as CSV, whose cells are already safe to show.
    void say_as_it_is(const std::string& text) { text_ += text; }
    /// In aligned columns, after a blank line. `alignment` has an l or an r for each column.
    void say_table(const Rows& rows, std::string_view alignment);
    /// Also under "notes" in the JSON.
    void say_notes(const std::vector<std::string>& notes);

    void print(bool as_json) const;

private:
    std::string text_;
    std::string failure_;
};

/// The message and its remedy as one.
std::string in_full(const Trouble& trouble);

} // namespace neurarium::cli
