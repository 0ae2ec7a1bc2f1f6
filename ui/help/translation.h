// Puts the window into the user's language, if there is a translation for it.
#pragma once

namespace neurarium {

/// Call it once the application exists, and before any widget does. It looks for neurarium_LANGUAGE.qm in
/// share/neurarium/translations, beside the folder of the program.
void load_translation();

} // namespace neurarium
