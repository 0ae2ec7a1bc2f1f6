#include "app/cli/progress.h"

#include "core/support/machine.h"

#include <cstdio>

namespace neurarium::cli {

Progress::~Progress() {
    if (shown_)
        std::fputs("\r\033[K", stderr);
}

bool Progress::due() const {
    return clock_.seconds() >= next_ && errors_go_to_terminal();
}

void Progress::show(const std::string& line) {
    if (!errors_go_to_terminal())
        return;
    std::fprintf(stderr, "\r%s\033[K", line.c_str());
    next_ = clock_.seconds() + 0.1;
    shown_ = true;
}

} // namespace neurarium::cli
