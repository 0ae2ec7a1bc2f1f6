// Trains a multi-layer net on the device named on the command line: simd, openmp:4, mpi:2, opencl, cuda.
#include "core/catalogue/catalogue.h"
#include "core/data/builtin.h"
#include "core/learning/learner.h"

#include <iostream>

int main(int count, char** words) try {
    using namespace neurarium;
    const Job job{.data = std::make_shared<Dataset>(builtin_data("letters-7x11", 1).value()),
                  .settings = MlpSettings{.hidden = {32}, .rate = 0.1}};
    Catalogue catalogue;
    const auto device = catalogue.open(suited_device(parse_device(count > 1 ? words[1] : "auto"), job));
    const auto learner = make_learner(job, starting_state(job), *device);
    learner->advance(200, {});
    std::cout << "Error after " << learner->step() << " steps: " << learner->state().curve.points.back().error << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
