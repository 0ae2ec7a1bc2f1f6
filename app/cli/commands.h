// The commands: what each is asked to do, as plain data, and the call that does it.
#pragma once

#include "core/files/registry.h"
#include "core/learning/job.h"
#include "core/measure/work.h"

#include <optional>
#include <string>
#include <vector>

namespace neurarium::cli {

class Report;

struct DeviceChoice {
    std::vector<DeviceSpec> named; ///< empty leaves the choice to the command
    DeviceSpec settings;           ///< the hostfile, --scalar and the consent to open ports

    DeviceSpec with_settings(const DeviceSpec& device) const;
    /// For a command that works on one device.
    DeviceSpec one() const { return with_settings(named.empty() ? DeviceSpec{} : named.front()); }
};

/// How long to learn for. At most one is given.
struct Length {
    std::optional<std::int64_t> steps;
    std::optional<std::int64_t> epochs;

    bool given() const { return steps || epochs; }
    std::optional<std::int64_t> in_steps(std::int64_t steps_per_epoch) const;
};

struct DevicesRequest {
    bool check = false;
    DeviceChoice devices;
};

struct InspectRequest {
    std::string data;
    ReadOptions reading;
};

/// What `train` and `gas` both take.
struct LearnRequest {
    std::string data;
    ReadOptions reading;
    Length length;
    DeviceChoice device;
    std::optional<Divide> divide;
    std::string out;
};

enum class NetKind { perceptron, adaline, mlp, cnn };

struct TrainRequest : LearnRequest {
    NetKind net = NetKind::adaline;
    bool classic = false;
    std::optional<double> rate;
    std::optional<double> tolerance;
    std::optional<double> margin;
    std::optional<Order> order;
    double momentum = 0;
    double l1 = 0;
    double l2 = 0;
    double test_share = 0;
    std::optional<int> batch;
    std::optional<std::vector<int>> hidden;
    std::optional<Activation> activation;
    std::optional<Loss> loss;
    std::optional<bool> edges_only;
    std::optional<int> decimals;
    bool no_bias = false;
    std::string init = "random";
    Scale scale = Scale::automatic;
    std::string test;
    std::string test_labels;
};

struct GasRequest : LearnRequest {
    GasMethod method = GasMethod::online;
    int neurons = 0;
    std::optional<Schedule> reach;
    std::optional<Schedule> pull;
    std::optional<int> map_columns;
    Growth growth;
    bool in_corner = false;
    bool colours = false;
    std::string edges;
};

struct ClassifyRequest {
    std::string model;
    std::vector<std::string> inputs;
    ReadOptions reading;
    DeviceChoice device;
};

struct CnnRequest {
    DeviceChoice device;
    std::optional<Divide> divide;
    std::string net;
    std::string in;
    std::string out;
};

struct CnnGenerateRequest {
    std::string net;
    std::string in;
    std::int64_t images = 250;
    std::uint64_t seed = 1;
    bool replace = false;
};

struct CnnCompareRequest {
    std::string first;
    std::string second;
    double tolerance = 1e-9;
};

struct LadderRequest {
    std::optional<std::int64_t> size;
    int repeats = 5;
    std::uint64_t seed = 1;
    std::string csv;
    DeviceChoice devices;
};

struct RunRequest {
    std::string experiment;
    bool to_end = false;
    std::string out;
    std::string curves;
    DeviceChoice device;
};

void run(const RunRequest& request, Report& report);
void run(const DevicesRequest& request, Report& report);
void run(const InspectRequest& request, Report& report);
void run(const TrainRequest& request, Report& report);
void run(const GasRequest& request, Report& report);
void run(const ClassifyRequest& request, Report& report);
void run(const CnnRequest& request, Report& report);
void run(const CnnGenerateRequest& request, Report& report);
void run(const CnnCompareRequest& request, Report& report);
void run(const LadderRequest& request, Report& report);

} // namespace neurarium::cli
