package client

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	"github.com/pjrtgo/pjrtgo/plugins/cpu"
)

// target is what compiled code depends on beside its program and options.
type target struct {
	api                     *pjrtc.API
	platform, version, kind string
	// build identifies the plugin's file as it was when first loaded.
	build string
	// rearranges says that the plugin copies an argument into its parameter's layout.
	rearranges bool
}

var builds sync.Map // from *pjrtc.API to its build

func newTarget(api *pjrtc.API, platform, version string) target {
	build := api.Path()
	if info, err := os.Stat(build); err == nil {
		build = fmt.Sprint(build, info.Size(), info.ModTime().UnixNano())
	}
	compilerEnvironment()
	first, _ := builds.LoadOrStore(api, build)
	attributes, _ := api.Attributes() // a plugin need not have any
	_, ours := pjrtc.Lookup(attributes, cpu.GlueAttribute)
	return target{api: api, platform: platform, version: version, build: first.(string), rearranges: ours}
}

// firstShardy is the API version of JAX 0.7, which made Shardy its default. Older
// plugins ignore sdy annotations without a word.
const firstShardy = 73

func (t *target) hasShardy() bool {
	_, minor := t.api.Version()
	return minor >= firstShardy
}

func (t *target) apiVersion() string {
	major, minor := t.api.Version()
	return fmt.Sprintf("%d.%d", major, minor)
}

// uploads returns how an array from the host comes to lie on a device.
func (t *target) uploads() arrangement {
	if t.platform == "cpu" || t.platform == "cuda" {
		return arrangement{}
	}
	return arrangement{order: devicesOwn}
}

// features returns what the host must offer to run the target's code.
func (t *target) features() []string {
	if t.platform != "cpu" {
		return nil
	}
	return cpuFeatures()
}

// instructionSets are the prefixes, in /proc/cpuinfo, of the features that change
// which instructions a compiler may use.
var instructionSets = []string{
	"sse", "ssse", "avx", "amx", "apx", "fma", "f16c", "bmi", "abm", "adx", "gfni", "vaes", "vpclmul", "movbe", "popcnt", "xop",
	"asimd", "sve", "sme", "fphp", "bf16", "i8mm", "atomics",
}

var cpuFeatures = sync.OnceValue(func() []string {
	features := []string{runtime.GOARCH}
	file, err := os.Open("/proc/cpuinfo")
	if err != nil {
		return features
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		name, flags, _ := strings.Cut(lines.Text(), ":")
		if name = strings.TrimSpace(name); name == "flags" || name == "Features" {
			return append(features, slices.DeleteFunc(strings.Fields(flags), func(flag string) bool {
				return !slices.ContainsFunc(instructionSets, func(set string) bool { return strings.HasPrefix(flag, set) })
			})...)
		}
	}
	return features
})

// compilerEnvironment holds the values of the variables that steer a compiler.
// XLA reads them once, so both the first and the current values count.
var compilerEnvironment = sync.OnceValue(currentCompilerEnvironment)

func currentCompilerEnvironment() string {
	var values []string
	for _, name := range []string{"XLA_FLAGS", "LIBTPU_INIT_ARGS"} {
		value := os.Getenv(name)
		file, _ := os.ReadFile(value) // XLA takes a value that is no flag for a file of flags
		values = append(values, value, string(file))
	}
	return fmt.Sprintf("%q", values)
}
