// Small jobs on the text of users' files, the same under any locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace neurarium {

/// A number as programs write it: "-1.5e3". Infinity and NaN are not numbers.
std::optional<double> plain_number(std::string_view cell);

/// A number as people write it with that decimal mark, '.' or ',': "1.234,5", "−2", "+1 000", "$5", "12 %".
/// Otherwise NaN.
double written_number(std::string_view cell, char decimal_mark);
bool is_number(std::string_view cell, char decimal_mark);

/// "NA", "?", "null" and the like, which in a column of numbers mean that one is missing.
bool means_missing(std::string_view cell);

/// One spelling for names that look the same: accents composed, and no-break spaces made ordinary.
std::string normal_name(std::string_view name);
/// The same for names that differ only in case, a full stop at the end, or a number's $ or %. A and a stay two letters,
/// and Aa and aa two genotypes.
std::string loose_name(std::string_view name);
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Takes the first line off `text`, whichever way it ends.
std::string_view take_line(std::string_view& text);

/// LFs or, if there are none, CRs.
std::int64_t line_ends_in(std::string_view text);

/// Without control characters, which a terminal would obey.
std::string printable(std::string_view text);
/// In quotation marks and cut to a readable length, for a message.
std::string in_quotes(std::string_view text);
/// The first few, separated by commas.
std::string listed(std::span<const std::string> names);

} // namespace neurarium
