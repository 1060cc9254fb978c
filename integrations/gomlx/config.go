package gomlx

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlx/compute"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/sharding"
)

// Name is the backend's name in GOMLX_BACKEND.
const Name = "pjrtgo"

func init() {
	compute.Register(Name, func(config string) (compute.Backend, error) {
		options, err := parseConfig(config)
		if err != nil {
			return nil, fmt.Errorf("%s:%s: %w", Name, config, err)
		}
		return Open(context.Background(), options...)
	})
}

// settings holds what may follow the plugin in GOMLX_BACKEND.
var settings = map[string]func(value string) (client.Option, error){
	"async": func(value string) (client.Option, error) {
		async, err := strconv.ParseBool(value)
		return client.WithCPUAsync(async), err
	},
	"cache": func(dir string) (client.Option, error) { return client.WithCacheDir(dir), nil },
	"cpu_devices": func(value string) (client.Option, error) {
		n, err := strconv.Atoi(value)
		return client.WithCPUDevices(n), err
	},
	"devices": func(value string) (client.Option, error) {
		ids, err := sharding.ParseDeviceIDs(strings.ReplaceAll(value, ";", ","))
		return client.WithVisibleDevices(ids...), err
	},
	"preallocate": func(value string) (client.Option, error) {
		all, err := strconv.ParseBool(value)
		return client.WithPluginOptions(cuda.Options{OnDemand: !all}.Values()...), err
	},
}

// parseConfig reads "PLUGIN,SETTING=VALUE,...", in which every part is optional.
func parseConfig(config string) ([]client.Option, error) {
	var options []client.Option
	for i, part := range strings.Split(config, ",") {
		key, value, hasValue := strings.Cut(part, "=")
		setting := settings[strings.ToLower(strings.TrimSpace(key))]
		switch part = strings.TrimSpace(part); {
		case part == "":
		case setting != nil && hasValue:
			option, err := setting(strings.TrimSpace(value))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", part, err)
			}
			options = append(options, option)
		case i == 0 && (!hasValue || strings.Contains(key, "/")):
			options = append(options, client.WithPlugin(part))
		default:
			return nil, fmt.Errorf("%q is not a setting; write NAME=VALUE, with ; between device ids. The names are %s",
				part, strings.Join(slices.Sorted(maps.Keys(settings)), ", "))
		}
	}
	return options, nil
}
