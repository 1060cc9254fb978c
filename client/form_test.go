package client

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client/internal/program"
	"github.com/pjrtgo/pjrtgo/dtype"
)

func TestWhichFormsFitAParameter(t *testing.T) {
	shape := dtype.Shape{DType: dtype.F32, Dims: []int{2, 1, 3}}
	compiled := func(memorySpace int, minorToMajor ...int) *form {
		return newForm(shape, arrangementOf(program.Value{Shape: shape, MinorToMajor: minorToMajor, MemorySpace: memorySpace}))
	}
	uploaded := func(platform string) *form { return newForm(shape, (&target{platform: platform}).uploads()) }
	rows, columns, parked := compiled(0, 2, 1, 0), compiled(0, 0, 1, 2), compiled(hostMemorySpace, 2, 1, 0)
	for _, c := range []struct {
		given, want *form
		reason      string
	}{
		{uploaded("cuda"), rows, ""},
		{uploaded("cuda"), compiled(0, 1, 2, 0), ""},
		{uploaded("tpu"), columns, ""},
		{uploaded("cuda").movedTo(true), parked, ""},
		{parked.movedTo(false), rows, ""},
		{uploaded("cuda"), columns, "must have the layout [0 2], but has row-major"},
		{columns, rows, "must have the layout row-major, but has [0 2]"},
		{parked, rows, "but is in host memory"},
		{uploaded("tpu"), parked, "must be in host memory"},
	} {
		reason := new(Client).misfit(c.given, c.want)
		require.Equal(t, c.reason == "", reason == "", reason)
		require.Contains(t, reason, c.reason)
		require.False(t, reason != "" && c.given.key == c.want.key, "a launch compares only the keys")
	}
}
