package cluster

import (
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
)

// MaxProcesses is the size of the largest job.
const MaxProcesses = 4096

// Config describes one process of a job. Each field is followed by the
// environment variable that carries it from `pjrt launch` to [Join].
type Config struct {
	ProcessIndex int      // PJRT_PROCESS_INDEX, from 0
	ProcessCount int      // PJRT_PROCESS_COUNT
	Job          string   // PJRT_JOB: the same in every process, and no other running job's on this etcd
	Endpoints    []string // PJRT_ETCD_ENDPOINTS, separated by commas
	Interface    string   // PJRT_INTERFACE: the network interface that reaches the other hosts; loopback if empty

	CACertFile string // PJRT_ETCD_CACERT: the authority that signed etcd's certificate; the system's if empty
	CertFile   string // PJRT_ETCD_CERT: this process's certificate, if etcd asks for one
	KeyFile    string // PJRT_ETCD_KEY: that certificate's key
	User       string // PJRT_ETCD_USER
	Password   string // PJRT_ETCD_PASSWORD: needs TLS, unless etcd is on loopback or a Unix socket
}

const (
	envIndex     = "PJRT_PROCESS_INDEX"
	envCount     = "PJRT_PROCESS_COUNT"
	envEndpoints = "PJRT_ETCD_ENDPOINTS"
)

func (c *Config) texts() map[string]*string {
	return map[string]*string{
		"PJRT_JOB":           &c.Job,
		"PJRT_INTERFACE":     &c.Interface,
		"PJRT_ETCD_CACERT":   &c.CACertFile,
		"PJRT_ETCD_CERT":     &c.CertFile,
		"PJRT_ETCD_KEY":      &c.KeyFile,
		"PJRT_ETCD_USER":     &c.User,
		"PJRT_ETCD_PASSWORD": &c.Password,
	}
}

// FromEnvironment reads a Config. Outside a job it describes a single process.
func FromEnvironment() (Config, error) {
	c := Config{ProcessCount: 1}
	for name, field := range c.texts() {
		*field = os.Getenv(name)
	}
	c.Endpoints = strings.FieldsFunc(os.Getenv(envEndpoints), func(r rune) bool { return r == ',' })
	for i, endpoint := range c.Endpoints {
		c.Endpoints[i] = strings.TrimSpace(endpoint)
	}
	index, count := strings.TrimSpace(os.Getenv(envIndex)), strings.TrimSpace(os.Getenv(envCount))
	if index == "" && count == "" {
		return c, nil
	}
	var indexErr, countErr error
	c.ProcessIndex, indexErr = strconv.Atoi(index)
	c.ProcessCount, countErr = strconv.Atoi(count)
	if indexErr != nil || countErr != nil {
		return Config{}, fmt.Errorf("%s is %q and %s is %q: set both to numbers, or neither", envIndex, index, envCount, count)
	}
	return c, nil
}

// Environ returns the variables, as NAME=value, from which [FromEnvironment] reads c.
func (c Config) Environ() []string {
	env := []string{
		envIndex + "=" + strconv.Itoa(c.ProcessIndex),
		envCount + "=" + strconv.Itoa(c.ProcessCount),
		envEndpoints + "=" + strings.Join(c.Endpoints, ","),
	}
	for name, field := range c.texts() {
		env = append(env, name+"="+*field)
	}
	slices.Sort(env)
	return env
}

// Check reports why no process could join with c. It contacts nothing.
func (c Config) Check() error {
	switch {
	case c.ProcessCount < 1 || c.ProcessCount > MaxProcesses:
		return fmt.Errorf("a job has from 1 to %d processes, not %d", MaxProcesses, c.ProcessCount)
	case c.ProcessIndex < 0 || c.ProcessIndex >= c.ProcessCount:
		return fmt.Errorf("there is no process %d in a job of %d: they count from 0", c.ProcessIndex, c.ProcessCount)
	case c.ProcessCount == 1:
		return nil
	case len(c.Endpoints) == 0:
		return fmt.Errorf("a job of %d processes needs etcd: start it with `pjrt launch`, or set %s", c.ProcessCount, envEndpoints)
	case c.Job == "":
		return errors.New("the job has no name: give every process the same PJRT_JOB")
	case (c.User == "") != (c.Password == ""):
		return errors.New("etcd needs a user and a password together: set PJRT_ETCD_USER and PJRT_ETCD_PASSWORD")
	}
	_, hostErr := c.host()
	_, etcdErr := c.etcd()
	return errors.Join(hostErr, etcdErr)
}

// host returns the address that this process listens on: the interface's first
// IPv4 address, or else its first routable IPv6 one.
func (c Config) host() (string, error) {
	if c.Interface == "" {
		return "127.0.0.1", nil
	}
	device, err := net.InterfaceByName(c.Interface)
	if err != nil {
		return "", fmt.Errorf("network interface %q (`ip address` lists them): %w", c.Interface, err)
	}
	addresses, err := device.Addrs()
	if err != nil {
		return "", fmt.Errorf("network interface %q: %w", c.Interface, err)
	}
	for _, wantV4 := range []bool{true, false} {
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && (network.IP.To4() != nil) == wantV4 && !network.IP.IsLinkLocalUnicast() {
				return network.IP.String(), nil
			}
		}
	}
	return "", fmt.Errorf("network interface %q has no address that another host could reach", c.Interface)
}
