package spmd

import (
	"fmt"
	"slices"

	"github.com/pjrtgo/pjrtgo/dtype"
)

// A window slides over an array. Each field has an entry for each dimension.
type window struct {
	sizes, strides, baseDilations, dilations []int
	padding                                  []string
	counts                                   []int // of the places where it stops
}

func (w *window) add(n, size, stride, baseDilation, dilation, low, high int) {
	w.sizes, w.strides = append(w.sizes, size), append(w.strides, stride)
	w.baseDilations, w.dilations = append(w.baseDilations, baseDilation), append(w.dilations, dilation)
	w.padding = append(w.padding, fmt.Sprintf("[%d, %d]", low, high))
	w.counts = append(w.counts, ((n-1)*baseDilation+low+high-(size-1)*dilation)/stride+1)
}

func (w window) paddingAttribute() string {
	return fmt.Sprintf("padding = dense<[%s]> : tensor<%dx2xi64>", list(w.padding), len(w.padding))
}

func (w window) attributes() string {
	return fmt.Sprintf("window_dimensions = %s, window_strides = %s, %s", array(w.sizes), array(w.strides), w.paddingAttribute())
}

func (w window) dilatedAttributes() string {
	return fmt.Sprintf("{%s, base_dilations = %s, window_dilations = %s}", w.attributes(), array(w.baseDilations), array(w.dilations))
}

// window returns one that fits. Unless it is plain, it may be dilated and have negative padding.
func (b *builder) window(dims []int, plain bool) (w window) {
	sliding := b.some(1, len(dims))
	for d, n := range dims {
		if !slices.Contains(sliding, d) {
			w.add(n, 1, 1, 1, 1, 0, 0)
			continue
		}
		baseDilation, dilation, low, high := 1, 1, b.IntN(3), b.IntN(3)
		if !plain {
			baseDilation, dilation = pick(b, 1, 1, 1, 2, 3), pick(b, 1, 1, 1, 2, 3)
			if n > 2 {
				low, high = low-b.IntN(2), high-b.IntN(2)
			}
		}
		room := ((n-1)*baseDilation+low+high)/dilation + 1
		size := b.between(1, min(room, pick(b, 3, 3, 9)))
		if plain { // No window lies wholly in the padding.
			low, high = min(low, size-1), min(high, size-1)
		}
		w.add(n, size, pick(b, 1, 1, 2, 3), baseDilation, dilation, low, high)
	}
	return w
}

// reduceWindow may slide the same window twice over an array, with different values for its padding.
func (b *builder) reduceWindow() []value {
	x := b.operand(1)
	w := b.window(x.Dims, b.oneIn(2))
	shape := shaped(x.DType, w.counts...)
	if b.oneIn(4) {
		return b.ops("reduce_window", "("+b.firstLargest()+") "+w.dilatedAttributes(),
			[]dtype.Shape{shape, shaped(dtype.S32, w.counts...)}, b.withIndices(x, b.IntN(len(x.Dims)))...)
	}
	return each(b.between(1, 2), func(int) value {
		how := pick(b, "add", "maximum", "minimum")
		start := map[string]int{"add": 0, "maximum": -1000, "minimum": 1000}[how]
		return b.small(b.op("reduce_window", "("+b.combiner(how)+") "+w.dilatedAttributes(), shape, x, b.scalar(start)))
	})
}

func (b *builder) cumulativeSum() value {
	x := b.operand(1)
	dim, backward := b.IntN(len(x.Dims)), b.IntN(2)
	var w window
	for d, n := range x.Dims {
		size := 1
		if d == dim {
			size = n
		}
		w.add(n, size, 1, 1, 1, (size-1)*(1-backward), (size-1)*backward)
	}
	return b.small(b.op("reduce_window", "("+b.combiner("add")+") {"+w.attributes()+"}", x.Shape, x, b.scalar(0)))
}

func (b *builder) selectAndScatter() value {
	x := b.operand(1)
	w, direction := b.window(x.Dims, true), pick(b, "GE", "GE", "LE", "GT")
	choose := b.binary(func(x, y value) value { return b.compare(direction, x, y) })
	return b.small(b.op("select_and_scatter", "("+choose+", "+b.combiner("add")+") {"+w.attributes()+"}",
		x.Shape, x, b.fresh(w.counts...), b.scalar(pick(b, 0, 0, 0, 2))))
}

func (b *builder) convolution() value {
	spatial := b.sizes(b.between(1, 2))
	w := b.window(spatial, b.oneIn(2))
	batch, in, out, featureGroups, batchGroups := b.size(), b.size(), b.size(), 1, 1
	switch groups := pick(b, 2, 3, 4, b.mesh.Size()); b.IntN(5) {
	case 0:
		featureGroups, in, out = groups, b.between(1, 2), groups*b.between(1, 2)
	case 1:
		batchGroups, batch, out = groups, b.between(1, 2), groups*b.between(1, 2)
	}
	inputLayout, inputDims := b.layout("b", "f", batch*batchGroups, in*featureGroups, spatial)
	kernelLayout, kernelDims := b.layout("o", "i", out, in, w.sizes)
	outputLayout, outputDims := b.layout("b", "f", batch, out, w.counts)
	attributes := fmt.Sprintf("{dimension_numbers = #stablehlo.conv<[%s]x[%s]->[%s]>, window_strides = %s, %s, "+
		"lhs_dilation = %s, rhs_dilation = %s, feature_group_count = %d : i64, batch_group_count = %d : i64}",
		inputLayout, kernelLayout, outputLayout, array(w.strides), w.paddingAttribute(), array(w.baseDilations), array(w.dilations), featureGroups, batchGroups)
	x := b.fresh(inputDims...)
	b.replicating = b.oneIn(3) // As a kernel usually is.
	kernel := b.fresh(kernelDims...)
	b.replicating = false
	return b.small(b.op("convolution", attributes, shaped(b.element, outputDims...), x, kernel))
}

// layout puts the two named dimensions of a convolution's array and the spatial ones in any order.
func (b *builder) layout(first, second string, m, n int, spatial []int) (string, []int) {
	labels, order := []string{first, second, "0", "1"}, b.Perm(2+len(spatial))
	return list(at(labels, order)), at(append([]int{m, n}, spatial...), order)
}
