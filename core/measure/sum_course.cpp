#include "core/measure/sum_course.h"

#include "core/data/random.h"
#include "core/learning/learner.h"
#include "core/learning/sum/adder.h"
#include "core/support/words.h"

#include <fmt/format.h>

#include <numeric>

namespace neurarium {
namespace {

class SumCourse final : public Course {
public:
    SumCourse(const Work& work, const std::stop_token& stop) : numbers_(numbers_to_add(work.size, work.seed, stop)) {
        throw_if_stopped(stop);
        for (const RungWords& words : all_rungs)
            if (words.id == work.variant)
                rung_ = words.rung;
    }

    DeviceSpec suited(const DeviceSpec& choice) const override { return suited_to_sum(choice, std::ssize(numbers_)); }
    std::unique_ptr<Entrant> enter(Device& device) const override {
        const Rung rung = rung_.value_or(top_rung(device.traits()));
        if (const auto trouble = rung_trouble(rung, device.traits()))
            throw UnsupportedError(trouble->message, trouble->remedy);
        return std::make_unique<Adding>(numbers_, device, rung);
    }
    std::optional<Answer> known_answer() const override { return Answer{exact_sum(numbers_)}; }
    bool agrees(const Answer& given, const Answer& expected) const override { return given == expected; }

private:
    class Adding final : public Entrant {
    public:
        Adding(const std::vector<float>& numbers, Device& device, Rung rung)
            : adder_(numbers, device), rung_(rung), bytes_(static_cast<double>(std::span(numbers).size_bytes())) {}

        void run(const std::stop_token& stop) override { adder_.sum(rung_, stop); }
        Answer answer(const std::stop_token& stop) override { return {adder_.sum(rung_, stop)}; }
        Remarks remarks() const override { return {.bytes = bytes_}; }

    private:
        Adder adder_;
        Rung rung_;
        double bytes_;
    };

    std::vector<float> numbers_;
    std::optional<Rung> rung_;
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

std::unique_ptr<Course> make_sum_course(const Work& work, const std::stop_token& stop) {
    return std::make_unique<SumCourse>(work, stop);
}

} // namespace neurarium
