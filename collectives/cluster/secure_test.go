package cluster_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.etcd.io/etcd/client/pkg/v3/transport"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/server/v3/embed"
	"go.uber.org/zap"
	"golang.org/x/crypto/bcrypt"

	"github.com/pjrtgo/pjrtgo/collectives/cluster"
	"github.com/pjrtgo/pjrtgo/collectives/cluster/etcdserver"
)

func selfSigned(t *testing.T) transport.TLSInfo {
	info, err := transport.SelfCert(zap.NewNop(), t.TempDir(), []string{"127.0.0.1:0"}, 1, x509.ExtKeyUsageClientAuth)
	require.NoError(t, err)
	info.TrustedCAFile = info.CertFile
	return info
}

func TestEtcdWithTLSAndAPassword(t *testing.T) {
	t.Parallel()
	info := selfSigned(t)
	server, err := etcdserver.Start(t.Context(), func(config *embed.Config) {
		config.ListenClientUrls = []url.URL{{Scheme: "https", Host: "127.0.0.1:0"}}
		config.ClientTLSInfo = info
		config.ClientTLSInfo.ClientCertAuth = true
		config.BcryptCost = uint(bcrypt.MinCost)
	})
	require.NoError(t, err)
	t.Cleanup(func() { server.Close() })

	config := newJob(2)
	config.Endpoints = []string{server.Endpoint()}
	config.CACertFile, config.CertFile, config.KeyFile = info.CertFile, info.CertFile, info.KeyFile
	config.User, config.Password = "trainer", "open sesame"

	// The user may touch nothing outside /pjrt/.
	adminTLS, err := info.ClientConfig()
	require.NoError(t, err)
	admin, ctx := openEtcd(t, clientv3.Config{Endpoints: config.Endpoints, TLS: adminTLS}), t.Context()
	for user, password := range map[string]string{"root": "root's own", config.User: config.Password} {
		_, userErr := admin.UserAdd(ctx, user, password)
		_, roleErr := admin.RoleAdd(ctx, user)
		_, grantErr := admin.UserGrantRole(ctx, user, user)
		require.NoError(t, errors.Join(userErr, roleErr, grantErr))
	}
	_, err = admin.RoleGrantPermission(ctx, config.User, "/pjrt/", clientv3.GetPrefixRangeEnd("/pjrt/"), clientv3.PermissionType(clientv3.PermReadWrite))
	require.NoError(t, err)
	_, err = admin.AuthEnable(ctx)
	require.NoError(t, err)

	job := join(t, config)
	require.NoError(t, stores(t, job)[0].Put(ctx, "k", nil))

	config.Job += " again"
	wrong := config
	wrong.Password = "open barley"
	_, err = joinAs(ctx, t, wrong, 0)
	assert.ErrorContains(t, err, "authentication failed")

	wrong = config
	wrong.CACertFile = selfSigned(t).CertFile
	_, err = joinAs(within(t, 2*time.Second), t, wrong, 0)
	assert.ErrorContains(t, err, "check the endpoints, certificates and credentials")
}

// Check contacts nothing, so these addresses are never dialled.
func TestAPasswordLeavesTheHostOnlyOverTLS(t *testing.T) {
	config := newJob(2)
	config.User, config.Password = "trainer", "open sesame"
	check := func(endpoints string) error {
		config.Endpoints = strings.Split(endpoints, ",")
		return config.Check()
	}
	for _, endpoints := range []string{
		"https://etcd.invalid:2379", "HTTPS://etcd.invalid:2379", "https://a.invalid:2379,b.invalid:2379",
		"http://127.0.0.1:2379", "http://127.8.0.1:2379/", "http://[::1]:2379", "http://localhost:2379", "localhost:2379", "[::1]:2379",
		"unix:///run/etcd.sock", "unix:etcd.sock,http://127.0.0.1:2379",
	} {
		assert.NoError(t, check(endpoints), endpoints)
	}
	for endpoints, wayOut := range map[string]string{
		"http://etcd.invalid:2379":                        "write https://",
		"HTTP://192.0.2.1:2379":                           "write https://",
		"etcd.invalid:2379":                               "write https://",
		"http://localhost.invalid:2379":                   "write https://",
		"http://127.0.0.1@etcd.invalid:2379":              "write https://",
		"http://127.0.0.1:2379,http://[2001:db8::1]:2379": "write https://",
		"http://127.0.0.1:2379,https://etcd.invalid:2379": "list only https://",
		"unix:///run/etcd.sock,https://etcd.invalid:2379": "list only https://",
	} {
		err := check(endpoints)
		require.ErrorContains(t, err, "in the clear", endpoints)
		assert.ErrorContains(t, err, wayOut, endpoints)
		assert.NotContains(t, err.Error(), config.Password)
	}

	config.CACertFile = selfSigned(t).CertFile
	assert.NoError(t, check("etcd.invalid:2379"), "certificates turn TLS on where no scheme is given")
	config.CACertFile, config.User, config.Password = "", "", ""
	assert.NoError(t, check("http://etcd.invalid:2379"))
}

// A connection from outside the job gets nothing, and does not disturb the job.
func TestAStrangerIsNotLetIn(t *testing.T) {
	t.Parallel()
	config := newJob(2)
	config.Job = "stranger"
	etcd := openEtcd(t, clientv3.Config{Endpoints: config.Endpoints})
	info := selfSigned(t)
	certificate, err := tls.LoadX509KeyPair(info.CertFile, info.KeyFile)
	require.NoError(t, err)

	job := make([]*cluster.Cluster, 2)
	turnedAway := make(chan error, 1)
	require.NoError(t, errors.Join(each(2, func(p int) (err error) {
		if p == 1 {
			// Connect first, so as to be ahead of process 1 in the queue.
			var seat struct{ Peer struct{ Address string } }
			for seat.Peer.Address == "" {
				time.Sleep(5 * time.Millisecond)
				if got, err := etcd.Get(t.Context(), "/pjrt/stranger/seats/0"); err != nil {
					return err
				} else if len(got.Kvs) > 0 {
					assert.NoError(t, json.Unmarshal(got.Kvs[0].Value, &seat))
				}
			}
			assert.Regexp(t, `^127\.0\.0\.1:`, seat.Peer.Address)
			raw, err := net.Dial("tcp", seat.Peer.Address)
			if err != nil {
				return err
			}
			go func() {
				defer raw.Close()
				_, err := tls.Client(raw, &tls.Config{InsecureSkipVerify: true, Certificates: []tls.Certificate{certificate}}).Read(make([]byte, 1))
				turnedAway <- err
			}()
		}
		job[p], err = joinAs(t.Context(), t, config, p)
		return err
	})...))
	require.Error(t, <-turnedAway)
	requireUsable(t, job, launch("k", 0, 1))
}
