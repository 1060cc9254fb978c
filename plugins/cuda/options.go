package cuda

import "github.com/pjrtgo/pjrtgo/pjrtc"

// Allocator is a way of getting GPU memory.
type Allocator string

// The plugin's allocators.
const (
	AllocatorBFC      Allocator = "bfc"        // carves buffers out of large regions; the plugin's default
	AllocatorPlatform Allocator = "platform"   // asks the driver for each buffer: slow, but holds nothing spare
	AllocatorAsync    Allocator = "cuda_async" // the driver's stream-ordered pool
)

// Options are the CUDA plugin's client options. A zero field leaves the plugin's default.
//
//	client.Open(ctx, client.WithPluginOptions(cuda.Options{MemoryFraction: 0.5}.Values()...))
type Options struct {
	Allocator      Allocator
	MemoryFraction float32 // the share of each GPU's memory that the allocator may take
	OnDemand       bool    // take that memory as it is needed, not all at the start
	VisibleDevices []int   // the GPUs to use, numbered as CUDA numbers them
}

// Values returns the options by the plugin's names and types.
func (o Options) Values() []pjrtc.NamedValue {
	var values []pjrtc.NamedValue
	if o.Allocator != "" {
		values = append(values, pjrtc.String("allocator", string(o.Allocator)))
	}
	if o.MemoryFraction != 0 {
		values = append(values, pjrtc.Float("memory_fraction", o.MemoryFraction))
	}
	if o.OnDemand {
		values = append(values, pjrtc.Bool("preallocate", false))
	}
	if len(o.VisibleDevices) > 0 {
		ordinals := make([]int64, len(o.VisibleDevices))
		for i, ordinal := range o.VisibleDevices {
			ordinals[i] = int64(ordinal)
		}
		values = append(values, pjrtc.Int64List("visible_devices", ordinals))
	}
	return values
}
