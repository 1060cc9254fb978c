package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
)

// absent fills the cells of a contender that took no part.
const absent = "–"

func (b *bench) reportHeading(hasRows bool) {
	fmt.Fprintf(b.out, "# Speed on the %s plugin\n\n%s, %s/%s, %d cores. Times are medians. A ratio is a peer's time ÷ %s's, so above 1 %[6]s is faster.\n"+
		"The goal is 2x the faster of %s and %s, or within 15%% of %s. A row that is short says how much faster it must get.\n\n",
		b.plugin.Name, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), nameBinding, nameGoXLA, nameJAX, nameC)
	if hasRows {
		columns := append([]string{"Row"}, contenders...)
		for _, peer := range peers {
			columns = append(columns, peer+" ÷")
		}
		heading(b.out, append(columns, "Goal")...)
	}
}

// cells returns a row of the main table.
func (r result) cells() []string {
	cells := []string{r.row}
	for _, name := range contenders {
		if r.failed[name] {
			cells = append(cells, "failed")
		} else {
			cells = append(cells, duration(r.seconds[name]))
		}
	}
	for _, peer := range peers {
		cells = append(cells, ratio(r.speedup(peer)))
	}
	return append(cells, r.verdict())
}

func (r result) verdict() string {
	switch gap := r.gap(); {
	case gap == 0:
		return absent
	case gap <= 1:
		return "met"
	default:
		return ratio(math.Ceil(gap*100)/100) + " short"
	}
}

// reportRest prints what follows once every row is known.
func (b *bench) reportRest(leftOut []string, resident [][]string) {
	worstFirst := slices.SortedStableFunc(slices.Values(b.results), func(x, y result) int { return cmp.Compare(y.gap(), x.gap()) })
	var met, judged int
	spent := [][]string{{"Row", "Goal", "Cores busy", "In C calls", "Plugin's threads", "Go", "Most of the Go"}}
	for _, r := range worstFirst {
		if b.sorted {
			row(b.out, r.cells()...)
		}
		if gap := r.gap(); gap > 0 {
			if judged++; gap <= 1 {
				met++
			}
		}
		if r.spent != nil {
			spent = append(spent, append([]string{r.row, r.verdict()}, r.spent.cells()...))
		}
	}
	fmt.Fprintf(b.out, "\nThe goal is met in %d of %d rows.\n", met, judged)
	b.reportHotPath()
	if len(leftOut) > 0 {
		fmt.Fprintf(b.out, "\nLeft out, as they need more devices than %d, host-visible memory, or processes of their own on the CPU plugin: %s.\n",
			b.devices, strings.Join(leftOut, ", "))
	}

	allocations := [][]string{{"Row", nameBinding, nameGoXLA}}
	for _, r := range b.results {
		if len(r.allocations) == 0 {
			continue
		}
		cells := []string{r.row, absent, absent}
		for i, name := range allocations[0] {
			if n, ok := r.allocations[name]; ok {
				cells[i] = fmt.Sprintf("%.2f", n)
			}
		}
		allocations = append(allocations, cells)
	}
	table(b.out, "Go allocations in a step", allocations)
	table(b.out, "Resident memory of "+nameBinding, resident)
	table(b.out, "Where the time goes", spent)
}

// reportHotPath prints the geometric mean for each peer that took part in all its rows.
func (b *bench) reportHotPath() {
	var means []string
	for _, peer := range peers {
		product, n := 1.0, 0
		for _, r := range b.results {
			if s := r.speedup(peer); s > 0 && slices.Contains(hotPath, r.row) {
				product, n = product*s, n+1
			}
		}
		if n == len(hotPath) {
			means = append(means, ratio(math.Pow(product, 1/float64(n)))+" "+peer)
		}
	}
	if means != nil {
		fmt.Fprintf(b.out, "The geometric mean over the hot path (%s) is %s.\n", strings.Join(hotPath, ", "), strings.Join(means, ", "))
	}
}

// table prints rows, the first of which names the columns, unless there is no other.
func table(out io.Writer, title string, rows [][]string) {
	if len(rows) < 2 {
		return
	}
	fmt.Fprintf(out, "\n## %s\n\n", title)
	heading(out, rows[0]...)
	for _, cells := range rows[1:] {
		row(out, cells...)
	}
}

func heading(out io.Writer, columns ...string) {
	row(out, columns...)
	fmt.Fprintf(out, "|---|%s\n", strings.Repeat("--:|", len(columns)-1))
}

func row(out io.Writer, cells ...string) { fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | ")) }

func ratio(r float64) string {
	if r == 0 {
		return absent
	}
	return fmt.Sprintf("%.2fx", r)
}

// duration gives three significant digits.
func duration(seconds float64) string {
	if seconds == 0 {
		return absent
	}
	for _, unit := range []string{"s", "ms", "µs"} {
		if seconds >= 0.9995 {
			return fmt.Sprintf("%.*f %s", max(0, 2-int(math.Log10(seconds))), seconds, unit)
		}
		seconds *= 1e3
	}
	return fmt.Sprintf("%.0f ns", seconds)
}
