package weights

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/client"
	"github.com/pjrtgo/pjrtgo/dtype"
	"github.com/pjrtgo/pjrtgo/sharding"
)

var update = flag.Bool("update", false, "rewrite testdata/go.safetensors, for testdata/peer.py to check")

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func TestSavesWhatPythonReads(t *testing.T) {
	c, f := openClient(t), openFile(t, fromPython)
	arrays, err := f.LoadAllSharded(t.Context(), c, func(tensor Tensor) (*sharding.Sharding, error) {
		return split(t, c, "x=2,y=2", []string{"", "", "y,x", "x,_,y"}[len(tensor.Shape.Dims)]), nil
	})
	require.NoError(t, err)
	const checkedByPython = "testdata/go.safetensors"
	path := filepath.Join(t.TempDir(), "saved")
	if *update {
		path = checkedByPython
	}
	require.NoError(t, Save(t.Context(), path, arrays, f.Metadata()))
	require.Equal(t, contentOf(t, checkedByPython), contentOf(t, path))
}

// zeros is a value on the host, which calls read each time that it is read.
type zeros struct {
	shape dtype.Shape
	read  func() error
}

func megabyte(read func() error) zeros {
	return zeros{dtype.Shape{DType: dtype.U8, Dims: []int{1 << 20}}, read}
}

func succeed() error { return nil }

func (z zeros) Shape() dtype.Shape                     { return z.shape }
func (z zeros) Bytes(context.Context) ([]byte, error)  { return make([]byte, z.shape.Bytes()), z.read() }
func (z zeros) ReadInto(context.Context, []byte) error { return z.read() }

func previousFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model (1).safetensors")
	require.NoError(t, os.WriteFile(path, []byte("previous"), 0o640))
	return path
}

func filesBeside(t *testing.T, path string) int {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	return len(entries) - 1
}

func TestFailedSaveLeavesThePreviousFile(t *testing.T) {
	path := previousFile(t)
	for message, values := range map[string]map[string]Value{
		`tensor "b": device lost`: {"a": megabyte(succeed), "b": megabyte(func() error { return errors.New("device lost") })},
		"no type for c128":        {"a": zeros{shape: dtype.Shape{DType: dtype.C128}}},
		"whole number of bytes":   {"a": zeros{shape: dtype.Shape{DType: dtype.F4E2M1FN}}},
		`named "__metadata__"`:    {"__metadata__": megabyte(succeed)},
		`named "\xff"`:            {"\xff": megabyte(succeed)},
		`"a" is nil`:              {"a": nil},
		`"b" is nil`:              {"b": (*client.Buffer)(nil)},
	} {
		require.ErrorContains(t, Save(t.Context(), path, values, nil), message)
		require.Equal(t, "previous", contentOf(t, path))
		require.Zero(t, filesBeside(t, path))
	}
}

func TestSaveReplacesOnlyFilesAndLinksToThem(t *testing.T) {
	values, dir := map[string]zeros{"a": megabyte(succeed)}, t.TempDir()
	previous := previousFile(t)
	open, err := os.Open(previous)
	require.NoError(t, err)
	defer open.Close()
	pipe, folder, stdout, latest := filepath.Join(dir, "pipe"), filepath.Join(dir, "folder"), filepath.Join(dir, "stdout"), filepath.Join(dir, "latest")
	require.NoError(t, errors.Join(syscall.Mkfifo(pipe, 0o600), os.Mkdir(folder, 0o700),
		os.Symlink(fmt.Sprint("/proc/self/fd/", open.Fd()), stdout), os.Symlink(previous, latest)))

	for path, kind := range map[string]os.FileMode{pipe: os.ModeNamedPipe, folder: os.ModeDir, stdout: os.ModeSymlink} {
		require.ErrorContains(t, Save(t.Context(), path, values, nil), "name a regular file")
		info, err := os.Lstat(path)
		require.NoError(t, err)
		require.Equal(t, kind, info.Mode().Type())
	}
	require.NoError(t, Save(t.Context(), latest, values, nil))
	require.Len(t, openFile(t, latest).Tensors(), 1)
	require.Equal(t, "previous", contentOf(t, previous))

	err = Save(t.Context(), filepath.Join(dir, "absent", "model.safetensors"), values, nil)
	require.ErrorIs(t, err, os.ErrNotExist)
	require.ErrorContains(t, err, "cannot write in the folder "+filepath.Join(dir, "absent")+": ")
}

// TestMain makes the test binary a process that saves, if a test starts it so.
func TestMain(m *testing.M) {
	fate, path, _ := strings.Cut(os.Getenv("WEIGHTS_TEST_SAVER"), " ")
	halfway := succeed
	switch fate {
	case "":
		m.Run()
		return
	case "stall":
		halfway = func() error {
			fmt.Println("halfway")
			_, err := io.ReadAll(os.Stdin)
			return err
		}
	case "fill": // a limit on the size of files stands in for a full disk
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 3 << 19, Max: 3 << 19}); err != nil {
			panic(err)
		}
	}
	fmt.Println(Save(context.Background(), path, map[string]zeros{"a": megabyte(succeed), "b": megabyte(halfway)}, nil))
}

func saver(t *testing.T, fate, path string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env = append(os.Environ(), "WEIGHTS_TEST_SAVER="+fate+" "+path)
	return cmd
}

func TestSaveThatFillsTheDisk(t *testing.T) {
	path := previousFile(t)
	out, err := saver(t, "fill", path).Output()
	require.NoError(t, err)
	require.Contains(t, string(out), "file too large")
	require.Equal(t, "previous", contentOf(t, path))
	require.Zero(t, filesBeside(t, path))
}

func TestSaveThatIsKilled(t *testing.T) {
	path := previousFile(t)
	cmd := saver(t, "stall", path)
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	defer stdin.Close()
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "halfway\n", line)
	require.Equal(t, "previous", contentOf(t, path))

	values := map[string]zeros{"c": megabyte(succeed)}
	require.NoError(t, Save(t.Context(), path, values, nil))
	require.Equal(t, 1, filesBeside(t, path), "the draft of a live save stays")

	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())
	require.Equal(t, "c", openFile(t, path).Tensors()[0].Name)
	require.NoError(t, Save(t.Context(), path, values, nil))
	require.Zero(t, filesBeside(t, path), "the draft of a killed save goes")
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o640), info.Mode())
}
