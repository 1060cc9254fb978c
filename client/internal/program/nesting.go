package program

import (
	"errors"
	"fmt"
)

var (
	errTooDeep = fmt.Errorf("the program nests too deeply; the limit for regions, brackets, aliases and calls together is %d, and for debug locations %d",
		MaxNesting, MaxLocationNesting)
	errCycle = errors.New("a part of the program contains itself")
)

// checkDepths walks a graph of nodes numbered from 0, each once. It returns errCycle
// or errTooDeep, and the node at which it found that, if a path is longer than limit.
//
// open calls descend for each edge of a node, with its length, and returns the
// depth that the node has on its own. Unless the walk has failed, the node below
// has been opened when descend returns.
func checkDepths(nodes, limit int, open func(node int, descend func(to, by int)) int) (at int, err error) {
	const unseen, entered, known = 0, 1, 2
	states := make([]int32, nodes) // a known node has known plus its depth
	above, deepest := 0, 0         // of the node that is being opened
	var descend func(to, by int)
	descend = func(to, by int) {
		if err != nil {
			return
		}
		if states[to] == unseen && above+by <= limit {
			states[to] = entered
			outer := deepest
			above, deepest = above+by, 0
			own := open(to, descend)
			states[to] = known + int32(min(max(own, deepest), limit+1))
			above, deepest = above-by, outer
		}
		depth := by + max(int(states[to])-known, 0)
		switch deepest = max(deepest, depth); {
		case err != nil:
		case states[to] == entered:
			at, err = to, errCycle
		case above+depth > limit:
			at, err = to, errTooDeep
		}
	}
	for node := range nodes {
		descend(node, 0)
	}
	return at, err
}

// callError words what checkDepths found at a function.
func callError(name string, err error) error {
	if errors.Is(err, errCycle) {
		return fmt.Errorf("@%s calls itself, directly or not, and XLA cannot compile recursion; use stablehlo.while", name)
	}
	return fmt.Errorf("at @%s: %w", name, err)
}

// textDepth returns how deeply the text of one attribute or type nests, up to just past MaxNesting.
func textDepth(src []byte) int {
	o := &outliner{lexer: lex(src, span{0, len(src)}), marks: &marks{}, outline: &outline{}}
	o.observe = o.note
	for o.note(); !o.done(); {
		o.next()
	}
	return max(o.deepest, len(o.open))
}
