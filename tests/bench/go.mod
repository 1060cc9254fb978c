module github.com/pjrtgo/pjrtgo/tests/bench

go 1.27

require (
	github.com/gomlx/compute v0.1.34
	github.com/gomlx/go-xla v0.4.34
	github.com/pjrtgo/pjrtgo v0.0.0
	google.golang.org/protobuf v1.36.12
)

require (
	github.com/go-logr/logr v1.4.4 // indirect
	github.com/gofrs/flock v0.13.2 // indirect
	github.com/pkg/errors v0.9.1 // indirect
	golang.org/x/exp v0.0.0-20260908205506-85c1c2202aba // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.43.0 // indirect
	k8s.io/klog/v2 v2.140.0 // indirect
)

replace github.com/pjrtgo/pjrtgo => ../..
