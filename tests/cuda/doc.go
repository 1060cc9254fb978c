// Package cuda tests the binding against XLA's real CUDA plugin, which is current, is not
// ours, and loads and compiles without a GPU. The tests hide any GPU that there is.
//
// They install the plugin, a download of about 300 MB, so they need a build tag:
//
//	go test -tags cuda ./tests/cuda
package cuda
