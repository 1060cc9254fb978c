// Package multiprocess tests jobs of real processes on the real CPU plugin.
// The test binary starts copies of itself as the job's processes.
//
// The tests that make network namespaces need root, iproute2 and a build tag:
//
//	go test -tags netns ./tests/multiprocess
package multiprocess
