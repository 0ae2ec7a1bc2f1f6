#include "core/measure/sum_problem.h"

#include "core/data/random.h"
#include "core/learning/plain.h"
#include "core/learning/sum/adder.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <numeric>

namespace neurarium {
namespace {

class SumProblem final : public Problem {
public:
    SumProblem(const Work& work, const std::stop_token& stop) : numbers_(numbers_to_add(work.size, work.seed, stop)) {
        throw_if_stopped(stop);
    }

    DeviceSpec suited(const DeviceSpec& choice) const override { return suited_to_sum(choice, std::ssize(numbers_)); }
    std::unique_ptr<Solver> solver(Device& device, std::string_view variant) const override {
        const Remarks remarks{.bytes = static_cast<double>(std::span(numbers_).size_bytes())};
        if (variant == plain_variant)
            return plain_solver(plain_adding(numbers_, device), remarks);
        const auto named = std::ranges::find(all_rungs, variant, &RungWords::id);
        const Rung rung = named == all_rungs.end() ? top_rung(device.traits()) : named->rung;
        if (const auto trouble = rung_trouble(rung, device.traits()))
            throw UnsupportedError(trouble->message, trouble->remedy);
        return std::make_unique<Adding>(numbers_, device, rung, remarks);
    }
    bool agrees(const Answer& given, const Answer& right, std::string_view /*variant*/) const override {
        return given == right;
    }

private:
    class Adding final : public Solver {
    public:
        Adding(const std::vector<float>& numbers, Device& device, Rung rung, Remarks remarks)
            : adder_(numbers, device), rung_(rung), remarks_(remarks) {}

        void run(const std::stop_token& stop) override { sum_ = adder_.sum(rung_, stop); }
        Answer answer(const std::stop_token& /*stop*/) override { return {sum_}; }
        Remarks remarks(const Answer& /*given*/, const Answer& /*right*/) const override { return remarks_; }

    private:
        Adder adder_;
        Rung rung_;
        Remarks remarks_;
        double sum_ = 0;
    };

    std::vector<float> numbers_;
};

} // namespace

std::vector<float> numbers_to_add(std::int64_t count, std::uint64_t seed, const std::stop_token& stop) {
    if (count < 1 || count > Adder::most_numbers)
        throw Error(fmt::format("A sum takes from 1 to {} numbers.", grouped(Adder::most_numbers)));
    constexpr std::array<float, 16> choices{-8, -7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7, 8};
    std::vector<float> numbers;
    numbers.reserve(count);
    Random random(seed, Purpose::workload);
    std::uint32_t bits = 0;
    for (std::int64_t i = 0; i < count && (i % 4096 != 0 || !stop.stop_requested()); ++i) {
        bits = i % 8 == 0 ? random.bits() : bits >> 4;
        numbers.push_back(choices[bits % choices.size()]);
    }
    return numbers;
}

double exact_sum(const std::vector<float>& numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

DeviceSpec suited_to_sum(const DeviceSpec& choice, std::int64_t count) {
    return suited_device(choice, static_cast<double>(count) / 100'000);
}

std::unique_ptr<Problem> make_sum_problem(const Work& work, const std::stop_token& stop) {
    return std::make_unique<SumProblem>(work, stop);
}

} // namespace neurarium
