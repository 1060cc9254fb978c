#pragma once
#include "llvm/ADT/SmallVector.h"
