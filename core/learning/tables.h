// Every algorithm's table of settings.
#pragma once

#include "core/learning/cnn/table.h"
#include "core/learning/gas/table.h"
#include "core/learning/linear/table.h"
#include "core/learning/mlp/table.h"
