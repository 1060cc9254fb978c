package cluster

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"slices"
)

// identity is a key that a process makes when it joins, and never stores. The
// public half goes in its seat, so whoever may write to etcd decides who is in
// the job, and no secret crosses the network.
type identity struct {
	certificate tls.Certificate
	publicKey   []byte
}

func newIdentity() (identity, error) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return identity{}, err
	}
	var blank x509.Certificate
	der, err := x509.CreateCertificate(rand.Reader, &blank, &blank, public, private)
	return identity{tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, public}, err
}

// tlsConfig returns the settings, for either end, of a connection with one of peers.
func (id identity) tlsConfig(peers []peer) *tls.Config {
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		Certificates:           []tls.Certificate{id.certificate},
		SessionTicketsDisabled: true,
		ClientAuth:             tls.RequireAnyClientCert,
		InsecureSkipVerify:     true, // there is no authority: VerifyConnection checks the key itself
		VerifyConnection: func(state tls.ConnectionState) error {
			if whichPeer(state, peers) < 0 {
				return errors.New("the other end is no process of this job")
			}
			return nil
		},
	}
}

// whichPeer returns the index of the peer whose key the other end holds, or -1.
func whichPeer(state tls.ConnectionState, peers []peer) int {
	key, ok := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey)
	return slices.IndexFunc(peers, func(p peer) bool { return ok && bytes.Equal(p.PublicKey, key) })
}
