package weights

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pjrtgo/pjrtgo/weights/internal/safetensors"
)

// resolve returns the index or the only file of a folder, and any other path as it is.
func resolve(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return path, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return "", err
	}
	for _, suffix := range []string{".safetensors.index.json", ".safetensors"} {
		var names []string
		for _, e := range entries {
			if hasSuffix(e.Name(), suffix) && e.Name()[0] != '.' {
				names = append(names, e.Name())
			}
		}
		if len(names) == 1 {
			return filepath.Join(path, names[0]), nil
		} else if len(names) > 1 {
			return "", fmt.Errorf("%s holds %d *%s files, such as %s and %s; name the one to open", path, len(names), suffix, names[0], names[1])
		}
	}
	return "", fmt.Errorf("%s holds no *.safetensors file and no *.safetensors.index.json", path)
}

// openIndex opens the files of a set. The index alone says which tensors there are.
func (f *File) openIndex(path string) error {
	locations, err := readIndex(path)
	if err != nil {
		return err
	}
	parts := map[string]map[string]*stored{}
	for _, name := range slices.Sorted(maps.Keys(locations)) {
		// Links are followed, since download caches are made of them.
		if !filepath.IsLocal(locations[name]) {
			return fmt.Errorf("%s puts tensor %q in %q, which is outside the index's folder; name a file within it", path, name, locations[name])
		}
		location := filepath.Join(filepath.Dir(path), locations[name])
		if parts[location] == nil {
			if parts[location], err = f.openPart(location); err != nil {
				return fmt.Errorf("a file that %s names: %w", path, err)
			}
		}
		if f.tensors[name] = parts[location][name]; f.tensors[name] == nil {
			return fmt.Errorf("%s puts tensor %q in %s, which lacks it; get the index and its files from one version", path, name, location)
		}
	}
	return nil
}

// readIndex returns the file of each tensor.
func readIndex(path string) (map[string]string, error) {
	file, size, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > safetensors.MaxHeader {
		return nil, fmt.Errorf("%s has %d bytes; the limit for an index is %d", path, size, safetensors.MaxHeader)
	}
	text, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	var index struct {
		WeightMap map[string]string `json:"weight_map"`
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if err := json.Unmarshal(text, &index); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
		}
		return nil, fmt.Errorf("%s is not a safetensors index: %w", path, err)
	}
	if index.WeightMap == nil {
		return nil, fmt.Errorf("%s is not a safetensors index: it has no weight_map", path)
	}
	return index.WeightMap, nil
}
