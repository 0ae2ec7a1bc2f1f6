// Ideas that this adds to plain/mlp_forward.h, mlp_loss.h and mlp_backward.h:
//   - Slots: a layer takes several patterns at once, so that its weights are read once for them all.
//   - Crews: a GPU's spare threads share out each neuron's slots or inputs.
//
// The stages of back-propagation, for the patterns that are in a team's slots. mlp.h runs them in order.
//
// A worker owns blocks of a layer's neurons. On a GPU, a crew of threads shares out each neuron's slots or inputs.

/// One team's view of the net, with the patterns that are in its slots.
typedef struct {
    GLOBAL const MlpLayer* layers;
    GLOBAL const float* weights;
    GLOBAL const float* patterns;
    GLOBAL const int* order;    // the pattern in each slot
    GLOBAL const int* counting; // 0, 1, 2, …
    GLOBAL float* outputs;
    GLOBAL float* deltas;
    int slots; // in use
} Pass;

HELPER size_t value_at(MlpPlan plan, MlpLayer layer, int block, int slot) {
    return layer.values + cell(block, slot, layer.padded / LANES, plan.slots);
}

HELPER size_t slot_step_of(MlpPlan plan, MlpLayer layer) {
    return value_at(plan, layer, 0, 1) - layer.values;
}

HELPER Signals signals_of(MlpPlan plan, Pass pass, MlpLayer layer, GLOBAL const float* values) {
    const Signals signals = {values + layer.values, pass.counting, slot_step_of(plan, layer),
                             value_at(plan, layer, 1, 0) - layer.values, layer.padded};
    return signals;
}

HELPER Signals inputs_of(MlpPlan plan, Pass pass, int l) {
    const Signals patterns = {pass.patterns, pass.order, (size_t)plan.row, LANES, pass.layers[0].inputs};
    if (l == 0)
        return patterns;
    return signals_of(plan, pass, pass.layers[l - 1], pass.outputs);
}

/// `value` for the real neurons of a block, and `padding` for the rest.
HELPER Floats real_or(MlpLayer layer, int block, Floats value, float padding) {
    return choose(below(lane_numbers(), splat((float)(layer.neurons - block * LANES))), value, splat(padding));
}

/// Turns one slot's output sums into outputs and errors. Logs its loss, and whether its strongest output was wrong.
APART void judge(MlpPlan plan, Pass pass, int slot, GLOBAL float* record) {
    const MlpLayer layer = pass.layers[plan.layers - 1];
    GLOBAL const float* targets = pass.patterns + (size_t)pass.order[slot] * plan.row + pass.layers[0].inputs;
    Floats most_z = splat(-FAR);
    Floats most_t = splat(-FAR);
    for (int block = 0; block < layer.blocks; ++block) {
        most_z = larger(most_z, real_or(layer, block, load(pass.outputs + value_at(plan, layer, block, slot)), -FAR));
        most_t = larger(most_t, real_or(layer, block, load(targets + block * LANES), -FAR));
    }
    const float top = max_lane(most_z); // taken off before exp, so that nothing overflows
    const float wanted = max_lane(most_t);
    Floats shares = splat(0);
    for (int block = 0; layer.activation == is_softmax && block < layer.blocks; ++block)
        shares = shares + real_or(layer, block,
                                  tame_exp(load(pass.outputs + value_at(plan, layer, block, slot)) - splat(top)), 0);
    const float total = layer.activation == is_softmax ? sum_lanes(shares) : 1;

    Floats loss = splat(0);
    Floats wrong = splat(0);
    for (int block = 0; block < layer.blocks; ++block) {
        const size_t at = value_at(plan, layer, block, slot);
        const Floats z = load(pass.outputs + at);
        const Floats t = load(targets + block * LANES);
        const Floats y = real_or(layer, block,
                                 layer.activation == is_softmax ? tame_exp(z - splat(top)) * splat(1 / total)
                                                                : activate(layer.activation, z),
                                 0);
        store(y, pass.outputs + at);
        store(plan.cross_entropy ? y - t : (y - t) * slope_at(layer.activation, y), pass.deltas + at);
        loss = loss + (plan.cross_entropy ? t * (splat(top) - z) : splat(0.5f) * (y - t) * (y - t));
        wrong = wrong + real_or(layer, block, choose(equal(z, splat(top)), splat(wanted) - t, splat(0)), 0);
    }
    record[0] = sum_lanes(loss) + log(total);
    record[1] = sum_lanes(wrong) > 0 ? 1 : 0;
    if (layer.neurons == 1) {
        record[1] = (pass.outputs[value_at(plan, layer, 0, slot)] >= plan.cut) == (wanted >= plan.cut) ? 0 : 1;
        if (plan.cross_entropy) // of a sigmoid: −t·ln y − (1 − t)·ln(1 − y), without the overflow
            record[0] = (top > 0 ? top : 0) - wanted * top + log(1 + exp(top > 0 ? -top : top));
    }
}

