package client

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pjrtgo/pjrtgo/pjrtc"
)

// Cluster joins the processes of a job. Package collectives/cluster implements it.
type Cluster interface {
	ProcessIndex() int
	ProcessCount() int
	// Transport says where the plugin's own transport listens. Both are empty for
	// loopback.
	Transport() (host, iface string)
	// Store returns a fresh namespace. The nth call of every process gives the same.
	Store(ctx context.Context) (pjrtc.KeyValueStore, error)
	// Context ends when the job has failed or was left. Its cause says why.
	Context() context.Context
	// Admit is called by each process of a launch that spans several. It calls
	// start once all have arrived with an equal Launch, in an order on which they
	// all agree. Otherwise none starts, and the error says who is at fault.
	Admit(ctx context.Context, l Launch, start func() error) error
}

// Launch identifies an execution that spans processes.
type Launch struct {
	Processes []int  // sorted
	Key       string // empty for an ordinary run
	Step      uint64
	Signature string // the program and its devices
}

// Cluster returns the cluster given to [Open], or nil for a lone process.
func (c *Client) Cluster() Cluster { return orZero(c).cluster }

// ProcessIndex returns the index of this process in its job.
func (c *Client) ProcessIndex() int { return orZero(c).processIndex }

// ProcessCount returns the number of processes that have runtime devices.
func (c *Client) ProcessCount() int { return len(processesOf(orZero(c).runtime)) }

func processesOf(devices []*Device) []int {
	processes := make([]int, len(devices))
	for i, d := range devices {
		processes[i] = d.info.Process
	}
	slices.Sort(processes)
	return slices.Compact(processes)
}

// join adopts the configured cluster, and returns the client's store in it.
func (c *Client) join(ctx context.Context, cfg *config) (pjrtc.KeyValueStore, error) {
	if cfg.cluster == nil || cfg.cluster.ProcessCount() == 1 {
		return nil, nil
	}
	c.cluster, c.job, c.processIndex = cfg.cluster, cfg.cluster.Context(), cfg.cluster.ProcessIndex()
	cfg.settings.ProcessIndex, cfg.settings.ProcessCount = c.processIndex, c.cluster.ProcessCount()
	cfg.settings.Host, cfg.settings.Interface = c.cluster.Transport()
	return c.cluster.Store(ctx)
}

// exchangeDevices publishes this process's devices and returns the others'.
func (c *Client) exchangeDevices(ctx context.Context, store pjrtc.KeyValueStore) ([]*Device, error) {
	key := func(process int) string { return fmt.Sprintf("pjrtgo/devices/%d", process) }
	var own []description
	for _, d := range c.addressable {
		d.info.Process = c.processIndex
		own = append(own, d.info)
	}
	encoded, err := json.Marshal(own)
	if err == nil {
		err = store.Put(ctx, key(c.processIndex), encoded)
	}
	if err != nil {
		return nil, wrap(pjrtc.Unavailable, "publish this process's devices", err)
	}
	var remote []*Device
	for process := range c.cluster.ProcessCount() {
		if process == c.processIndex {
			continue
		}
		var theirs []description
		if encoded, err = store.Get(ctx, key(process)); err == nil {
			err = json.Unmarshal(encoded, &theirs)
		}
		if err != nil {
			return nil, wrap(pjrtc.Unavailable, fmt.Sprintf("get the devices of process %d", process), err)
		}
		for _, info := range theirs {
			remote = append(remote, &Device{client: c, info: info})
		}
	}
	return remote, nil
}

func (c *Client) jobError(op string) error {
	return wrap(pjrtc.Unavailable, op, context.Cause(c.job))
}

// blamePeer returns the error of failed work. Gloo notices a lost peer slightly
// before the cluster does, but only the cluster can name the process.
func (c *Client) blamePeer(ctx context.Context, op string, err error) error {
	if c.cluster == nil || !strings.Contains(strings.ToLower(err.Error()), "gloo") {
		return err
	}
	select {
	case <-c.job.Done():
		return fmt.Errorf("%w (%w)", c.jobError(op), err)
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return err
}
