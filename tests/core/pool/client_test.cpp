// The pool as an ordinary user gets it: what it opens to the network, and what it leaves behind.
#include "tests/core/pool/client.h"

#include <gmock/gmock.h>
#include <sched.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace neurarium {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* endless = "1000000000000";

/// The pool's listening sockets that are in this machine's own network, on an address other than loopback.
std::vector<std::string> exposed_addresses(const std::vector<ProcessFacts>& pool) {
    std::set<std::string> sockets;
    for (const ProcessFacts& process : pool) {
        std::error_code closed;
        for (const auto& file : std::filesystem::directory_iterator("/proc/" + std::to_string(process.id) + "/fd"))
            sockets.insert(std::filesystem::read_symlink(file, closed));
    }
    std::vector<std::string> exposed;
    for (const char* protocol : {"tcp", "tcp6", "udp", "udp6"}) {
        std::ifstream table(std::string("/proc/self/net/") + protocol);
        for (std::string line; std::getline(table, line);) {
            std::istringstream words(line);
            const std::vector<std::string> columns(std::istream_iterator<std::string>(words), {});
            const std::string& address = columns.at(1);
            const bool loopback =
                address.starts_with("0100007F:") || address.starts_with("00000000000000000000000001000000:");
            if (!loopback && sockets.contains("socket:[" + columns.at(9) + "]"))
                exposed.push_back(address);
        }
    }
    return exposed;
}

TEST(LocalPool, OpensNoPortToOtherMachines) {
    for (const Namespaces namespaces : {Namespaces::allowed, Namespaces::denied}) {
        Client client(namespaces);
        const std::vector<ProcessFacts> pool = client.start_gas(endless);
        ASSERT_EQ(pool.size(), 3U) << client.output();
        EXPECT_THAT(exposed_addresses(pool), IsEmpty());
    }
}

TEST(LocalPool, AsksFirstWhenItCannotBeKeptPrivate) {
    // Like a statically linked mpirun, this one does not load the loopback library.
    const ScratchFolder folder;
    std::filesystem::permissions(folder.path(), static_cast<std::filesystem::perms>(0755));
    const ScopedVariable launcher(
        "NEURARIUM_MPIRUN",
        folder.write("mpirun",
                     "#!/bin/sh\nunset LD_PRELOAD\necho \"$@\" | grep -q -e --version && exec " NEURARIUM_TEST_MPIRUN
                     " --version\necho Launched.\n"));
    Client client(Namespaces::denied);
    client.start_gas("1");
    EXPECT_EQ(client.wait(10), 1);
    EXPECT_THAT(client.output(), testing::AllOf(HasSubstr("--allow-open-ports"), testing::Not(HasSubstr("Launched."))));
    client.start_gas("1", {"--allow-open-ports"});
    client.wait(10);
    EXPECT_THAT(client.output(), HasSubstr("Launched."));
}

TEST(LocalPool, DiesWithItsClientAndTheNextStartClearsUp) {
    Client client;
    const std::vector<ProcessFacts> pool = client.start_gas(endless);
    ASSERT_EQ(pool.size(), 3U) << client.output();
    kill(client.id(), SIGKILL);
    EXPECT_TRUE(eventually(5, [&] { return std::ranges::none_of(pool, is_running, &ProcessFacts::id); }));
    EXPECT_EQ(client.wait(5), -1);
    EXPECT_EQ(client.leftovers().size(), 1U);

    client.start_gas("10");
    EXPECT_EQ(client.wait(30), 0) << client.output();
    EXPECT_THAT(client.leftovers(), IsEmpty());
}

TEST(LocalPool, IsNotPinnedByOpenMPsBinding) {
    const auto processors_of = [](pid_t process) {
        cpu_set_t allowed;
        return sched_getaffinity(process, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 0;
    };
    const ScopedVariable binding("OMP_PROC_BIND", "true");
    const ScopedVariable places("OMP_PLACES", "threads");
    Client client;
    const std::vector<ProcessFacts> pool = client.start_gas(endless);
    ASSERT_EQ(pool.size(), 3U) << client.output();
    EXPECT_EQ(processors_of(client.id()), processors_of(0));
    for (const ProcessFacts& process : pool)
        EXPECT_EQ(processors_of(process.id), processors_of(0)) << process.name;
}

TEST(LocalPool, ALostRankMakesTheCommandLineExit1) {
    Client client;
    const std::vector<ProcessFacts> pool = client.start_gas(endless);
    ASSERT_EQ(pool.size(), 3U) << client.output();
    kill(pool.back().id, SIGKILL);
    EXPECT_EQ(client.wait(10), 1);
    EXPECT_THAT(client.output(), HasSubstr("MPI pool was lost"));
    EXPECT_THAT(client.leftovers(), IsEmpty());
}

} // namespace
} // namespace neurarium
