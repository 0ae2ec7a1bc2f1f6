// What is to be learnt and how, as plain data.
#pragma once

#include "core/data/dataset.h"
#include "core/devices/device_spec.h"
#include "core/learning/cnn/settings.h"
#include "core/learning/gas/settings.h"
#include "core/learning/linear/settings.h"
#include "core/learning/mlp/settings.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>

namespace neurarium {

constexpr int most_neurons = 65'536;

struct Job {
    std::shared_ptr<const Dataset> data;
    std::variant<LinearSettings, GasSettings, MlpSettings, CnnSettings> settings;
    std::uint64_t seed = 1;
    std::optional<Divide> divide; ///< where both apply (batches); by default the one that suits

    Method method() const {
        return std::visit([](const auto& own) { return own.method; }, settings);
    }
    const LinearSettings& linear() const { return std::get<LinearSettings>(settings); }
    const GasSettings& gas() const { return std::get<GasSettings>(settings); }
    const MlpSettings& mlp() const { return std::get<MlpSettings>(settings); }
    const CnnSettings& cnn() const { return std::get<CnnSettings>(settings); }
    bool operator==(const Job&) const = default;
};

} // namespace neurarium
