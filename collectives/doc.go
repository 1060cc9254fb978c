// Package collectives runs collective operations, and programs that contain
// them, without hanging.
//
// A [Group] is an ordered set of runtime devices, in one process or several. It
// can be driven in two styles. One caller passes arrays to the Group's own
// [Operations]. Or one goroutine for each device passes buffers to its [Rank].
//
// Ranks meet under a key. Each key counts its own steps, alike in every
// process, and the ranks of a process launch a step as a single call of the
// plugin. A step is launched whole or not at all: if a rank is missing when a
// context ends, or the ranks disagree, every rank that came gets an error that
// names the culprits, and the step is not counted. The next call of each rank
// under that key is then the same step again, so repeat a failed call or stop;
// do not skip it.
package collectives
