package client

import (
	"context"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pjrtgo/pjrtgo/client/internal/cache"
	"github.com/pjrtgo/pjrtgo/client/internal/hostmem"
	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Client is an open plugin with its devices. It is safe for concurrent use. After
// Close, the methods that only describe it keep working.
type Client struct {
	owner  *owner
	api    *pjrtc.API
	handle pjrtc.Client
	plugin *plugins.Plugin
	logger *slog.Logger
	target target
	// onHost says that buffers lie in this process's memory.
	onHost bool

	runtime, addressable []*Device
	byID                 map[sharding.DeviceID]*Device
	virtual              *Device            // nil outside SPMD mode
	replicated           *sharding.Sharding // over all runtime devices, in SPMD mode
	warnLogical          sync.Once

	cluster      Cluster // nil for a lone process
	job          context.Context
	processIndex int

	// meshLaunch orders launches on several devices, which must reach them all in
	// one order. It guards launchIDs.
	meshLaunch sync.Mutex
	launchIDs  map[uint32]uint32
	meshQueue  *queue

	scratches     sync.Pool
	forms         [251]atomic.Pointer[form]
	lastPlacement atomic.Pointer[placement]
	height        atomic.Int64 // of live bytes above minPressure, at which to collect
	staging       *hostmem.Pool
	views         atomic.Int64
	cache         *cache.Cache // nil if off
	helpers       helperCache
}

// Open loads a plugin and creates a client on it.
func Open(ctx context.Context, options ...Option) (*Client, error) {
	const op = "open"
	if err := checkContext(ctx, op); err != nil {
		return nil, err
	}
	cfg, err := newConfig(options)
	if err != nil {
		return nil, err
	}
	return detach(ctx, op, func() (*Client, error) { return open(ctx, cfg) }, (*Client).Close)
}

func open(ctx context.Context, cfg *config) (_ *Client, err error) {
	c := &Client{logger: cfg.logger, job: context.Background(), meshQueue: new(queue), staging: new(hostmem.Pool)}
	if cfg.cacheDir != "" {
		if c.cache, err = cache.Open(cfg.cacheDir, cfg.cacheBytes); err != nil {
			return nil, wrap(pjrtc.FailedPrecondition, "open", err)
		}
	}
	if c.plugin, err = plugins.Load(cfg.plugin); err != nil {
		return nil, err
	}
	c.api = c.plugin.API
	store, err := c.join(ctx, cfg)
	if err != nil {
		return nil, err
	}
	options, err := c.plugin.ClientOptions(cfg.settings)
	if err != nil {
		return nil, err
	}
	options = slices.DeleteFunc(options, func(v pjrtc.NamedValue) bool {
		_, overridden := pjrtc.Lookup(cfg.pluginOptions, v.Name)
		return overridden
	})
	var destroy func() error
	if c.handle, destroy, err = c.api.CreateClient(c.job, append(options, cfg.pluginOptions...), store); err != nil {
		return nil, c.plugin.Explain(err)
	}
	if err = c.describe(); err == nil {
		err = c.findDevices(ctx, cfg, store)
	}
	if err != nil {
		_ = destroy()
		return nil, err
	}

	queues, job, staging := []*queue{c.meshQueue}, c.job, c.staging
	for _, d := range c.addressable {
		queues = append(queues, d.queue)
	}
	c.owner = newOwner(c.api, func() error {
		defer staging.Trim()
		return destroy()
	})
	c.owner.drain = func() bool {
		return !slices.ContainsFunc(queues, func(q *queue) bool { return !q.drain(job.Done()) })
	}
	c.owner.closeDroppedLater()
	runtime.AddCleanup(c, (*owner).close, c.owner)
	return c, nil
}

func (c *Client) describe() error {
	name := pjrtc.ClientPlatformNameArgs{Client: c.handle}
	if err := c.api.ClientPlatformName(&name); err != nil {
		return err
	}
	version := pjrtc.ClientPlatformVersionArgs{Client: c.handle}
	if err := c.api.ClientPlatformVersion(&version); err != nil {
		return err
	}
	c.target = newTarget(c.api, pjrtc.GoString(name.PlatformName, name.PlatformNameSize),
		pjrtc.GoString(version.PlatformVersion, version.PlatformVersionSize))
	c.onHost = c.target.platform == "cpu" && c.api.Has(pjrtc.FuncBufferOpaqueDeviceMemoryDataPointer)
	return nil
}

// enter makes the caller a user of the client, until exit.
func (c *Client) enter(op string) error {
	if c == nil || c.owner == nil {
		return nilError(op, "the client")
	}
	if !c.owner.users.acquire() {
		return closedError(op, "the client")
	}
	runtime.KeepAlive(c)
	return nil
}

func (c *Client) exit() {
	c.owner.exit()
	runtime.KeepAlive(c)
}

// Close closes the client and all its buffers and executables. It waits for
// launches that other processes take part in. It waits for other work and for
// calls in flight for up to two seconds, and for no [View]; whatever remains then
// frees the client when it ends. [Client.Shutdown] waits for all of it.
func (c *Client) Close() error {
	if c == nil || c.owner == nil {
		return nil
	}
	c.owner.close()
	if c.cluster != nil {
		c.meshQueue.drain(c.job.Done())
	}
	if c.views.Load() > 0 {
		return nil
	}
	return c.owner.waitBriefly()
}

// Shutdown is Close that waits until the plugin's client is destroyed.
func (c *Client) Shutdown(ctx context.Context) error {
	if c == nil || c.owner == nil || ctx == nil {
		return nilError("shut down", "the client or the context")
	}
	c.owner.close()
	select {
	case <-c.owner.gone:
		return c.owner.err
	case <-ctx.Done():
		return pjrtc.ContextError(ctx, "shut down")
	}
}

// orZero lets the methods that only describe a value take a nil one.
func orZero[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return p
}

// Plugin returns the plugin that the client runs on.
func (c *Client) Plugin() *plugins.Plugin { return orZero(c).plugin }

// Platform returns the plugin's name for its hardware, such as "cpu".
func (c *Client) Platform() string { return orZero(c).target.platform }

// PlatformVersion returns the plugin's description of its runtime.
func (c *Client) PlatformVersion() string { return orZero(c).target.version }

// SharesHostMemory reports whether [Alias] and [ViewOf] go without a copy.
func (c *Client) SharesHostMemory() bool { return orZero(c).onHost }

// Logger returns the logger given to [Open], or one that discards.
func (c *Client) Logger() *slog.Logger { return orZero(c).logger }
