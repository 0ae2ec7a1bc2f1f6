// What the program and the pool say to each other. The program sends requests, which are a Device's calls; the first
// rank passes each on to the others, and answers those that need it.
#pragma once

#include "core/devices/launch.h"
#include "core/devices/trace.h"
#include "core/pool/channel.h"

namespace neurarium {

/// Longer transfers are split.
constexpr std::size_t largest_payload = 4 << 20;

/// Each rank prints this and its number every second. It comes through mpirun, so it vouches for both.
constexpr std::string_view heartbeat_word = "neurarium-alive ";
/// The number after that word, if a line of mpirun's has them.
std::optional<int> heartbeat_in(std::string_view line);

enum class Verb : std::int32_t {
    quit,
    allocate, ///< answered with a BufferId, or −1
    release,
    upload,   ///< followed by the bytes
    download, ///< answered with the bytes
    launch,   ///< followed by the plan
    finish,   ///< answered with nothing
    start_recording,
    stop_recording,   ///< answered with a row for each rank
    set_barrier_cost, ///< `offset` is the cost in thousandths
    time_meetings     ///< answered with a MeetingCost
};

struct Request {
    Verb verb = Verb::quit;
    Kernel kernel{};
    Grid grid;
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
    std::uint32_t float_fields = 0; ///< see Plan
    std::int32_t buffer_count = 0;
    std::array<BufferId, Launch::most_buffers> buffers{};
};

/// The pool's first words.
struct Greeting {
    std::int32_t ranks = 0;
    std::int32_t hosts = 0;
    std::int32_t lanes = 0;
    std::int32_t double_lanes = 0;
    std::uint64_t memory = 0; ///< the least that any rank can count on
    std::array<char, 32> instructions{};
};

/// Throws ChannelBroken unless every size and number in it is within bounds for a pool of that many ranks.
void check_request(const Request& request, int ranks);
void check_greeting(const Greeting& greeting);

/// An answer is its length and then its bytes. One of another length than expected breaks the channel.
void send_answer(const Channel& channel, std::span<const std::byte> answer);
void receive_answer(const Channel& channel, std::span<std::byte> answer);

/// A timeline's row is three answers: its totals, the number of its spans, and those. Its name is not sent.
void send_row(const Channel& channel, const TraceRow& row);
TraceRow receive_row(const Channel& channel);

} // namespace neurarium
