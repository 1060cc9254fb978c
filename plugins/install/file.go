package install

import (
	"context"
	"crypto/sha256"
	"debug/elf"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pjrtgo/pjrtgo/plugins/internal/workshop"
)

// fileRecipe installs a file or URL. Its label is its checksum.
func fileRecipe(from, checksum string) (recipe, error) {
	checksum = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(checksum)), "sha256:")
	if sum, err := hex.DecodeString(checksum); checksum != "" && (err != nil || len(sum) != sha256.Size) {
		return recipe{}, fmt.Errorf("%q is not a SHA-256 checksum: want the 64 hexadecimal digits that sha256sum prints", checksum)
	}
	if strings.Contains(from, "://") && checksum == "" {
		return recipe{}, errors.New("a download becomes code that runs as you, so it needs its checksum: add --sha256")
	}
	return recipe{
		satisfiedBy: func(label string) bool { return label == checksum },
		make: func(ctx context.Context, w *workshop.Workshop) (string, error) {
			return installFile(ctx, w, from, checksum)
		},
	}, nil
}

// installFile checks, unpacks and publishes a file or URL. An empty checksum is not checked.
func installFile(ctx context.Context, w *workshop.Workshop, from, checksum string) (string, error) {
	source, shown, err := open(ctx, from)
	if err != nil {
		return "", err
	}
	defer source.Close()
	w.Say("reading %s", shown)

	// What is checked and what is unpacked is one private copy.
	file, err := os.Create(w.Scratch("source"))
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	budget := newBudget(ctx)
	if err := budget.copy(io.MultiWriter(file, hash), source); err != nil {
		return "", fmt.Errorf("%s: %w", shown, err)
	}
	label := hex.EncodeToString(hash.Sum(nil))
	if checksum != "" && label != checksum {
		return "", fmt.Errorf("%s has SHA-256 %s, not %s: it is damaged, or not the file meant", shown, label, checksum)
	}

	unpacked := w.Scratch("unpacked")
	if err := unpack(newBudget(ctx), file, unpacked, "pjrt_c_api_"+w.Name+"_plugin.so"); err != nil {
		return "", fmt.Errorf("%s: %w", shown, err)
	}
	plugin, err := findPlugin(unpacked, w.Name)
	if err != nil {
		return "", fmt.Errorf("%s: %w", shown, err)
	}
	dir := filepath.Join(w.Dir, label)
	if err := os.Rename(dir, w.Scratch("replaced")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return filepath.Join(dir, plugin), workshop.Publish(unpacked, dir)
}

// open opens a file or URL. shown names it without a URL's password or signature.
func open(ctx context.Context, from string) (source io.ReadCloser, shown string, err error) {
	if !strings.Contains(from, "://") {
		source, err = os.Open(from)
		return source, from, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, from, nil)
	if err != nil {
		return nil, "", fmt.Errorf("not a URL: %w", withoutURL(err))
	}
	shown = (&url.URL{Scheme: request.URL.Scheme, Host: request.URL.Host, Path: request.URL.Path}).String()
	request.Header.Set("Accept-Encoding", "identity") // the checksum is of the bytes as stored
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", shown, withoutURL(err))
	}
	if response.StatusCode != http.StatusOK {
		_ = response.Body.Close()
		return nil, "", fmt.Errorf("%s: %s", shown, response.Status)
	}
	return response.Body, shown, nil
}

func withoutURL(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err
	}
	return err
}

// findPlugin returns the path, within dir, of the library that exports GetPjrtApi.
// Among several, it takes the one with the plugin's name in its own.
func findPlugin(dir, name string) (string, error) {
	var found []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && exportsAPI(filepath.Join(dir, path)) {
			found = append(found, path)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	if len(found) == 0 {
		return "", errors.New("it holds no PJRT plugin: no whole shared object in it exports GetPjrtApi")
	}
	named := slices.DeleteFunc(slices.Clone(found), func(path string) bool {
		return len(found) > 1 && !strings.Contains(strings.ToLower(filepath.Base(path)), name)
	})
	if len(named) != 1 {
		return "", fmt.Errorf("it holds several plugins, %q: unpack it and install the one that you want", found)
	}
	return named[0], nil
}

func exportsAPI(path string) bool {
	file, err := elf.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	symbols, _ := file.DynamicSymbols() // a file without any exports nothing
	return slices.ContainsFunc(symbols, func(s elf.Symbol) bool { return s.Name == "GetPjrtApi" && s.Section != elf.SHN_UNDEF })
}
