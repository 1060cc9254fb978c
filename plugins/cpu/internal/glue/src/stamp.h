// What the installer works out when it links the plugin.
#pragma once

namespace pjrtgo {

extern const char kGlueHash[];

// Where functions lie in XLA's library. It exports only the anchor, which is
// xla::ExportShardyForHloRoundTrip.
extern const long kAnchorOffset;
extern const long kCreateContextOffset;
extern const long kDestroyContextOffset;
extern const long kEraseOperationOffset;
extern const long kBroadcastPatternOffset;  // a virtual table

}  // namespace pjrtgo