/// This worker's part of the slots.
HELPER Slots my_slots(Pass pass, Crew crew) {
    const int each = (pass.slots + crew.size - 1) / crew.size;
    const int begin = crew.part * each;
    const Slots mine = {begin, begin + each < pass.slots ? begin + each : pass.slots};
    return mine;
}

HELPER void forward_layer(TEAM MlpPlan plan, Pass pass, int l) {
    const MlpLayer layer = pass.layers[l];
    const size_t step = slot_step_of(plan, layer);
    const Crew crew = crew_for(WITH_TEAM layer.blocks);
    const Slots mine = my_slots(pass, crew);
    FOR_CREW (block, crew) {
        GLOBAL float* z = pass.outputs + value_at(plan, layer, block, 0);
        weigh(pass.weights + layer.weights, block, layer.blocks, inputs_of(plan, pass, l), mine, z, step);
        for (int slot = mine.begin; l + 1 < plan.layers && slot < mine.end; ++slot)
            store(real_or(layer, block, activate(layer.activation, load(z + slot * step)), 0), z + slot * step);
    }
}

HELPER void backward_layer(TEAM MlpPlan plan, Pass pass, int l) {
    const MlpLayer layer = pass.layers[l];
    const MlpLayer above = pass.layers[l + 1];
    const size_t step = slot_step_of(plan, layer);
    const Crew crew = crew_for(WITH_TEAM layer.blocks);
    const Slots mine = my_slots(pass, crew);
    FOR_CREW (block, crew) {
        GLOBAL float* delta = pass.deltas + value_at(plan, layer, block, 0);
        GLOBAL const float* y = pass.outputs + value_at(plan, layer, block, 0);
        weigh(pass.weights + above.mirror, block, layer.blocks, signals_of(plan, pass, above, pass.deltas), mine, delta,
              step);
        for (int slot = mine.begin; slot < mine.end; ++slot)
            store(load(delta + slot * step) * slope_at(layer.activation, load(y + slot * step)), delta + slot * step);
    }
}

/// The `ahead` patterns that come next are fetched meanwhile.
HELPER void learn_weights(TEAM MlpPlan plan, Pass pass, int l, Descent to, int ahead) {
    const MlpLayer layer = pass.layers[l];
    const Signals x = inputs_of(plan, pass, l);
    const Crew crew = crew_for(WITH_TEAM layer.blocks);
    FOR_PART (span, x.count / SPAN, crew) {
        for (int slot = 0; slot < ahead; ++slot)
            fetch_ahead(span_of(x, pass.slots + slot, span * SPAN));
        FOR_CREW (block, crew)
            learn_span(plan, to, layer.weights + cell(block, 0, layer.blocks, x.count + 1),
                       cell(0, 1, layer.blocks, x.count + 1), pass.deltas + value_at(plan, layer, block, 0),
                       slot_step_of(plan, layer), x, span * SPAN, pass.slots);
    }
}

HELPER void learn_biases(TEAM MlpPlan plan, Pass pass, int l, Descent to) {
    const MlpLayer layer = pass.layers[l];
    FOR_MY (block, layer.blocks) {
        Floats slope = splat(0);
        OVERLAPPED
        for (int slot = 0; slot < pass.slots; ++slot)
            slope = slope + load(pass.deltas + value_at(plan, layer, block, slot));
        take_slope(plan, to, layer.weights + cell(block, layer.inputs, layer.blocks, layer.inputs + 1), slope, true);
    }
}

/// The mirror of the weights that leave layer `l`, if any do.
HELPER void learn_mirror(TEAM MlpPlan plan, Pass pass, int l, Descent to) {
    if (l + 1 == plan.layers)
        return;
    const MlpLayer layer = pass.layers[l];
    const MlpLayer above = pass.layers[l + 1];
    const Crew crew = crew_for(WITH_TEAM layer.blocks);
    FOR_CREW (block, crew) {
        FOR_PART (span, above.padded / SPAN, crew)
            learn_span(plan, to, above.mirror + cell(block, 0, layer.blocks, above.padded + 1),
                       cell(0, 1, layer.blocks, above.padded + 1), pass.outputs + value_at(plan, layer, block, 0),
                       slot_step_of(plan, layer), signals_of(plan, pass, above, pass.deltas), span * SPAN, pass.slots);
    }
}
