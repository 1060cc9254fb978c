// Clients, buffers and launches.
#include "glue.h"

#include "memory.cc"
#include "reduce.cc"
#include "team.cc"
#include "collectives.cc"
#include "client.cc"
#include "buffers.cc"
#include "run.cc"
#include "lockstep.cc"
#include "execute.cc"
#include "api.cc"
