// Package stubtest compiles small shared objects, for tests of what happens before a
// plugin does any work: finding, unpacking and loading it.
package stubtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Plugin is the source of a plugin whose functions do nothing. With -DFAILURE='"text"'
// it fails to initialize, and with -DATTRIBUTE='"name"' it has that attribute.
const Plugin = `
#include <string.h>
typedef struct { size_t size; void *extension; const void *a, *b; size_t c; } Args;
typedef struct { size_t size; void *extension; const char *name; size_t length; long type, value, count; } Value;
static void *nothing(Args *args) { return 0; }
#ifdef FAILURE
static void *fail(Args *args) { return FAILURE; }
static void message(Args *args) { args->b = args->a; args->c = strlen(args->a); }
static void *code(Args *args) { *(int *)&args->b = 10; return 0; }
#endif
#ifdef ATTRIBUTE
static Value value = {sizeof value, 0, ATTRIBUTE, sizeof ATTRIBUTE - 1, 1, 1, 1};
static void *attributes(Args *args) { args->a = &value; args->b = (void *)1; return 0; }
#endif
static struct { size_t size; void *extension; size_t version_size; void *version_extension; int major, minor; void *slots[112]; } api;
void *GetPjrtApi(void) {
  api.size = sizeof api;
  api.minor = 67;
  for (int i = 0; i < 112; i++) api.slots[i] = nothing;
#ifdef FAILURE
  api.slots[1] = message, api.slots[2] = code, api.slots[3] = fail;
#endif
#ifdef ATTRIBUTE
  api.slots[4] = attributes;
#endif
  return &api;
}
`

// Build compiles C source into a shared object at path, and returns path.
func Build(t testing.TB, path, source string, flags ...string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	cmd := exec.Command(compiler, append([]string{"-shared", "-fPIC", "-o", path, "-x", "c", "-", "-x", "none"}, flags...)...)
	cmd.Stdin, cmd.Env = strings.NewReader(source), environment
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return path
}

// Tests empty PATH, so the compiler and its environment are taken at the start.
var (
	compiler, _ = exec.LookPath("cc")
	environment = os.Environ()
)
