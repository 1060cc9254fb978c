package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/pjrtgo/pjrtgo/tests/models"
)

// compare checks each element of a result, to within a tolerance that is relative to 1+|want|.
func compare(result int, got []byte, tolerance float64, want func(j int) float32) error {
	for j, g := range as[float32](got) {
		if w := want(j); g != w && !(math.Abs(float64(g-w)) <= tolerance*(1+math.Abs(float64(w)))) {
			return fmt.Errorf("element %d of result %d is %v, want %v", j, result, g, w)
		}
	}
	return nil
}

// verifySums wants each argument, plus the last one once for each launch unless w.Copies.
// All values are integers that f32 holds exactly.
func verifySums(w workload, h host) error {
	last, times := as[float32](h.args[len(h.args)-1]), float32(w.Chain)
	if w.Copies {
		times = 0
	}
	for i := range w.Results {
		x := as[float32](h.args[i])
		if err := compare(i, h.results[i], 0, func(j int) float32 { return x[j] + times*last[j] }); err != nil {
			return err
		}
	}
	return nil
}

// verifyExchange wants what w.Op gives each rank.
func verifyExchange(w workload, h host) error {
	in, n, size, result := as[float32](h.in), w.Devices, w.Args[0].Len(), w.Results[0].Len()
	columns := w.Args[0].Dims[len(w.Args[0].Dims)-1]
	sum := func(j int) (total float32) {
		for rank := range n {
			total += in[rank*size+j]
		}
		return total
	}
	return compare(0, h.results[0], 0, func(at int) float32 {
		rank, j := at/result, at%result
		switch w.Op {
		case reduceScatter:
			return sum(at)
		case allGather:
			return in[j]
		case allToAll: // the ranks' operands are the rows of one matrix, of which each gets some columns
			width := columns / n
			return in[j/width*columns+rank*width+j%width]
		case broadcast:
			return in[j]
		case permute:
			return in[(rank+n-1)%n*size+j]
		}
		return sum(j)
	})
}

// verifyModel wants the results that were recorded from JAX: the loss, and the weights of up to 8 KB.
func verifyModel(m *models.Model, h host) error {
	for i, r := range m.Results {
		if err := compare(i, h.results[i][:len(r.Want)], 1e-5*h.slack, func(j int) float32 { return as[float32](r.Want)[j] }); err != nil {
			return err
		}
	}
	return nil
}

// verifyDecode computes the model in Go. It follows the contender's own tokens, since rounding
// may decide a near tie, and wants each to be a best one, and the same final caches and logits.
func verifyDecode(w workload, h host) error {
	batch, length, width := w.Args[0].Dims[0], w.Args[0].Dims[1], w.Args[0].Dims[2]
	tolerance := 1e-4 * h.slack
	arg := func(i int) []float32 { return as[float32](h.args[i]) }
	embedding, allKeys, allValues := arg(4), slices.Clone(arg(0)), slices.Clone(arg(1))
	var final []float32
	for b := range batch {
		keys, values := part(allKeys, b, batch), part(allValues, b, batch)
		token, position := int(as[int32](h.args[2])[b]), int(as[int32](h.args[3])[0])
		var logits []float32
		for k := range w.Chain {
			x := normalized(part(embedding, token, length))
			copy(part(keys, position, length), times(x, arg(6), width))
			copy(part(values, position, length), times(x, arg(7), width))
			position++
			attention := softmax(dots(times(x, arg(5), width), keys[:position*width]))
			logits = dots(normalized(times(times(attention, values, width), arg(8), width)), embedding)
			token = int(as[int32](h.trace())[k*batch+b])
			if best := slices.Max(logits); token < 0 || token >= length || !(float64(best-logits[token]) <= tolerance) {
				return fmt.Errorf("token %d of sequence %d is %d, want %d", k, b, token, slices.Index(logits, best))
			}
		}
		final = append(final, logits...)
	}
	for i, want := range map[int][]float32{0: allKeys, 1: allValues, 4: final} {
		if err := compare(i, h.results[i], tolerance, func(j int) float32 { return want[j] }); err != nil {
			return err
		}
	}
	return nil
}

// times multiplies a vector by the first rows of a matrix.
func times(x, matrix []float32, columns int) []float32 {
	y := make([]float32, columns)
	for i, v := range x {
		for j := range y {
			y[j] += v * matrix[i*columns+j]
		}
	}
	return y
}

// dots multiplies each row of a matrix by a vector.
func dots(x, matrix []float32) []float32 {
	y := make([]float32, len(matrix)/len(x))
	for i := range y {
		for j, v := range x {
			y[i] += v * matrix[i*len(x)+j]
		}
	}
	return y
}

func normalized(x []float32) []float32 {
	return times([]float32{float32(1 / math.Sqrt(float64(dots(x, x)[0])/float64(len(x))+1e-6))}, x, len(x))
}

func softmax(x []float32) []float32 {
	top, total := slices.Max(x), float32(0)
	for i, v := range x {
		x[i] = float32(math.Exp(float64(v - top)))
		total += x[i]
	}
	return times([]float32{1 / total}, x, len(x))
}
