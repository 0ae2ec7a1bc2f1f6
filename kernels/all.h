// The one kernel source, in order. Each target includes it after its dialect; for OpenCL the build pastes it together.
// It has no include guard, since it is compiled once for each instruction set.

#include "kernels/dialect/common.h"
#include "kernels/dialect/crew.h"

#include "kernels/dialect/rank_alone.h"
#include "kernels/dialect/rank_together.h"
#include "kernels/dialect/warps.h"
#include "kernels/dialect/whole_numbers.h"

#include "kernels/linear.h"
#include "kernels/think.h"
#include "kernels/think_packed.h"

#include "kernels/sum_ladder.h"
#include "kernels/sum_tree.h"

#include "kernels/gas_online.h"

#include "kernels/gas_batch.h"
#include "kernels/gas_nearest.h"

#include "kernels/gas_growing.h"
#include "kernels/gas_map.h"

#include "kernels/cnn.h"
#include "kernels/dot.h"

#include "kernels/mlp_layer.h"
#include "kernels/mlp_pass.h"

#include "kernels/mlp.h"
