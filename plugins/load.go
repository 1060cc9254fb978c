package plugins

import (
	"os"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu"
	"github.com/pjrtgo/pjrtgo/plugins/tpu"
)

// Plugin is a loaded plugin. It stays loaded until the process ends, and is safe for concurrent use.
type Plugin struct {
	Location
	API *pjrtc.API

	ownCPU bool // built from this module's glue, which takes more options than upstream's
}

// Load finds a plugin as Find does, and loads and initializes it. A failure gives the
// path, the loader's own words and the fix.
func Load(nameOrPath string) (*Plugin, error) {
	location, err := Find(nameOrPath)
	if err != nil {
		return nil, err
	}
	if err := prepareEnvironment(location.Name); err != nil {
		return nil, err
	}
	api, err := pjrtc.Load(location.Path)
	if err != nil {
		return nil, withFix(err, location.Path, fixForLoad(location, err.Error()))
	}

	// What a plugin says of itself outranks its file's name.
	p := &Plugin{Location: location, API: api}
	attributes, _ := api.Attributes() // a plugin need not have any
	for _, attribute := range attributes {
		switch attribute.Name {
		case cpu.GlueAttribute:
			p.Name, p.ownCPU = CPU, true
		case "cuda_version":
			p.Name = CUDA
		}
	}
	return p, nil
}

// prepareEnvironment sets what plugins read while they load, unless the user has.
func prepareEnvironment(name string) error {
	defaults := map[string]string{}
	switch name {
	case CUDA:
		defaults["TF_CPP_MIN_LOG_LEVEL"] = "1" // keeps XLA's warnings and errors, and drops its notices
	case TPU:
		chips, err := tpu.Chips(machine)
		if err != nil {
			return err
		}
		defaults["GRPC_VERBOSITY"] = "ERROR"
		defaults["TPU_ML_PLATFORM"] = frameworkName
		if len(chips) == 0 {
			// This is no TPU VM, and libtpu would keep asking for its metadata.
			defaults["TPU_SKIP_MDS_QUERY"] = "1"
		}
	}
	for variable, value := range defaults {
		if _, set := os.LookupEnv(variable); set {
			continue
		}
		if err := os.Setenv(variable, value); err != nil {
			return err
		}
	}
	return nil
}
