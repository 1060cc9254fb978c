package client

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheCacheKeyFollowsTheProcessor(t *testing.T) {
	c, err := Open(t.Context())
	require.NoError(t, err)
	defer c.Close()
	p, err := newPlan(c.site(), []byte("func.func @main() { return }"), nil)
	require.NoError(t, err)
	onCPU := c.target
	onCPU.platform = "cpu"
	here, err := onCPU.cacheKey(p)
	require.NoError(t, err)

	defer func(own func() []string) { cpuFeatures = own }(cpuFeatures)
	cpuFeatures = func() []string { return []string{"amd64", "sse"} }
	elsewhere, err := onCPU.cacheKey(p)
	require.NoError(t, err)
	require.NotEqual(t, here, elsewhere)
}
