// Compiles the file named by VOLERY_KERNEL_FILE once for each vector target. It comes first there.
#include "math/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE VOLERY_KERNEL_FILE
#include <hwy/foreach_target.h>
