// The commands of the fault plugin, shared by its source and the Go side.

#ifndef PJRTGO_TESTS_FAULTS_CONTROL_H_
#define PJRTGO_TESTS_FAULTS_CONTROL_H_

enum fault_kind {
  FAULT_CLIENT, FAULT_BUFFER, FAULT_LOADED, FAULT_EXECUTABLE, FAULT_SERIALIZED, FAULT_TOPOLOGY, FAULT_EVENT, FAULT_ERROR,
  FAULT_MANAGER, FAULT_STREAM, FAULT_CHUNK, FAULT_PROFILER, FAULT_KINDS
};

// A slot is a function's index in the table, or one of these.
enum fault_slot {
  FAULT_REGISTER_HANDLER = 200,
  FAULT_PROFILER_CREATE, FAULT_PROFILER_DESTROY, FAULT_PROFILER_START, FAULT_PROFILER_STOP, FAULT_PROFILER_COLLECT,
  FAULT_CHUNK_ARRIVAL,  // no function, but the event of a chunk that a stream has taken
  FAULT_SLOTS
};

enum fault_command {
  // Before the plugin is loaded:
  FAULT_WRAP,      // a: the real plugin's path; gives 0, or the loader's message
  FAULT_TRUNCATE,  // a: the first slot past the table's end
  FAULT_REMOVE,    // a: a slot to leave null
  FAULT_VERSION,   // a, b: major and minor
  FAULT_DISGUISE,  // name a platform other than "cpu"
  FAULT_SIGNALS,   // take over signal handlers while starting
  FAULT_OPTIONS,   // a, b: bytes to append to all compile options, and their number
  // At any time:
  FAULT_FAIL,         // a: slot; b: calls to let through; c: calls to fail; d: code
  FAULT_REJECT_SIZE,  // a: a slot whose arguments are too small from now on
  FAULT_BLOCK,        // a: a slot whose calls wait, or -1
  FAULT_HOLD,         // a: whether events stay pending
  FAULT_THREADS,      // a: whether host callbacks come from a thread of their own
  FAULT_BLOCKED,      // gives the number of waiting calls
  FAULT_HELD,         // gives the number of callbacks held back
  FAULT_CALLS,        // a: slot
  FAULT_INJECTED,     // gives the number of failures so far
  FAULT_LIVE,         // a: kind
  FAULT_VIOLATION,    // gives the first broken rule as a string, or 0
};

#endif
