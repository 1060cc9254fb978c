package check

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestIsolate(t *testing.T) {
	const pass = `echo '{"name":"c","status":"passed"}' >&3; `
	for _, tt := range []struct {
		script, detail string
		status         Status
		timeout        time.Duration
	}{
		{"echo noise; " + pass, "", Passed, time.Minute},
		{`echo '{"name":"c","status":"unsupported","detail":"lacks it"}' >&3`, "lacks it", Unsupported, time.Minute},
		{"true", "the process ended without a result", Failed, time.Minute},
		{pass + "kill -KILL $$", "the process ended with signal: killed", Failed, time.Minute},
		{`printf 'Check failed\n\ngoroutine 1\nstack'; exit 2`, "the process ended with exit status 2\nCheck failed", Failed, time.Minute},
		{"exec sleep 600", "no end after 50ms (--timeout gives it longer)", Failed, 50 * time.Millisecond},
	} {
		got := Check{Name: "c"}.Isolate(t.Context(), tt.timeout, "sh", "-c", tt.script)
		require.Equal(t, Result{"c", tt.status, tt.detail, got.Seconds}, got)
	}
}
