package emit

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// fusionLimit is the size, in bytes, above which an operand gets a collective of its own rather than be copied twice.
const fusionLimit = 256 << 10

// Rings are the sets of replicas, all of one size, that exchange with each other.
type Rings [][]int

func (r Rings) replicas() int { return len(r) * len(r[0]) }

// bundle is planes that travel in one collective.
type bundle struct {
	combine string
	planes  []*value
}

// Program returns the text of a program that does o to each operand.
func Program(o Op, rings Rings, operands []dtype.Shape) ([]byte, error) {
	n := len(rings[0])
	if err := o.check(n); err != nil {
		return nil, err
	}
	w := writer{o: o, rings: rings}
	parameters, results := make([]value, len(operands)), make([]value, len(operands))
	encodings := make([]encoding, len(operands))
	for i, operand := range operands {
		var err error
		if results[i].Shape, err = o.result(operand, n); err != nil {
			return nil, fmt.Errorf("operand %d, %s: %w", i, operand, err)
		}
		parameters[i] = value{"%arg" + strconv.Itoa(i), operand}
		if operand.Len() > 0 {
			encodings[i] = w.encode(o, w.toRows(parameters[i]))
			w.add(encodings[i].planes, o.Reduction.combiner(operand.DType))
		}
	}
	for _, b := range w.bundles {
		w.send(b)
	}
	for i, e := range encodings {
		if e.planes == nil {
			results[i] = w.reshape(parameters[i], results[i].Dims...)
		} else {
			results[i] = w.fromRows(e.decode(e.planes), results[i].Dims)
		}
	}
	if o.Kind == Barrier {
		results = []value{w.allReduce("maximum", w.reshape(w.replica(), 1, 1))}
	}

	returned := ""
	if len(results) > 0 {
		returned = names(results) + " : " + types(results)
	}
	return fmt.Appendf(nil, "module @%s attributes {mhlo.num_replicas = %d : i32, mhlo.num_partitions = 1 : i32} {\n"+
		"  func.func @main(%s) -> (%s) {\n%s    return %s\n  }\n}\n",
		o.symbol(), rings.replicas(),
		join(parameters, func(v value) string { return v.name + ": " + v.MLIR() }), types(results), w.String(), returned), nil
}

var notInSymbols = regexp.MustCompile(`[^a-z0-9]+`)

func (o Op) symbol() string {
	o.Pairs = nil
	return strings.Trim(notInSymbols.ReplaceAllString(o.String(), "_"), "_")
}

// writer is a builder for one operation.
type writer struct {
	builder
	o       Op
	rings   Rings
	bundles []*bundle
	small   map[string]*bundle // by type and combiner
}

func (w *writer) size() int { return len(w.rings[0]) }

// toRows lays an operand out as a matrix: with row i for rank i if it is cut up, or else as one row.
func (w *writer) toRows(v value) value {
	if !w.o.splits() {
		return w.reshape(v, 1, v.Len())
	}
	before := shape(v.DType, v.Dims[:w.o.Split]...).Len()
	return w.reshape(w.swap(v, before, w.size()), w.size(), v.Len()/w.size())
}

// fromRows makes a result of a matrix: with row i from rank i if they are joined, or else of one row.
func (w *writer) fromRows(v value, dims []int) value {
	if w.o.concats() {
		v = w.swap(v, w.size(), shape(v.DType, dims[:w.o.Concat]...).Len())
	}
	return w.reshape(v, dims...)
}

// add puts planes in bundles, where send will replace each with what comes back.
func (w *writer) add(planes []value, combine string) {
	if w.small == nil {
		w.small = map[string]*bundle{}
	}
	for i, plane := range planes {
		kind, small := plane.DType.String()+combine, plane.Bytes() <= fusionLimit
		b := w.small[kind]
		if b == nil || !small {
			b = &bundle{combine: combine}
			w.bundles = append(w.bundles, b)
		}
		if b.planes = append(b.planes, &planes[i]); small {
			w.small[kind] = b
		}
	}
}

func (w *writer) send(b *bundle) {
	parts := make([]value, len(b.planes))
	for i, plane := range b.planes {
		parts[i] = *plane
	}
	v := w.exchange(b.combine, w.sideBySide(parts...))
	if w.o.Reduction == Mean {
		v = w.elementwise("divide", v, w.splat(v.Shape, w.size()))
	}
	start := 0
	for i, plane := range b.planes {
		*plane = w.columns(v, start, parts[i].Dims[1])
		start += parts[i].Dims[1]
	}
}
