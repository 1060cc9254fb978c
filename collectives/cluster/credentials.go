package cluster

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
)

// etcd returns the settings of etcd's client.
func (c Config) etcd() (*clientv3.Config, error) {
	if err := c.checkCredentials(); err != nil {
		return nil, err
	}
	silent := zap.NewNop()
	config, err := clientv3.NewClientConfig(&clientv3.ConfigSpec{
		Endpoints:   c.Endpoints,
		DialTimeout: connectTimeout,
		Secure:      &clientv3.SecureConfig{Cacert: c.CACertFile, Cert: c.CertFile, Key: c.KeyFile, InsecureTransport: true},
		Auth:        &clientv3.AuthConfig{Username: c.User, Password: c.Password},
	}, silent)
	if err != nil {
		return nil, fmt.Errorf("read the certificates for etcd: %w", err)
	}
	config.Logger = silent
	return config, nil
}

// checkCredentials refuses what etcd's client would quietly do: drop the
// certificates, or send the password to another host in the clear.
func (c Config) checkCredentials() error {
	certificates := c.CACertFile != "" || c.CertFile != "" || c.KeyFile != ""
	// The client takes its choice of TLS from the first endpoint, and holds to it for all.
	first := c.Endpoints[0]
	encrypted := certificates || hasScheme(first, "https") || strings.HasPrefix(first, "unixs:")
	for _, endpoint := range c.Endpoints {
		switch {
		case certificates && hasScheme(endpoint, "http"):
			return fmt.Errorf("certificates are given, but the endpoint %s does not use TLS: write https://", endpoint)
		case c.Password == "" || encrypted || onThisHost(endpoint):
		case hasScheme(endpoint, "https"):
			return fmt.Errorf("the password would reach %s in the clear, since the first endpoint, %s, turns TLS off for all: list only https:// endpoints", endpoint, first)
		default:
			return fmt.Errorf("the password would reach %s in the clear: write https://, or reach etcd through a tunnel on loopback or a Unix socket", endpoint)
		}
	}
	return nil
}

func hasScheme(endpoint, scheme string) bool {
	return strings.HasPrefix(strings.ToLower(endpoint), scheme+"://")
}

// onThisHost reports whether an endpoint is a Unix socket or on loopback. It looks up no name.
func onThisHost(endpoint string) bool {
	if strings.HasPrefix(endpoint, "unix:") || strings.HasPrefix(endpoint, "unixs:") {
		return true
	}
	if !strings.Contains(endpoint, "://") {
		endpoint = "//" + endpoint
	}
	parsed, err := url.Parse(endpoint)
	if err != nil {
		return false
	}
	address, _ := netip.ParseAddr(parsed.Hostname())
	return address.IsLoopback() || strings.EqualFold(parsed.Hostname(), "localhost")
}
