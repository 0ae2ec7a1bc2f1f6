// A page's own settings as an experiment keeps them, each under its control's object name.
#pragma once

#include <string>

namespace neurarium {

class SpeedPage;
struct ViewChoices;

void write_page_settings(const SpeedPage& page, const std::string& prefix, ViewChoices& choices);
/// Works each control that `choices` names, as the user would.
void read_page_settings(const SpeedPage& page, const std::string& prefix, const ViewChoices& choices);

} // namespace neurarium
