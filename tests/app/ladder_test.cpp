#include "tests/app/command_line.h"

namespace neurarium {
namespace {

TEST_F(CommandLine, TheLadderListsEveryRungAndEveryTree) {
    const json ladder = ask("ladder --device simd --size 4097 --repeats 1 --csv ladder.csv");
    EXPECT_THAT(ladder["machine"].get<std::string>(), HasSubstr(" core"));
    ASSERT_EQ(ladder["rungs"].size(), 6U);
    for (const json& rung : ladder["rungs"]) {
        const bool supported = rung["variant"] != "shuffle";
        EXPECT_EQ(rung["supported"], supported);
        EXPECT_EQ(rung["verified"], supported);
        EXPECT_EQ(rung["gigabytes_per_second"].is_number(), supported);
    }
    EXPECT_EQ(ladder["trees"].back()["promised_ratio"], 102.4);
    EXPECT_THAT(contents_of(path("ladder.csv")), HasSubstr("\nsimd,first-add,4097,"));
    expect_refusal("ladder --size 0", 2, "whole number");
}

} // namespace
} // namespace neurarium
