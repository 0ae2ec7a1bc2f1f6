#include "core/pool/messages.h"

#include "core/devices/recorder.h"

#include <charconv>

namespace neurarium {
namespace {

bool launch_fits(const Request& request, int ranks) {
    const bool net_divide = request.grid.teams == 1 && request.grid.workers == ranks;
    const bool loop_divide = request.grid.teams == ranks && request.grid.workers == 1;
    return static_cast<std::size_t>(request.kernel) < kernel_names.size() && (net_divide || loop_divide) &&
           request.bytes % Plan::field_bytes == 0 && request.bytes <= Plan::most_fields * Plan::field_bytes &&
           request.buffer_count >= 0 && request.buffer_count <= Launch::most_buffers;
}

bool request_fits(const Request& request, int ranks) {
    switch (request.verb) {
    case Verb::upload:
    case Verb::download:
        return request.bytes <= largest_payload;
    case Verb::launch:
        return launch_fits(request, ranks);
    case Verb::set_barrier_cost:
        return request.offset >= 1000 && request.offset <= 1'000'000;
    case Verb::quit:
    case Verb::allocate:
    case Verb::release:
    case Verb::finish:
    case Verb::start_recording:
    case Verb::stop_recording:
    case Verb::time_meetings:
        return true;
    }
    return false;
}

} // namespace

std::optional<int> heartbeat_in(std::string_view line) {
    const std::size_t at = line.find(heartbeat_word);
    int rank = 0;
    if (at == std::string_view::npos ||
        std::from_chars(line.data() + at + heartbeat_word.size(), line.data() + line.size(), rank).ec != std::errc())
        return std::nullopt;
    return rank;
}

void check_request(const Request& request, int ranks) {
    if (!request_fits(request, ranks))
        throw ChannelBroken("A request was out of bounds.");
}

void check_greeting(const Greeting& greeting) {
    const auto within = [](int number, int most) { return number >= 1 && number <= most; };
    if (!within(greeting.ranks, 1 << 20) || !within(greeting.hosts, greeting.ranks) || !within(greeting.lanes, 16) ||
        !within(greeting.double_lanes, 8) || greeting.instructions.back() != '\0')
        throw ChannelBroken("Its greeting was out of bounds.");
}

void send_answer(const Channel& channel, std::span<const std::byte> answer) {
    channel.send(bytes_of(std::uint64_t{answer.size()}), answer);
}

void receive_answer(const Channel& channel, std::span<std::byte> answer) {
    if (receive_value<std::uint64_t>(channel) != answer.size())
        throw ChannelBroken("An answer had the wrong length.");
    channel.receive(answer);
}

void send_row(const Channel& channel, const TraceRow& row) {
    send_answer(channel, bytes_of(row.totals));
    send_answer(channel, bytes_of(std::uint64_t{row.spans.size()}));
    send_answer(channel, std::as_bytes(std::span(row.spans)));
}

TraceRow receive_row(const Channel& channel) {
    TraceRow row;
    std::uint64_t spans = 0;
    receive_answer(channel, std::as_writable_bytes(std::span(&row.totals, 1)));
    receive_answer(channel, std::as_writable_bytes(std::span(&spans, 1)));
    if (spans > most_trace_spans)
        throw ChannelBroken("A timeline was too long.");
    row.spans.resize(spans);
    receive_answer(channel, std::as_writable_bytes(std::span(row.spans)));
    for (const TraceSpan& span : row.spans)
        if (static_cast<std::size_t>(span.activity) >= all_activities.size())
            throw ChannelBroken("A timeline was out of bounds.");
    return row;
}

} // namespace neurarium
