/* What the planter plants. */
#pragma once

#define PLANTED_RESERVED_MIB 300
#define PLANTED_FILE_MIB 70
#define PLANTED_SHARED_MIB 50
#define PLANTED_CODE_MIB 40
#define PLANTED_HEAP_MIB 24
#define PLANTED_STACK_MIB 4
#define PLANTED_THREADS 3
#define PLANTED_LIMIT_MIB 512
