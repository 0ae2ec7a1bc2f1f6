#include "core/data/random.h"
#include "core/learning/sum/adder.h"
#include "core/learning/sum/small_sum.h"
#include "tests/conformance/conformance.h"

namespace neurarium {
namespace {

/// Whole numbers add up exactly in any order, and none of these is 0, so one that is missed or taken twice shows.
std::vector<float> whole_numbers(int count) {
    Random random(count, Purpose::workload);
    std::vector<float> numbers(count);
    for (float& number : numbers)
        number = static_cast<float>(1 + random.below(9));
    return numbers;
}

double plain_total(const std::vector<float>& numbers) {
    const std::unique_ptr<Device> reference = open_reference();
    const auto adding = plain_adding(numbers, *reference);
    adding->run({});
    return adding->results().at(0);
}

TEST_P(Conformance, EveryRungAddsAnyLengthOrSaysThatItCannot) {
    for (const int length : {1, 2, 255, 513, 4097}) {
        const std::vector<float> numbers = whole_numbers(length);
        Adder adder(numbers, device());
        for (const RungWords& words : all_rungs) {
            if (words.rung == Rung::shuffle && !device().traits().shuffles)
                EXPECT_THROW(adder.sum(words.rung), DeviceError);
            else
                EXPECT_EQ(adder.sum(words.rung), plain_total(numbers)) << words.id << ", " << length;
        }
        adder.copy();
        EXPECT_EQ(adder.sum_of_copy(), plain_total(numbers)) << length;
    }
}

TEST_P(Conformance, ASumOfSeveralLongTilesMissesNothing) {
    const std::vector<float> numbers = whole_numbers(2 * SUM_LONG_TILE + 77);
    Adder adder(numbers, device());
    EXPECT_EQ(adder.sum(top_rung(device().traits())), plain_total(numbers));
    adder.copy();
    EXPECT_EQ(adder.sum_of_copy(), plain_total(numbers));
}

TEST_P(Conformance, ASumOfFractionsOnlyRoundsAndRepeatsItsBits) {
    const std::vector<float> numbers = random_data(4097, 1)->values;
    Adder adder(numbers, device());
    const Rung rung = top_rung(device().traits());
    EXPECT_NEAR(adder.sum(rung), plain_total(numbers), 1e-4);
    EXPECT_EQ(adder.sum(rung), adder.sum(rung));
}

TEST_P(Conformance, ATreeAndOneByOneGiveTheSameSum) {
    for (const int length : {4, 8, TREE_LEAVES}) {
        const std::vector<float> numbers = whole_numbers(length);
        SmallSum sum(numbers, device());
        for (const SmallSum::Way way : {SmallSum::Way::one_by_one, SmallSum::Way::tree}) {
            EXPECT_EQ(sum.add(way, 3), plain_total(numbers)) << length;
            EXPECT_EQ(sum.add(way, 0), 0);
        }
    }
}

} // namespace
} // namespace neurarium
