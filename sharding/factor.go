package sharding

import (
	"cmp"
	"slices"
)

// A factor is one digit of a position in a mixed radix: it takes size values,
// stride apart. A mesh axis is a factor, and so are a part of one (Shardy's
// sub-axis) and a dimension of XLA's iota form, so all three convert through it.
type factor struct{ size, stride int }

// span returns how many positions the factors reach together.
func span(factors []factor) int {
	n := 1
	for _, f := range factors {
		n *= f.size
	}
	return n
}

// expand lists the positions that counting through factors visits, the last
// factor moving fastest.
func expand(factors []factor) []int {
	positions := make([]int, 1, span(factors))
	for _, f := range slices.Backward(factors) {
		block := positions
		for i := 1; i < f.size; i++ {
			for _, position := range block {
				positions = append(positions, position+i*f.stride)
			}
		}
	}
	return positions
}

// factorize is the inverse of expand, for a permutation of the positions. It
// finds the fewest factors, which is the form that XLA calls canonical.
func factorize(order []int) ([]factor, bool) {
	var factors []factor
	for step := 1; step < len(order); {
		f := factor{2, order[step]}
		for f.size*step < len(order) && order[f.size*step] == f.size*f.stride {
			f.size++
		}
		if len(order)%(step*f.size) != 0 {
			return nil, false
		}
		// Each block of step positions is the one before it, moved by the stride.
		for i, position := range order[step : step*f.size] {
			if position != order[i]+f.stride {
				return nil, false
			}
		}
		factors = append(factors, f)
		step *= f.size
	}
	slices.Reverse(factors)
	return factors, order[0] == 0
}

func majorFirst(factors []factor) []factor {
	return slices.SortedFunc(slices.Values(factors), func(a, b factor) int { return cmp.Compare(b.stride, a.stride) })
}

// upTo returns 0, 1, ..., n-1.
func upTo(n int) []int { return expand([]factor{{max(n, 1), 1}})[:n] }
