package launch_test

import (
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pjrtgo/pjrtgo/tools/pjrt/internal/launch"
)

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) { f(p); return len(p), nil }

func script(text string, stdout io.Writer) launch.Job {
	return launch.Job{Command: []string{"sh", "-c", text}, Processes: []launch.Process{{Index: 3}}, Stdout: stdout, Stderr: io.Discard, Grace: time.Hour}
}

func TestASlowReaderLosesNoOutput(t *testing.T) {
	var lines []string
	require.NoError(t, script(`echo first; sleep 0.1; seq 1000; printf last`, writerFunc(func(line []byte) {
		if lines = append(lines, string(line)); len(lines) == 1 {
			time.Sleep(time.Second)
		}
	})).Run(t.Context()))
	require.Len(t, lines, 1002)
	assert.Equal(t, []string{"[3] 1000\n", "[3] last\n"}, lines[1000:])
}

func TestAnEndlessLineIsBroken(t *testing.T) {
	var out strings.Builder
	require.NoError(t, script(`head -c 200000 /dev/zero`, &out).Run(t.Context()))
	assert.Equal(t, 4, strings.Count(out.String(), "[3] "))
	assert.Equal(t, 200000, strings.Count(out.String(), "\x00"))
}

func TestASecondSignalKills(t *testing.T) {
	signals := make(chan os.Signal, 2)
	job := script(`trap "echo not yet" INT; echo ready; while :; do sleep 0.01; done`, writerFunc(func([]byte) { signals <- syscall.SIGINT }))
	job.Signals = signals
	assert.EqualError(t, job.Run(t.Context()), "process 3 was ended by SIGKILL")
}
