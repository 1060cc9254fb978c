package client

import (
	"log/slog"
	"os"
	"strings"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Option configures [Open] or [OpenTopology]. It overrides the environment.
type Option func(*config)

type config struct {
	plugin        string
	settings      plugins.Settings
	pluginOptions []pjrtc.NamedValue
	spmd          *bool
	visible       []sharding.DeviceID
	cacheDir      string
	cacheBytes    int64
	cluster       Cluster
	logger        *slog.Logger
	err           error
}

// WithPlugin chooses the plugin by name ("cpu", "cuda", "tpu") or by path.
// Without it, [plugins.Find] chooses.
func WithPlugin(nameOrPath string) Option { return func(c *config) { c.plugin = nameOrPath } }

// WithCPUDevices sets how many devices the CPU plugin offers, like CPU_NUM_DEVICES.
func WithCPUDevices(n int) Option {
	return func(c *config) {
		if c.settings.CPUDevices = n; n < 1 {
			c.err = invalid("open", "WithCPUDevices(%d): a client needs at least one device", n)
		}
	}
}

// WithCPUAsync says whether the CPU plugin runs programs on threads of its own,
// like CPU_ASYNC_CLIENT. If not, executing returns only when the program has run.
func WithCPUAsync(async bool) Option { return func(c *config) { c.settings.CPUAsync = &async } }

// WithPluginOptions passes options of the plugin's own to PJRT_Client_Create.
func WithPluginOptions(options ...pjrtc.NamedValue) Option {
	return func(c *config) { c.pluginOptions = append(c.pluginOptions, options...) }
}

// WithSPMD turns SPMD mode on or off, like XLA_USE_SPMD. In that mode the client
// shows one virtual logical device.
func WithSPMD(on bool) Option { return func(c *config) { c.spmd = &on } }

// WithVisibleDevices hides this process's other devices. Device ids do not change.
func WithVisibleDevices(ids ...sharding.DeviceID) Option {
	return func(c *config) { c.visible = append([]sharding.DeviceID{}, ids...) }
}

// WithCacheDir keeps compiled programs in dir, like PJRT_CACHE_DIR. An empty dir
// turns the cache off.
func WithCacheDir(dir string) Option { return func(c *config) { c.cacheDir = dir } }

// WithCacheLimit caps the size of the compile cache. The default is 4 GiB.
func WithCacheLimit(bytes int64) Option { return func(c *config) { c.cacheBytes = bytes } }

// WithCluster joins the client to the other processes of a job, each of which
// must open one too.
func WithCluster(cluster Cluster) Option { return func(c *config) { c.cluster = cluster } }

// WithLogger sets where warnings go. Without it the library is silent.
func WithLogger(logger *slog.Logger) Option { return func(c *config) { c.logger = logger } }

func newConfig(options []Option) (*config, error) {
	c := &config{cacheDir: os.Getenv("PJRT_CACHE_DIR"), cacheBytes: 4 << 30}
	for _, option := range options {
		if option != nil {
			option(c)
		}
	}
	if c.logger == nil {
		c.logger = slog.New(slog.DiscardHandler)
	}
	if c.spmd == nil {
		c.spmd = new(bool)
		switch value := os.Getenv("XLA_USE_SPMD"); strings.ToLower(strings.TrimSpace(value)) {
		case "1", "true", "yes", "on":
			*c.spmd = true
		case "", "0", "false", "no", "off":
		default:
			return nil, invalid("open", "XLA_USE_SPMD=%q: use 1 or 0", value)
		}
	}
	return c, c.err
}
