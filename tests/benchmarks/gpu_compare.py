#!/usr/bin/env python3
"""Times neurarium-cli on CUDA beside PyTorch on the same card, with the data already there.

PyTorch runs each piece of work as people write it and, where it is a loop of small steps, also as a replayed CUDA
graph, which takes Python out of the time. Both sides use full float or double precision.
"""

import argparse
import json
import math
import statistics
import subprocess
import time

import torch

GPU = torch.device("cuda")
GRAPH_STEPS = 50


def median_seconds(work, repeats=5):
    times = []
    for _ in range(repeats + 1):
        torch.cuda.synchronize()
        start = time.perf_counter()
        work()
        torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def stepped(step, steps):
    """The time of `steps` calls of step(i), scaled up from a few."""

    def some():
        for i in range(GRAPH_STEPS):
            step(i)

    eager = median_seconds(some)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        some()
    scale = steps / GRAPH_STEPS
    return {"eager": eager * scale, "graph": median_seconds(graph.replay) * scale}


def total(size):
    return {"eager": median_seconds(torch.rand(size, device=GPU).sum)}


def think(size, inputs, neurons):
    x = torch.randn(size, inputs, device=GPU).sign()
    layer = torch.nn.Linear(inputs, neurons, device=GPU).requires_grad_(False)
    return {"eager": median_seconds(lambda: layer(x).argmax(1))}


def cnn(size):
    images, filters, weights = (
        torch.randn(shape, device=GPU, dtype=torch.float64) for shape in ((size, 1, 100, 100), (10, 1, 5, 5), (4000, 10))
    )
    # Cut up beforehand, as ours are when they are uploaded.
    patches = images.view(-1, 20, 5, 20, 5).transpose(2, 3).reshape(-1, 25)
    return {
        "conv2d": median_seconds(lambda: torch.conv2d(images, filters, stride=5).relu_().flatten(1) @ weights),
        "matmul": median_seconds(lambda: (patches @ filters.view(10, 25).T).relu_().view(-1, 4000) @ weights),
    }


def adaline(size, inputs, neurons):
    x = torch.randn(neurons, inputs + 1, device=GPU).sign()
    targets = torch.eye(neurons, device=GPU) * 2 - 1
    w = torch.zeros(neurons, inputs + 1, device=GPU)

    def step(i):
        pattern = x[i % neurons]
        w.addr_(torch.addmv(targets[i % neurons], w, pattern, alpha=-1), pattern, alpha=1e-4)

    return stepped(step, size)


def mlp(size, inputs, neurons):
    x, labels = torch.rand(size, inputs, device=GPU), torch.randint(10, (size,), device=GPU)
    order = torch.randperm(size, device=GPU)
    net = torch.nn.Sequential(torch.nn.Linear(inputs, neurons), torch.nn.ReLU(), torch.nn.Linear(neurons, 10)).to(GPU)
    descent = torch.optim.SGD(net.parameters(), lr=0.01, fused=True)

    def step(i):
        batch = order[64 * i : 64 * i + 64]
        descent.zero_grad()
        torch.nn.functional.cross_entropy(net(x[batch]), labels[batch]).backward()
        descent.step()

    return stepped(step, size / 64)


def gas(size, inputs, neurons):
    points, w = torch.rand(GRAPH_STEPS, inputs, device=GPU), torch.rand(neurons, inputs, device=GPU)
    # Left out of the time, though they change at every step.
    by_rank = 0.1 * torch.exp(-torch.arange(neurons, device=GPU) / 3)
    pulls = torch.empty(neurons, device=GPU)

    def step(i):
        gaps = points[i] - w
        w.addcmul_(pulls.scatter_(0, gaps.norm(dim=1).argsort(), by_rank)[:, None], gaps)

    return stepped(step, size)


def gas_batch(size, inputs, neurons):
    points = torch.rand(size, inputs, device=GPU)
    with_ones = torch.nn.functional.pad(points, (0, 1), value=1)
    ranks, pulls = torch.arange(neurons, device=GPU), torch.empty(size, neurons, device=GPU)

    def five_epochs():
        w = points[:neurons]
        for reach in torch.logspace(math.log10(neurons / 2), -2, 5).tolist():
            order = torch.addmm(w.square().sum(1), points, w.T, alpha=-2).argsort(1)
            sums = pulls.scatter_(1, order, torch.exp(-ranks / reach).clamp(min=1e-20).expand(size, -1)).T @ with_ones
            w = sums[:, :-1] / sums[:, -1:]

    return {"eager": median_seconds(five_epochs)}


RACES = [
    ("sum", total, {"size": 1 << 26}),
    ("think", think, {"size": 1_648_000, "inputs": 77, "neurons": 16}),
    ("cnn", cnn, {"size": 4096}),
    ("gas-batch", gas_batch, {"size": 50_000, "inputs": 3, "neurons": 128}),
    ("mlp", mlp, {"size": 60_000, "inputs": 784, "neurons": 128}),
    ("adaline", adaline, {"size": 100_000, "inputs": 77, "neurons": 16}),
    ("gas", gas, {"size": 40_000, "inputs": 2, "neurons": 100}),
    ("gas", gas, {"size": 20_000, "inputs": 2, "neurons": 1000}),
]


def ours(cli, workload, shape):
    options = [f"--{name}={value}" for name, value in shape.items()]
    command = [cli, "bench", workload, "--device", "cuda", "--repeats", "5", "--json", *options]
    (run,) = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["runs"]
    assert run["verified"]
    return run["seconds"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the path of neurarium-cli")
    cli = parser.parse_args().cli
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    for workload, peer, shape in RACES:
        theirs = peer(**shape)
        torch.cuda.empty_cache()
        seconds = ours(cli, workload, shape)
        beside = ", ".join(f"{way} {spent * 1e3:.3f} ms = {spent / seconds:.2f}x" for way, spent in theirs.items())
        print(f"{workload} {' × '.join(map(str, shape.values()))}: {seconds * 1e3:.3f} ms; {beside}", flush=True)


if __name__ == "__main__":
    main()
