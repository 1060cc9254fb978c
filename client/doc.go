// Package client runs StableHLO programs on a PJRT plugin's devices.
//
// [Open] gives a [Client]. [Client.Compile] gives an [Executable], [FromSlice] a
// [Buffer] on one device, and [Distribute] an [Array] sharded over a mesh.
// Executing returns as soon as the work is launched; a device's error surfaces
// in Await or in a read.
//
// # Lifetimes
//
// Every type is safe for concurrent use. Close may be repeated, may race with
// use and may come in any order: a call counts as a user of each handle that it
// touches, a closed handle takes no new users, and whoever leaves last destroys
// it. Closing a client closes all that it made, and its children are destroyed
// before it is. The garbage collector closes what becomes unreachable, as a
// backstop.
//
// # Errors
//
// Errors are [*pjrtc.Error] values that match their [pjrtc.Code] in [errors.Is],
// and [ErrClosed], [ErrDonated] or a context's error where that is the cause.
package client
