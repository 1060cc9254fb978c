package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/pjrtgo/pjrtgo/plugins/cpu/internal/glue"
	"github.com/pjrtgo/pjrtgo/plugins/internal/workshop"
)

// units are the glue's translation units, slowest first, besides the transport's.
// Each spends most of its time and a gigabyte in XLA's headers, so they are few.
var units = []string{"unit_upstream.cc", "unit_runtime.cc", "unit_compiler.cc"}

// build compiles what is not in the cache yet, and links the plugin.
func (in *installer) build(ctx context.Context) error {
	for name, content := range glue.Sources() {
		path := in.Scratch("glue", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644)); err != nil {
			return err
		}
	}
	glooSources := in.glooSources()
	objects := make([]string, len(units)+1)
	var transport gloo
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), len(objects)))
	for i, unit := range units {
		group.Go(func() (err error) {
			objects[i], err = in.compile(groupCtx, unit, "")
			return err
		})
	}
	group.Go(func() (err error) {
		objects[len(units)], transport, err = in.compileTransport(groupCtx)
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	linked, err := in.link(ctx, objects, transport)
	if err != nil {
		return err
	}

	// The marker comes before a plugin without Gloo and goes after one with it.
	if transport == (gloo{}) {
		if err := os.WriteFile(in.Scratch("no-gloo"), []byte(glooSources), 0o644); err != nil {
			return err
		}
		if err := workshop.Publish(in.Scratch("no-gloo"), in.noGlooMarker()); err != nil {
			return err
		}
		return workshop.Publish(linked, in.cache.Plugin())
	}
	if err := workshop.Publish(linked, in.cache.Plugin()); err != nil {
		return err
	}
	return os.RemoveAll(in.noGlooMarker())
}

// compileTransport compiles the transport over Gloo or, failing that, the one that explains its absence.
func (in *installer) compileTransport(ctx context.Context) (object string, found gloo, err error) {
	if found, err = in.findGloo(ctx); err == nil {
		object, err = in.compile(ctx, "transport_gloo.cc", filepath.Base(found.libraries), "-idirafter", found.include)
	}
	if err == nil || ctx.Err() != nil {
		return object, found, err
	}
	in.Say("Gloo is not to be had: %v", err)
	in.Say("building for one process only; for jobs, run `sudo apt-get install %s` and then `pjrt plugins install cpu --update`", glooPackage)
	object, err = in.compile(ctx, "transport_none.cc", "")
	return object, gloo{}, err
}

// compile returns the object of a unit, which is kept under a hash of salt and of all that the unit reads from the glue.
func (in *installer) compile(ctx context.Context, unit, salt string, flags ...string) (string, error) {
	name := strings.TrimSuffix(unit, ".cc") + "-" + glue.Digest(glue.Package+salt, inputs(unit)) + ".o"
	object := in.cache.Join("objects", name)
	if exists(object) {
		return object, nil
	}
	in.Say("compiling %s", unit)
	include := filepath.Join(in.cache.Prefix(), "include")
	_, err := in.Run(ctx, "g++", append(flags, "@glue/flags", "-I", "glue/standin",
		"-isystem", include,
		"-isystem", in.cache.XLA(),
		"-isystem", filepath.Join(include, "external", "local_tsl"),
		"-isystem", filepath.Join(in.cache.XLA(), "third_party", "tsl"),
		"-isystem", filepath.Join(include, "tensorflow", "third_party"),
		"-c", "glue/"+unit, "-o", name)...)
	if err != nil {
		return "", err
	}
	return object, workshop.Publish(in.Scratch(name), object)
}

var includeLine = regexp.MustCompile(`(?m)^#include "(.+)"`)

// inputs lists the glue's files that a unit's object depends on.
func inputs(unit string) []string {
	files := map[string]bool{"flags": true}
	for name := range glue.Sources() {
		if strings.HasPrefix(name, "standin/") { // XLA's headers include these.
			files[name] = true
		}
	}
	for queue := []string{unit}; len(queue) > 0; queue = queue[1:] {
		if content, ours := glue.Sources()[queue[0]]; ours && !files[queue[0]] {
			files[queue[0]] = true
			for _, match := range includeLine.FindAllSubmatch(content, -1) {
				queue = append(queue, string(match[1]))
			}
		}
	}
	return slices.Sorted(maps.Keys(files))
}

// link links the plugin in the scratch folder and returns its path.
func (in *installer) link(ctx context.Context, objects []string, transport gloo) (string, error) {
	in.Say("linking")
	if err := in.writeStamp(ctx); err != nil {
		return "", err
	}
	args := slices.Concat([]string{"-shared", "-fPIC", "-nodefaultlibs", "-o", "plugin.so", "stamp.cc"}, objects,
		[]string{"-Wl,--no-undefined,--as-needed,--disable-new-dtags,-z,nodelete,--version-script=glue/exports.map"})
	if _, err := exec.LookPath("ld.gold"); err == nil {
		args = append(args, "-fuse-ld=gold") // It reads XLA's symbols several times faster.
	}
	for _, dir := range []string{in.cache.Libraries(), transport.libraries} {
		if dir == "" {
			continue
		}
		// The first path survives a move of the cache, the second a copy of the plugin.
		args = append(args, "-Wl,-rpath,$ORIGIN/../"+filepath.Base(dir))
		if !strings.ContainsAny(dir, ":$") {
			args = append(args, "-Xlinker", "-rpath", "-Xlinker", dir)
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			return "", err
		}
		// In reverse, so that XLA's own libraries lead the loader's search for its quarter of a million symbols.
		for _, entry := range slices.Backward(entries) {
			args = append(args, filepath.Join(dir, entry.Name()))
		}
	}
	_, err := in.Run(ctx, "g++", append(args, "-lm", "-ldl", "-lpthread", "-lc", "-lgcc")...)
	return in.Scratch("plugin.so"), err
}

// hidden gives the functions that the glue calls though XLA's library does not export them, by their names in stamp.h.
var hidden = [][2]string{
	{"kAnchorOffset", "_ZN3xla27ExportShardyForHloRoundTripEN4mlir8ModuleOpE"},
	{"kCreateContextOffset", "_ZN4mlir11MLIRContextC1ENS0_9ThreadingE"},
	{"kDestroyContextOffset", "_ZN4mlir11MLIRContextD1Ev"},
	{"kEraseOperationOffset", "_ZN4mlir9Operation5eraseEv"},
	{"kBroadcastPatternOffset", "_ZTVN4mlir4mhlo24BroadcastInDimSimplifierE"},
}

// writeStamp writes stamp.cc, which defines what stamp.h declares.
func (in *installer) writeStamp(ctx context.Context) error {
	symbols, err := in.Run(ctx, "nm", "--no-sort", "--defined-only", filepath.Join(in.cache.Prefix(), "lib", "libtensorflow_cc.so"))
	if err != nil {
		return err
	}
	stamp := fmt.Appendf(nil, "#include \"glue/stamp.h\"\nconst char pjrtgo::kGlueHash[] = %q;\n", glue.Hash())
	for _, entry := range hidden {
		end := bytes.Index(symbols, []byte(" "+entry[1]+"\n"))
		if end < 0 {
			return fmt.Errorf("%s has no symbol %s", glue.Package, entry[1])
		}
		address := bytes.Fields(symbols[bytes.LastIndexByte(symbols[:end], '\n')+1 : end])[0]
		stamp = fmt.Appendf(stamp, "const long pjrtgo::%s = 0x%s;\n", entry[0], address)
	}
	return os.WriteFile(in.Scratch("stamp.cc"), stamp, 0o644)
}
