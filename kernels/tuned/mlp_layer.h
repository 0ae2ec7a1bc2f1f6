// Ideas that this adds to plain/mlp_forward.h and descent.h:
//   - Lanes across neurons, with each input broadcast to them all.
//   - Tiles of patterns, or of inputs, whose sums stay in registers.
//
// The arithmetic of one layer, for several patterns at once. mlp_pass.h puts it together.
//
// Each lane is a neuron, and a worker owns blocks of LANES neurons. Both products below keep a tile of sums in
// registers, so that each vector loaded is used many times.

#define SPAN MLP_SPAN(LANES)
#define PATTERN_TILE 8

/// Numbers that are read one at a time: the patterns, or a layer's outputs or errors.
typedef struct {
    GLOBAL const float* base;
    GLOBAL const int* rows; // which of them each slot holds
    size_t row_step;
    size_t vector_step;
    int count; // in a row, padded
} Signals;

HELPER size_t offset_of(Signals signals, int i) {
    return GPU_FORM ? i : i / LANES * signals.vector_step + i % LANES;
}

HELPER GLOBAL const float* span_of(Signals signals, int slot, int first) {
    return signals.base + signals.rows[slot] * signals.row_step + offset_of(signals, first);
}

HELPER Floats signal_in(GLOBAL const float* span, Signals signals, int i) {
    return splat(span[offset_of(signals, i)]);
}

/// sums = Σ w·x + b for `tile` slots. With fewer slots each has more partial sums, so that the additions overlap.
HELPER void weigh_tile(GLOBAL const float* table, int block, int blocks, Signals x, int slot, int tile,
                       GLOBAL float* sums, size_t slot_step) {
    const int ways = PATTERN_TILE / tile;
    Floats partial[PATTERN_TILE];
    UNROLLED
    for (int p = 0; p < PATTERN_TILE; ++p)
        partial[p] = p < tile ? load(table + cell(block, x.count, blocks, x.count + 1)) : splat(0);
    GLOBAL const float* next = table + cell(block, 0, blocks, x.count + 1);
    OVERLAPPED
    for (int first = 0; first < x.count; first += SPAN) {
        GLOBAL const float* spans[PATTERN_TILE];
        UNROLLED
        for (int p = 0; p < tile; ++p)
            spans[p] = span_of(x, slot + p, first);
        UNROLLED
        for (int i = 0; i < SPAN; i += ways) {
            UNROLLED
            for (int way = 0; way < ways; ++way) {
                const Floats w = load(next);
                next += cell(0, 1, blocks, x.count + 1);
                UNROLLED
                for (int p = 0; p < tile; ++p)
                    partial[way * tile + p] = mul_add(signal_in(spans[p], x, i + way), w, partial[way * tile + p]);
            }
        }
    }
    UNROLLED
    for (int p = 0; p < tile; ++p) {
        for (int way = 1; way < ways; ++way)
            partial[p] = partial[p] + partial[way * tile + p];
        store(partial[p], sums + (slot + p) * slot_step);
    }
}

/// The slots from `begin` up to `end`.
typedef struct {
    int begin;
    int end;
} Slots;

APART void weigh(GLOBAL const float* table, int block, int blocks, Signals x, Slots slots, GLOBAL float* sums,
                 size_t slot_step) {
    int slot = slots.begin;
    for (; slot + PATTERN_TILE <= slots.end; slot += PATTERN_TILE)
        weigh_tile(table, block, blocks, x, slot, PATTERN_TILE, sums, slot_step);
    for (; slot < slots.end; ++slot)
        weigh_tile(table, block, blocks, x, slot, 1, sums, slot_step);
}

/// exp, kept within what a float holds and clear of the tiny numbers that processors are slow with.
HELPER Floats tame_exp(Floats z) {
    return exp_lanes(smaller(larger(z, splat(-30)), splat(30)));
}

HELPER Floats activate(int activation, Floats z) {
    if (activation == is_relu)
        return larger(z, splat(0));
    if (activation == is_linear)
        return z;
    const float stretch = activation == is_tanh ? 2 : 1; // tanh z = 2·σ(2z) − 1
    return splat(stretch) / (splat(1) + tame_exp(z * splat(-stretch))) - splat(stretch - 1);
}

/// The activation's slope, from its output.
HELPER Floats slope_at(int activation, Floats y) {
    if (activation == is_relu)
        return choose(below(splat(0), y), splat(1), splat(0));
    if (activation == is_linear)
        return splat(1);
    return activation == is_tanh ? splat(1) - y * y : y * (splat(1) - y);
}

/// v = momentum·v + mean slope + l2·w + l1·sign(w);  w −= rate·v
HELPER void descend(MlpPlan plan, GLOBAL float* weight, GLOBAL float* velocity, Floats slope, bool is_bias) {
    const Floats w = load(weight);
    Floats v = slope * splat(is_bias ? plan.share * plan.bias : plan.share);
    if (!is_bias && plan.l1 + plan.l2 > 0) {
        const Floats sign = choose(below(splat(0), w), splat(1), choose(below(w, splat(0)), splat(-1), splat(0)));
        v = mul_add(splat(plan.l1), sign, mul_add(splat(plan.l2), w, v));
    }
    if (plan.momentum > 0) {
        v = mul_add(splat(plan.momentum), load(velocity), v);
        store(v, velocity);
    }
    const Floats moved = mul_add(splat(-plan.rate), v, w);
    store(choose(below(moved * moved, splat(FAR)), moved, w), weight); // an overflow never reaches a weight
}

/// Where the slopes of a table go: straight into its weights, or into sums that are applied later.
typedef struct {
    GLOBAL float* weights;
    GLOBAL float* velocity;
    GLOBAL float* sums;
    bool at_once;
} Descent;

HELPER void take_slope(MlpPlan plan, Descent to, size_t at, Floats slope, bool is_bias) {
    if (to.at_once)
        descend(plan, to.weights + at, to.velocity + at, slope, is_bias);
    else
        store(load(to.sums + at) + slope, to.sums + at);
}

/// The slope of a weight is Σ own·x over the slots, where `own` is the block's and x its input's. This does the SPAN
/// weights from `first` on, of the row that begins at `row`.
APART void learn_span(MlpPlan plan, Descent to, size_t row, size_t input_step, GLOBAL const float* own,
                      size_t slot_step, Signals x, int first, int slots) {
    Floats slopes[SPAN];
    UNROLLED
    for (int i = 0; i < SPAN; ++i) {
        slopes[i] = splat(0);
        fetch_ahead(to.sums + row + (first + i) * input_step);
    }
    OVERLAPPED
    for (int slot = 0; slot < slots; ++slot) {
        const Floats mine = load(own + slot * slot_step);
        GLOBAL const float* span = span_of(x, slot, first);
        UNROLLED
        for (int i = 0; i < SPAN; ++i)
            slopes[i] = mul_add(signal_in(span, x, i), mine, slopes[i]);
    }
    UNROLLED
    for (int i = 0; i < SPAN; ++i)
        take_slope(plan, to, row + (first + i) * input_step, slopes[i], false);
}
