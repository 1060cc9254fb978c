package check

import (
	"context"
	"fmt"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
)

// session is what one check works with. It closes nothing: the client's shutdown does.
type session struct {
	ctx     context.Context
	plugin  string
	dir     string // for the check's files
	client  *client.Client
	devices []*client.Device
}

// cpuDevices is how many devices the CPU plugin is asked for.
const cpuDevices = 4

// open opens the client, after shutting down any earlier one: an accelerator may allow only one.
func (s *session) open(options ...client.Option) error {
	if s.client != nil {
		if err := s.client.Shutdown(s.ctx); err != nil {
			return err
		}
	}
	c, err := client.Open(s.ctx, append([]client.Option{
		client.WithPlugin(s.plugin), client.WithCPUDevices(cpuDevices), client.WithSPMD(false),
		client.WithCacheDir(""), // a cache would answer in the plugin's place
	}, options...)...)
	if err != nil {
		return err
	}
	s.client, s.devices = c, c.AddressableDevices()
	return nil
}

// compile compiles a program for the first device, or as the options say.
func (s *session) compile(program string, options ...client.CompileOption) (*client.Executable, error) {
	return s.client.Compile(s.ctx, []byte(program), options...)
}

// call compiles a program and runs it once on the first device.
func (s *session) call(program string, args ...*client.Buffer) ([]*client.Buffer, error) {
	exe, err := s.compile(program)
	if err != nil {
		return nil, err
	}
	return exe.Execute(s.ctx, args...)
}

// holds checks a buffer's values.
func holds[T dtype.Element](s *session, what string, buffer *client.Buffer, want []T) error {
	got, err := client.ToSlice[T](s.ctx, buffer)
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return same(what, got, want)
}

// same compares exactly. The checks keep to small whole numbers, which even a product
// computed in bfloat16 and summed in float32 gets right.
func same[T comparable](what string, got, want []T) error {
	if len(got) != len(want) {
		return fmt.Errorf("%s: %d elements, want %d", what, len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			return fmt.Errorf("%s: wrong value: element %d is %v, want %v", what, i, got[i], want[i])
		}
	}
	return nil
}

// numbers returns n whole numbers from -6 to 6, in an order that depends on seed.
func numbers(n, seed int) []float32 {
	return tabulate(n, func(i int) float32 { return float32((i*i+5*i/3+7*seed)%13 - 6) })
}

func tabulate[T any](n int, f func(i int) T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

// matmul multiplies a row-major m×k matrix by a k×n one.
func matmul(a, b []float32, m, k, n int) []float32 {
	return tabulate(m*n, func(i int) (sum float32) {
		for j := range k {
			sum += a[i/n*k+j] * b[j*n+i%n]
		}
		return sum
	})
}
