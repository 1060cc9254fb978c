package faults_test

import (
	"bytes"
	"os"
	"os/exec"
	"os/signal"
	"runtime/pprof"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var nowhere *int

// A handler of the plugin would end the process, so the test runs in one of its own.
func TestGoKeepsItsSignalHandlers(t *testing.T) {
	const inChild = "FAULTS_SIGNALS_CHILD"
	if os.Getenv(inChild) == "" {
		child := exec.CommandContext(t.Context(), ok(os.Executable())(t), "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		output, err := child.CombinedOutput()
		require.NoError(t, err, "%s", output)
		require.Contains(t, string(output), "--- PASS: "+t.Name())
		return
	}

	terminated := make(chan os.Signal, 1)
	signal.Notify(terminated, syscall.SIGTERM)
	p := newPlugin(t)
	p.StealSignals()
	c := open(t, p)
	var profile bytes.Buffer
	require.NoError(t, pprof.StartCPUProfile(&profile))
	exe := ok(c.Compile(t.Context(), double("4")))(t)
	require.NoError(t, readAndClose(t, ramp(4, 2))(only(exe.Execute(t.Context(), upload(t, c)))))

	require.PanicsWithError(t, "runtime error: invalid memory address or nil pointer dereference", func() { *nowhere = 1 })
	require.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGPROF))
	pprof.StopCPUProfile()
	require.NotZero(t, profile.Len())
	require.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGTERM))
	select {
	case <-terminated:
	case <-time.After(patience):
		t.Fatal("SIGTERM did not reach Go")
	}
}
