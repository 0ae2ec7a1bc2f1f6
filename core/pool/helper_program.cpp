// A program that uses the installed core may live anywhere. It compiles this file again with the installed folder, and
// the linker then passes over the library's copy.
#include "core/pool/helper_program.h"

namespace neurarium {

std::filesystem::path helper_program(const std::string& name) {
#ifdef NEURARIUM_INSTALLED_HELPERS
    return std::filesystem::path(NEURARIUM_INSTALLED_HELPERS) / name;
#else
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "libexec/neurarium" / name;
#endif
}

} // namespace neurarium
