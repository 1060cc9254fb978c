package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/google/pprof/profile"
)

// profileTimes is how many times longer a row is profiled than sampled. Go takes 100 samples a second.
const profileTimes = 4

// spending says where the binding's CPU time on a row went, in nanoseconds.
type spending struct {
	wall, total   float64
	calls, plugin float64            // inside calls into C, and on threads that are not Go's
	functions     map[string]float64 // the rest, by the binding's innermost function
}

// profile runs the binding's steps alone under the CPU profiler, and keeps the profile.
func (b *bench) profile(t *trial) (*spending, error) {
	if t.w.Kind == startUp || t.w.Kind == cli || t.w.Kind == job {
		return new(spending), nil
	}
	file, err := filepath.Abs(filepath.Join(b.profiles, strings.ReplaceAll(t.w.Name, "/", "_")+".pprof"))
	if err := first(err, os.MkdirAll(b.profiles, 0o755)); err != nil {
		return nil, err
	}
	run := t.profileHere
	if t.profiled != nil {
		run = t.profiled
	}
	if _, err := run(1+int(profileTimes*b.rowTime.Seconds()/median(t.samples)), file); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	p, err := profile.ParseData(data)
	if err != nil {
		return nil, err
	}
	return spend(p), nil
}

func (t *trial) profileHere(n int, path string) (time.Duration, error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return 0, first(err, file.Close())
	}
	took, err := t.run(n, false)
	pprof.StopCPUProfile()
	return took, first(err, file.Close())
}

func spend(p *profile.Profile) *spending {
	s := &spending{wall: float64(p.DurationNanos), functions: map[string]float64{}}
	for _, sample := range p.Sample {
		var stack []string // innermost first
		for _, location := range sample.Location {
			for _, line := range location.Line {
				stack = append(stack, line.Function.Name)
			}
		}
		ours := slices.IndexFunc(stack, func(name string) bool { return strings.HasPrefix(name, "github.com/pjrtgo/pjrtgo/") })
		cost := float64(sample.Value[1])
		s.total += cost
		switch {
		case len(stack) == 0 || slices.Contains(stack, "runtime._ExternalCode"):
			s.plugin += cost
		case stack[0] == "runtime.cgocall":
			s.calls += cost
		case slices.Contains(stack[:max(ours, 0)], "runtime.cgocall"):
			s.functions["entering and leaving C"] += cost
		case ours >= 0:
			name, _, _ := strings.Cut(stack[ours], "[") // without type arguments
			s.functions["`"+path.Base(name)+"`"] += cost
		case slices.ContainsFunc(stack, func(name string) bool { return strings.HasPrefix(name, "main.") }):
			s.functions["the benchmark's loop"] += cost
		case slices.Contains(stack, "runtime.schedule"):
			s.functions["the scheduler"] += cost
		default:
			s.functions["the collector and other goroutines"] += cost
		}
	}
	return s
}

func (s *spending) cells() []string {
	if s.total == 0 {
		return []string{absent, absent, absent, absent, "no samples: the row starts processes, or is too brief"}
	}
	share := func(cost float64) string { return fmt.Sprintf("%.0f%%", 100*cost/s.total) }
	top := slices.SortedFunc(maps.Keys(s.functions), func(x, y string) int {
		return cmp.Or(cmp.Compare(s.functions[y], s.functions[x]), cmp.Compare(x, y))
	})
	return []string{
		fmt.Sprintf("%.1f", s.total/s.wall), share(s.calls), share(s.plugin), share(s.total - s.calls - s.plugin),
		list(min(len(top), 3), func(i int) string { return top[i] + " " + share(s.functions[top[i]]) }),
	}
}
