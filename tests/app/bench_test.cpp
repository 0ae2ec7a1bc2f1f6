#include "tests/app/command_line.h"

namespace neurarium {
namespace {

TEST_F(CommandLine, BenchTakesAnyBaseline) {
    const json runs = ask("bench gas --size 200 --repeats 1 --device serial,openmp:2 --baseline simd")["runs"];
    ASSERT_EQ(runs.size(), 3U);
    EXPECT_EQ(runs[0]["device"], "simd");
    const json chosen = ask("bench gas --size 200 --repeats 1 --device serial,simd --baseline simd")["runs"];
    EXPECT_EQ(chosen[1]["speedup"], 1);
    EXPECT_DOUBLE_EQ(chosen[0]["speedup"], chosen[1]["seconds"].get<double>() / chosen[0]["seconds"].get<double>());
}

TEST_F(CommandLine, BenchSavesWhatItPrintsAndShowsItAgain) {
    const std::string study = "bench think --size 500 --repeats 1 --study strong --device openmp:2";
    const json printed = ask(study + " --name Hall --out r.json --csv r.csv --trace t.json");
    EXPECT_EQ(json::parse(contents_of(path("r.json"))), printed);
    EXPECT_EQ(printed["runs"][1]["workers"], 2);
    EXPECT_THAT(contents_of(path("r.csv")), HasSubstr(printed["runs"][1]["seconds"].dump()));
    EXPECT_THAT(run(study + " --overlay r.json").out, HasSubstr("Saved on Hall"));
    EXPECT_THAT(run(study + " --csv -").out, testing::StartsWith("study,series,"));

    double traced = 0;
    const json trace = json::parse(contents_of(path("t.json")));
    for (const json& event : trace["traceEvents"])
        traced += event["ph"] == "X" && event["pid"] == 2 && event["name"] == "wait" ? event["dur"].get<double>() : 0;
    double waited = 0;
    for (const json& row : printed["runs"][1]["timeline"]["rows"])
        waited += row["phases"]["wait"].get<double>();
    EXPECT_NEAR(traced, 1e6 * waited, 0.1);
}

TEST_F(CommandLine, BenchSaysWhatAVariantCosts) {
    const json runs = ask("bench think --size 500 --repeats 1 --study variants --device simd")["runs"];
    EXPECT_EQ(runs.at(2)["variant"], "tables");
    EXPECT_GT(runs[2]["prepare_seconds"], 0);
    EXPECT_TRUE(runs[2]["verdicts_differ"].is_number());
}

TEST_F(CommandLine, BenchRacesPlainAgainstTuned) {
    const json runs = ask("bench adaline --size 500 --repeats 1 --study variants --device simd")["runs"];
    EXPECT_EQ(runs.at(0)["variant"], "tuned");
    EXPECT_EQ(runs.at(1)["variant"], "plain");
    EXPECT_EQ(ask("bench gas --size 500 --repeats 1 --variant plain --device openmp:2")["runs"][0]["verified"], true);
}

TEST_F(CommandLine, BenchRefusesWhatMakesNoSense) {
    expect_refusal("bench think --barrier-cost 0.5", 2, "from 1 to 1,000");
    expect_refusal("bench think --barrier-cost 1,2", 2, "--study divide");
    expect_refusal("bench think --csv - --json", 2, "cannot go with");
    expect_refusal("bench think --study fast", 2, "is not one of");
    expect_refusal("bench think --variant guess", 1, "integer");
    expect_refusal("bench think --study strong --device simd", 1, "needs OpenMP or MPI");
    expect_refusal("bench think --overlay none.json", 1, "none.json");
}

} // namespace
} // namespace neurarium
