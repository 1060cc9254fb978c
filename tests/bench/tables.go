package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	kb = 1 << 10
	mb = 1 << 20

	meshDevices = 8
)

// table is a group of workloads with the peers that the binding is compared with.
type table struct {
	title string
	peers []string
	rows  []workload
}

var (
	allPeers = []string{nameC, nameGoXLA, nameJAX}

	hotPath = []workload{executing(1, 1, 1), executing(32, 32, 1), executing(512, 1, 1), moving(roundTrip, 16, 1)}

	tables = []table{
		{"Hot path", allPeers, hotPath},
		{"Arguments and results", allPeers, []workload{
			executing(32, 1, 1), executing(1000, 1, 1), executing(4000, 1, 1),
			executing(8, 8, 1), executing(256, 256, 1), executing(4000, 4000, 1),
		}},
		{"Round trips", allPeers, slices.Concat(
			sizes(roundTrip, 1, 64*kb, mb, 32*mb, 256*mb),
			sizes(noCopy, 1, 16, 64*kb, mb, 32*mb, 256*mb),
		)},
		{"Sharded execute on 8 devices", []string{nameC, nameJAX}, []workload{
			executing(200, 1, meshDevices), executing(200, 200, meshDevices),
		}},
		{"Distribute and gather on 8 devices", []string{nameJAX, nameMemcpy}, slices.Concat(
			sizes(distribute, meshDevices, kb, mb, 32*mb, 256*mb),
			sizes(gather, meshDevices, kb, mb, 32*mb, 256*mb),
			sizes(gatherInto, meshDevices, kb, mb, 32*mb, 256*mb),
		)},
	}
)

func sizes(k kind, devices int, bytes ...int) (rows []workload) {
	for _, n := range bytes {
		rows = append(rows, moving(k, n, devices))
	}
	return rows
}

// selected returns the rows that -run matches.
func (b *bench) selected(rows []workload) []workload {
	return slices.DeleteFunc(slices.Clone(rows), func(w workload) bool { return !b.filter.MatchString(w.String()) })
}

// reportTimes measures a table, and prints each row as it is known.
func (b *bench) reportTimes(t table) {
	rows := slices.DeleteFunc(b.selected(t.rows), func(w workload) bool {
		if !b.fits(w) {
			b.leftOut = append(b.leftOut, w.String())
		}
		return !b.fits(w)
	})
	if len(rows) == 0 {
		return
	}
	names := append([]string{nameBinding}, t.peers...)
	columns := append([]string{"Work"}, names...)
	for _, peer := range t.peers {
		columns = append(columns, peer+" ÷ "+nameBinding)
	}
	b.heading(t.title, columns...)
	for _, w := range rows {
		r := b.measure(w, names)
		b.results[w] = r
		cells := []string{w.String()}
		for _, name := range names {
			cells = append(cells, duration(r.seconds[name]))
			if r.failed[name] {
				cells[len(cells)-1] = "failed"
			}
		}
		for _, peer := range t.peers {
			cells = append(cells, ratio(r.speedup(peer)))
		}
		b.row(cells...)
	}
	if slices.Equal(rows, hotPath) {
		cells := append([]string{"**geometric mean**"}, make([]string, len(names))...)
		for _, peer := range t.peers {
			product := 1.0
			for _, w := range rows {
				product *= b.results[w].speedup(peer)
			}
			cells = append(cells, ratio(math.Pow(product, 1/float64(len(rows)))))
		}
		b.row(cells...)
	}
}

// speedup is how many times faster the binding is, or 0 if the peer took no part.
func (r result) speedup(peer string) float64 { return r.seconds[peer] / r.seconds[nameBinding] }

// reportDerived prints the tables that follow from what was measured.
func (b *bench) reportDerived() {
	var allocations, uncopied [][]string
	for _, t := range tables {
		for _, w := range b.selected(t.rows) {
			r := b.results[w]
			if r.seconds[nameBinding] == 0 {
				continue
			}
			if w.Kind == execute {
				cells := []string{w.String(), fmt.Sprintf("%.2f", r.allocations[nameBinding]), absent}
				if n, ok := r.allocations[nameGoXLA]; ok {
					cells[2] = fmt.Sprintf("%.2f", n)
				}
				allocations = append(allocations, cells)
			}
			if copying, ok := b.results[moving(roundTrip, 4*w.Elements, 1)]; ok && w.Kind == noCopy {
				ours, theirs := r.seconds[nameBinding], copying.seconds[nameGoXLA]
				uncopied = append(uncopied, []string{byteCount(4 * w.Elements), duration(ours), duration(theirs), ratio(theirs / ours)})
			}
		}
	}
	b.table("Round trips without copies, against go-xla copying", uncopied, "Size", nameBinding, nameGoXLA, nameGoXLA+" ÷ "+nameBinding)
	b.table("Go allocations in an execute, with its wait and closes", allocations, "Work", nameBinding, nameGoXLA)
}

func (b *bench) table(title string, rows [][]string, columns ...string) {
	if len(rows) > 0 {
		b.heading(title, columns...)
	}
	for _, cells := range rows {
		b.row(cells...)
	}
}

func (b *bench) heading(title string, columns ...string) {
	fmt.Fprintf(b.out, "\n## %s\n\n", title)
	b.row(columns...)
	fmt.Fprintf(b.out, "|---|%s\n", strings.Repeat("--:|", len(columns)-1))
}

func (b *bench) row(cells ...string) { fmt.Fprintf(b.out, "| %s |\n", strings.Join(cells, " | ")) }

// absent fills the cells of a contender that took no part.
const absent = "–"

func ratio(r float64) string {
	switch {
	case r == 0 || math.IsNaN(r) || math.IsInf(r, 0):
		return absent
	case r < 0.1:
		return fmt.Sprintf("%.2gx", r)
	}
	return fmt.Sprintf("%.2fx", r)
}

func duration(seconds float64) string {
	switch {
	case seconds == 0:
		return absent
	case seconds < 1e-6:
		return fmt.Sprintf("%.0f ns", seconds*1e9)
	case seconds < 1e-3:
		return fmt.Sprintf("%.2f µs", seconds*1e6)
	}
	return fmt.Sprintf("%.2f ms", seconds*1e3)
}

func byteCount(n int) string {
	switch {
	case n >= mb:
		return fmt.Sprint(n/mb, "MB")
	case n >= kb:
		return fmt.Sprint(n/kb, "KB")
	}
	return fmt.Sprint(n, "B")
}
