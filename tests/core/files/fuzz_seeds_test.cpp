#include "tests/core/files/scratch.h"
#include "tests/fuzz/target.h"

namespace neurarium {
namespace {

using FuzzSeeds = InScratch;

TEST_F(FuzzSeeds, EachIsAcceptedInSomeWayAndHarmlessWhenCutShort) {
    for (const fuzz::Target& target : fuzz::all_targets())
        for (const std::string& seed : target.seeds) {
            SCOPED_TRACE(target.name + ": " + seed.substr(0, 60));
            bool accepted = false;
            for (const fuzz::Way& way : target.ways) {
                accepted |= fuzz::accepts(way, seed, path(""));
                for (std::size_t third = 1; third < 3; ++third)
                    EXPECT_NO_THROW(fuzz::accepts(way, seed.substr(0, seed.size() * third / 3), path("")));
            }
            EXPECT_TRUE(accepted);
        }
}

} // namespace
} // namespace neurarium
