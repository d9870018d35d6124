/* Programs that were written against this path keep compiling. */
#pragma once

#include "model/base/api-names.h"
