// The CNN's table of settings.
#pragma once

#include "core/learning/cnn/settings.h"
#include "core/learning/descent_table.h"

namespace neurarium {

void each_setting(Of<CnnSettings> /*kind*/, auto row) {
    using Kind = CnnSettings;
    row(&Kind::edges_only,
        {.key = "edges_only",
         .option = "--filters",
         .help =
             "Each step has its mean taken off, so that filters can only respond to edges. Left free, as with --rate, "
             "they mostly learn to copy the image.",
         .controls =
             {{.label = "Filters sum to 0",
               .help = "Each step has its mean taken off, so that filters can only respond to edges. Without this it "
                       "is plain gradient descent, and they mostly learn to copy the image."}},
         .words = {"free", "edges"}});
    each_descent_setting<Kind>(row, most_cnn_batch, {});
    row(&Kind::l2, {"l2",
                    "--l2",
                    "Pulls every weight towards 0, which wipes out what is left of the random start.",
                    Limits{0, 1},
                    {},
                    {{"L2", {0, 0.1}}}});
}

} // namespace neurarium
