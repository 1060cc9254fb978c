// Package docs tests README.md and the pages in docs: their Go samples must
// type-check, their relative links must lead somewhere, and the module's imports
// must run as the table in docs/architecture.md says.
//
// A sample that has a package clause is a whole file. Any other is the body of a
// function that returns an error, with ctx, c, dev, exe, program, x, a, mesh, s
// and err in scope. It may name this module's packages, the standard library's
// and errgroup without importing them.
package docs
