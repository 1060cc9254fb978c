// Package consumer tests pjrtgo as others get it: installed by the go command,
// required by another module, and vendored. The tests build much and need the
// module proxy, so they have a build tag:
//
//	go test -tags consumer ./tests/consumer
package consumer
