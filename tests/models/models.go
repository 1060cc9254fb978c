// Package models holds programs that export.py exported from JAX, with inputs
// and JAX's outputs for them, so that tests need no Python. It imports only
// dtype, so the tests of any package may use it.
//
//	transformer             a training step: (weights..., tokens, targets) to (weights..., loss)
//	transformer_donate      the same, with the weights donated
//	transformer_gspmd4      annotated by GSPMD for data=2,model=2, with constraints inside
//	transformer_gspmd8      for data=2,model=4, with the weights donated
//	transformer_shardy4     as the two above, annotated by Shardy
//	transformer_shardy8
//	large                   four layers, 3.4 million donated weights: for benchmarks
//	decode                  one token, with a donated KV cache; results 0 to 3 are the next step's arguments 0 to 3
//	mlp                     a training step
//	mlp_bytecode, mlp_hlo   the same as StableHLO bytecode and as an HloModuleProto
//	scan                    a recurrent network
//	mixed                   ten element types, from pred to c128
//	shardmap                a shard_map with collectives for data=2,model=2, by Shardy
//	shardmap_gspmd          the same by GSPMD
package models

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"

	"github.com/pjrtgo/pjrtgo/dtype"
)

//go:embed data
var data embed.FS

// Model is a program with its signature. Each call of Get or All gives a copy
// that the caller may change.
type Model struct {
	Name       string
	Program    []byte
	Devices    int    // how many devices the program is annotated for; 1 if it is not
	Axes       string // the mesh of the annotations, such as "data=2,model=2"
	Donate     []int  // the parameters that JAX was told to donate
	Parameters []Value
	Results    []Value
}

// Value describes a parameter or a result.
type Value struct {
	Name      string // of a parameter
	Shape     dtype.Shape
	ShardDims []int  // of one shard, according to JAX
	Spec      string // how it is, or could be, split over the axes data and model, such as "data,_"
	Want      []byte // JAX's result for Inputs; nil for parameters and for results over 8 KB

	formula formula
}

// entry is a line of the manifest.
type entry struct {
	Name, File, Outputs, Axes string
	Devices                   int
	Donate                    []int
	Parameters, Results       []struct {
		Name, DType, Spec string
		Dims, ShardDims   []int
		Kept              bool
		formula
	}
}

// All returns every model.
func All() []*Model {
	var all []*Model
	for line := range bytes.Lines(must(data.ReadFile("data/manifest.jsonl"))) {
		var e entry
		if err := json.Unmarshal(line, &e); err != nil {
			panic(err)
		}
		all = append(all, e.model())
	}
	return all
}

// Get returns the model of this name, and panics if there is none.
func Get(name string) *Model {
	for _, m := range All() {
		if m.Name == name {
			return m
		}
	}
	panic(fmt.Sprintf("models: there is no model %q", name))
}

func (e *entry) model() *Model {
	outputs := bytes.NewBuffer(must(data.ReadFile("data/" + e.Outputs)))
	var values []Value
	for _, v := range append(e.Parameters, e.Results...) {
		shape := dtype.Shape{DType: must(dtype.Parse(v.DType)), Dims: v.Dims}
		value := Value{Name: v.Name, Shape: shape, ShardDims: v.ShardDims, Spec: v.Spec, formula: v.formula}
		if v.Kept {
			value.Want = bytes.Clone(outputs.Next(shape.Bytes()))
		}
		values = append(values, value)
	}
	n := len(e.Parameters)
	return &Model{
		Name: e.Name, Program: must(data.ReadFile("data/" + e.File)), Devices: e.Devices, Axes: e.Axes,
		Donate: e.Donate, Parameters: values[:n:n], Results: values[n:],
	}
}

// must panics on an error, which only a broken export can cause.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
