// Everything that happens before a launch.
#include "glue.h"

#include "contain.cc"
#include "mlir.cc"
#include "audit.cc"
#include "partition.cc"
#include "plan.cc"
#include "compile.cc"
#include "serialize.cc"
#include "ffi.cc"
#include "profiler.cc"
