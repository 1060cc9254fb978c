// Package conformance tests programs as others write them, through the public API
// and on the real CPU plugin: StableHLO's public test programs, files as users
// save them, and input past the stated limits.
//
// The public programs are not part of this repository. To run them, point
// STABLEHLO_TESTDATA at the folder stablehlo/testdata of a checkout of
// github.com/openxla/stablehlo, or at its parent.
package conformance
