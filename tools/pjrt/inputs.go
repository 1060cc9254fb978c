package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/tools/pjrt/internal/npy"
	"github.com/pjrtgo/pjrtgo/weights"
)

// input is an array in a file, not yet read.
type input struct {
	name string // for messages
	load func(ctx context.Context, c *client.Client, p port) (*client.Array, error)
}

// inputs holds the arrays that the -i flags name, in order.
type inputs struct {
	arrays []input
	files  []io.Closer
}

func (in *inputs) close() {
	for _, file := range in.files {
		_ = file.Close()
	}
}

// add opens what one -i flag names: FILE, or FILE:NAME,NAME for some tensors of
// a safetensors file.
func (in *inputs) add(flag string) error {
	path, selection := splitSelection(flag)
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	in.files = append(in.files, file)
	// A pipe cannot be looked into, and only .npy can be read from one.
	magic := make([]byte, len(npy.Magic))
	_, _ = file.ReadAt(magic, 0)
	if info, _ := file.Stat(); info != nil && !info.IsDir() && (sizeOf(file) < 0 || string(magic) == npy.Magic || hasExtension(path, ".npy")) {
		if selection != "" {
			return usageErrorf("-i %s: an .npy file holds one array, so name none", flag)
		}
		in.arrays = append(in.arrays, npyInput(file))
		return nil
	}
	tensors, err := weights.Open(path)
	if errors.Is(err, weights.ErrNotSafetensors) && !hasExtension(path, ".json") && sizeOf(file) >= 0 {
		return fmt.Errorf("%s: this is neither an .npy nor a safetensors file; save the array with numpy.save", path)
	} else if err != nil {
		return err
	}
	in.files = append(in.files, tensors)
	names, err := selectTensors(tensors, path, selection)
	for _, name := range names {
		shape, err := tensors.Shape(name)
		if err != nil {
			return err
		}
		in.arrays = append(in.arrays, input{path + ":" + name, func(ctx context.Context, c *client.Client, p port) (*client.Array, error) {
			if err := p.accept(shape); err != nil {
				return nil, err
			}
			return tensors.LoadSharded(ctx, c, p.Sharding, name)
		}})
	}
	return err
}

func hasExtension(path, extension string) bool {
	return strings.HasSuffix(strings.ToLower(path), extension)
}

// splitSelection cuts a flag after the longest path that exists, since both paths and names may hold colons.
func splitSelection(flag string) (path, selection string) {
	for end := len(flag); end > 0; end = strings.LastIndexByte(flag[:end], ':') {
		if _, err := os.Stat(flag[:end]); err == nil {
			return flag[:end], strings.TrimPrefix(flag[end:], ":")
		}
	}
	return flag, ""
}

func npyInput(file *os.File) input {
	return input{file.Name(), func(_ context.Context, c *client.Client, p port) (*client.Array, error) {
		header, err := npy.ReadHeader(file, sizeOf(file), p.Shape.DType)
		if err != nil {
			return nil, err
		}
		if err := p.accept(header.Shape); err != nil {
			return nil, err
		}
		data, err := header.ReadData(file)
		if err != nil {
			return nil, err
		}
		return client.DistributeBytes(c, p.Sharding, p.Shape, data)
	}}
}

var digits = regexp.MustCompile(`\d+`)

// selectTensors returns the names that a selection lists, or else all of them in order.
func selectTensors(file *weights.File, path, selection string) ([]string, error) {
	if _, err := file.Shape(selection); err == nil && selection != "" {
		return []string{selection}, nil
	} else if selection != "" {
		return strings.Split(strings.ReplaceAll(selection, ", ", ","), ","), nil
	}
	var byText []string
	padded := map[string]string{}
	for _, t := range file.Tensors() {
		byText = append(byText, t.Name)
		padded[t.Name] = digits.ReplaceAllStringFunc(t.Name, func(number string) string { return fmt.Sprintf("%020s", number) })
	}
	byNumber := slices.SortedStableFunc(slices.Values(byText), func(a, b string) int { return strings.Compare(padded[a], padded[b]) })
	if !slices.ContainsFunc(byText, func(name string) bool { return digits.FindString(name) != name }) {
		return byNumber, nil
	}
	// JAX puts a dict's "layer10" before its "layer2", and a list's after.
	for i, name := range byText {
		if name != byNumber[i] {
			return nil, fmt.Errorf("%s: it is not clear whether %q or %q comes first; list the tensors in the parameters' order, as in -i %[1]s:NAME,NAME",
				path, name, byNumber[i])
		}
	}
	return byText, nil
}

// load reads one array for each parameter, and reports every one that does not fit.
func (in *inputs) load(ctx context.Context, c *client.Client, parameters []port) ([]*client.Array, error) {
	const shown = 10
	if n := len(in.arrays); n != len(parameters) {
		message := fmt.Sprintf("the program takes %s, but -i gives %d", plural(len(parameters), "array"), n)
		for i := max(min(n, len(parameters))-shown/2, 0); i < min(max(n, len(parameters)), min(n, len(parameters))+shown); i++ {
			parameter, file := "no parameter", "nothing"
			if i < len(parameters) {
				parameter = fmt.Sprintf("parameter %d, %s", parameters[i].index, parameters[i].Shape)
			}
			if i < n {
				file = in.arrays[i].name
			}
			message += fmt.Sprintf("\n  %s: %s", parameter, file)
		}
		if n > len(parameters) {
			message += "\njax.jit drops the arguments that a function does not use, unless it is given keep_unused=True"
		}
		return nil, errors.New(message)
	}
	arrays := make([]*client.Array, len(parameters))
	var errs []error
	for i := 0; i < len(parameters) && len(errs) < shown; i++ {
		var err error
		if arrays[i], err = in.arrays[i].load(ctx, c, parameters[i]); err != nil {
			errs = append(errs, fmt.Errorf("%s, for parameter %d: %w", in.arrays[i].name, parameters[i].index, err))
		}
	}
	return arrays, errors.Join(errs...)
}

// accept reports how an array in a file differs from the parameter.
func (p port) accept(got dtype.Shape) error {
	if got.Equal(p.Shape) {
		return nil
	}
	wayOut := "check the order of the -i flags, or of a safetensors file's tensors (FILE:NAME,NAME sets it), or export the program for this shape"
	if slices.Equal(got.Dims, p.Shape.Dims) {
		wayOut = "convert the array to " + p.Shape.DType.String() + ", as with NumPy's astype"
	} else if p.stacked {
		wayOut = "stack one array for each replica along a new first dimension"
	}
	return fmt.Errorf("the program takes %s, but the file holds %s; %s", p.Shape, got, wayOut)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
