// Package metadata reads a TPU VM's instance metadata. It stands apart from package
// tpu so that a program which only opens a client does not link an HTTP client.
package metadata

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/pjrtgo/pjrtgo/plugins/tpu"
)

const (
	maxAttributeBytes = 1 << 20
	attempts          = 4
	retryDelay        = 250 * time.Millisecond
	requestTimeout    = 10 * time.Second
)

// The server is local to the VM, so requests pass through no proxy and follow no redirect.
var httpClient = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Timeout:       requestTimeout,
}

// Slice is tpu.Describe with the VM's metadata server behind it, which is asked only
// if there are chips and the environment does not describe the slice.
// GCE_METADATA_HOST or GCE_METADATA_IP gives the server's host and port.
func Slice(ctx context.Context, chips []tpu.Chip, getenv func(string) string) (tpu.Slice, error) {
	return tpu.Describe(chips, getenv, func(attribute string) (string, error) {
		url := "http://" + server(getenv) + "/computeMetadata/v1/instance/attributes/" + attribute
		for attempt := 1; ; attempt++ {
			value, busy, err := get(ctx, url)
			if !busy || attempt == attempts {
				return value, err
			}
			select {
			case <-ctx.Done():
				return "", context.Cause(ctx)
			case <-time.After(retryDelay):
			}
		}
	})
}

func server(getenv func(string) string) string {
	return cmp.Or(getenv("GCE_METADATA_HOST"), getenv("GCE_METADATA_IP"), "metadata.google.internal")
}

// get makes one request. busy says that another may succeed.
func get(ctx context.Context, url string) (value string, busy bool, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", false, err
	}
	request.Header.Set("Metadata-Flavor", "Google")
	response, err := httpClient.Do(request)
	if err != nil {
		return "", false, err
	}
	defer response.Body.Close()
	if code := response.StatusCode; code != http.StatusOK {
		return "", code == http.StatusTooManyRequests || code >= 500, fmt.Errorf("%s: %s", url, response.Status)
	}
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxAttributeBytes))
	if err != nil {
		return "", false, fmt.Errorf("%s: %w", url, err)
	}
	return string(body), false, nil
}
