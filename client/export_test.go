package client

import (
	"context"

	"github.com/pjrtgo/pjrtgo/sharding"
)

// ReshardOnDevices takes the path of devices whose memory the host cannot read.
func (a *Array) ReshardOnDevices(ctx context.Context, s *sharding.Sharding) (*Array, error) {
	to, err := a.Client().newLayout(opReshard, s, a.Shape().DType, a.Shape().Dims)
	if err != nil {
		return nil, err
	}
	return a.reshardOnDevices(ctx, to)
}

// LiveBytes is what the client counts against memory pressure.
func (c *Client) LiveBytes() int64 { return c.owner.liveBytes.Load() }

// Seal gives a body the envelope of a serialized executable.
var Seal = seal
