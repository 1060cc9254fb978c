package lower

import (
	"math/big"

	hlo "github.com/gomlx/go-xla/stablehlo"
)

// Contested returns the parameters that are read by an operation for which their
// successor does not wait. A layer's weights are the usual case: the gradient of
// the layer before needs them, and their update does not need that gradient.
//
// It is a hint, and does not see what closures capture.
func (p *Program) Contested() map[int]bool {
	statements := p.main.Statements
	returned := statements[len(statements)-1].Inputs

	// waiting holds, for each value, the set of results that depend on it.
	waiting := map[*hlo.Value]*big.Int{}
	add := func(v *hlo.Value, results *big.Int) {
		if waiting[v] == nil {
			waiting[v] = new(big.Int)
		}
		waiting[v].Or(waiting[v], results)
	}
	for i, v := range returned {
		add(v, new(big.Int).SetBit(new(big.Int), i, 1))
	}
	overwritten := map[*hlo.Value]int{}
	for i, result := range p.Successors {
		if input := p.main.Inputs[i]; input != returned[result] {
			overwritten[input] = i
		}
	}

	contested := map[int]bool{}
	for at := len(statements) - 2; at >= 0; at-- {
		var results big.Int
		for _, v := range statements[at].Outputs {
			if waiting[v] != nil {
				results.Or(&results, waiting[v])
				delete(waiting, v)
			}
		}
		if results.Sign() == 0 {
			continue // the compiler drops it
		}
		for _, v := range statements[at].Inputs {
			add(v, &results)
			if i, ok := overwritten[v]; ok && results.Bit(p.Successors[i]) == 0 {
				contested[i] = true
			}
		}
	}
	return contested
}
